"""What lesson 0 promises that a student will see, in a real kernel."""

from tests import course


def test_the_first_try_fails_by_name_and_the_pieces_run(tmp_path):
    notebook = course.run_notebook(course.solved("00_start"), tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "error" not in [output.output_type for output in outputs]
    for promised in ("✗ wrong_pixels: differences cancel", "Hint 1 of 2", "pixels wrong"):
        assert promised in str(outputs)
