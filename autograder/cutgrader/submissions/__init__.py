"""From the files that a student sent to the one notebook to grade. No database is used."""
