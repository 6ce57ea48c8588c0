"""From masters to notebooks, and from notebooks to the students' zip."""
