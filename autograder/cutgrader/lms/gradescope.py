"""An autograder zip for Gradescope, and the program that it runs there."""

import json
import sys
from pathlib import Path
from typing import Any

import nbformat

from ..files import zipped
from ..grading.cells import Cell
from ..grading.lesson import Lesson
from ..grading.replay import Runner, Settings
from ..grading.result import Result
from ..sandbox.bubblewrap import bubblewraps
from ..sandbox.session import first_that_works
from ..sandbox.unprivileged import Unprivileged
from ..submissions.grade_folder import grade_folder
from ..submissions.recognising import Recogniser

TEMPLATES = Path(__file__).with_name("templates")
SETTINGS = "settings.json"


def autograder_zip(lesson: Lesson, secret: int, project: dict[str, bytes]) -> bytes:
    """It holds the released lesson and the seed. Grading needs no master, so it has none."""
    files = {name: (TEMPLATES / name).read_bytes() for name in ("setup.sh", "run_autograder")}
    files |= {f"project/{name}": data for name, data in project.items()}
    settings = {
        "name": lesson.name,
        "seed": secret,
        "notebook": lesson.notebook,
        "earlier": lesson.earlier,
    }
    return zipped(files | {SETTINGS: json.dumps(settings).encode()})


def results(lesson: Lesson, result: Result) -> dict[str, Any]:
    """With no grade there is no score at all, since Gradescope would keep a 0."""
    notes = [*(doubt.reason for doubt in result.doubts), *result.notes]
    if lesson.written:
        notes.append("Written answers are marked by hand.")
    shown: dict[str, Any] = {"output_format": "text", "visibility": "visible"}
    if result.problem:
        message = f"Not graded, which is not a zero. {result.problem} Please hand in again."
        return {"output": "\n".join([message, *notes]), "tests": [], **shown}
    tests, earned = [], result.scores(lesson)
    for name, cell in lesson.checks.items():
        scores = {"score": earned[cell], "max_score": lesson.points[cell]}
        tests.append({"name": name, **scores, "output": result.verdicts[name].text(), **shown})
    return {"output": "\n".join(notes), "tests": tests, **shown}


def main(root: Path) -> None:
    """Student code runs as an unprivileged user at the least, and these folders are root's."""
    output = root / "results" / "results.json"
    output.parent.mkdir(exist_ok=True)
    output.unlink(missing_ok=True)
    for private in root.iterdir():
        if private.name != "venv":
            private.chmod(0o700)
    root.chmod(0o711)

    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    earlier = [Cell(is_code, source) for is_code, source, *_ in settings["earlier"]]
    lesson = Lesson(settings["name"], nbformat.from_dict(settings["notebook"]), earlier)
    sandbox = first_that_works([*bubblewraps(), Unprivileged()])
    runner = Runner(Settings(sandbox, settings["seed"]))
    result = grade_folder(root / "submission", lesson, Recogniser([lesson]), runner)
    output.write_text(json.dumps(results(lesson, result)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
