"""An autograder zip for Gradescope, and the program that it runs there."""

import json
import math
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat

from ..files import zipped
from ..grading.cells import Cell
from ..grading.lesson import Lesson
from ..grading.replay import Runner, Settings
from ..grading.result import Result
from ..sandbox.bubblewrap import bubblewrap
from ..sandbox.interface import Sandbox, Unavailable
from ..sandbox.unprivileged import Unprivileged
from ..submissions.grade_folder import grade_folder
from ..submissions.recognising import Recogniser

TEMPLATES = Path(__file__).with_name("templates")
SETTINGS = "settings.json"
# By default, Gradescope ends a run at 768 MB or at 10 minutes, and then keeps no result.
MEMORY = 400 * 2**20  # for the student's code. The grader and the scratch folder need the rest.
SECONDS = 9 * 60
SHOWN: dict[str, Any] = {"output_format": "text", "visibility": "visible"}
UNFINISHED = "The grader did not finish."
NEEDS_A_PERSON = (
    "The grader is not sure of this result, so a person will look at it. Your score may change."
)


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


def within_limits(sandbox: Sandbox, secret: int, seconds: float = SECONDS) -> Settings:
    """Settings under which endless code costs only its own exercise. Nobody grades a second time
    here, so code that only waits is stopped by the deadline too."""
    limited = replace(sandbox, memory=MEMORY, deadline=time.monotonic() + seconds)
    return Settings(limited, secret, wait_seconds=math.inf)


def results(lesson: Lesson, result: Result) -> dict[str, Any]:
    """The content of results.json. It must always have a score, so ungraded work shows a 0."""
    if result.problem:
        message = (
            f"Not graded. {result.problem} The 0 shown here is not your grade. Hand in again, or "
            "contact your instructor."
        )
        return {"score": 0, "output": "\n".join([message, *result.notes]), "tests": [], **SHOWN}

    tests, earned, notes = [], result.scores(lesson), list(result.notes)
    for name, cell in lesson.checks.items():
        scores = {"score": earned[cell], "max_score": lesson.points[cell]}
        tests.append({"name": name, **scores, "output": result.verdicts[name].text(), **SHOWN})
    if result.doubts:
        notes.insert(0, NEEDS_A_PERSON)
        tests.append(_for_instructor([doubt.reason for doubt in result.doubts]))
    if lesson.written:
        notes.append("Written answers are marked by hand.")
    return {"output": "\n".join(notes), "tests": tests, **SHOWN}


def _for_instructor(doubts: list[str]) -> dict[str, Any]:
    """A test that is worth nothing, and that students never see."""
    test = {"name": "Needs a person", "score": 0, "max_score": 0, "status": "failed"}
    return {**test, "output": "\n".join(doubts), **SHOWN, "visibility": "hidden"}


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

    def save(result: Result) -> None:
        output.write_text(json.dumps(results(lesson, result)), encoding="utf-8")

    save(Result(problem=UNFINISHED))  # in case this program fails or is killed
    try:
        sandbox = bubblewrap()
    except Unavailable:
        sandbox = Unprivileged().tested()
    runner = Runner(within_limits(sandbox, settings["seed"]))
    save(grade_folder(root / "submission", lesson, Recogniser([lesson]), runner))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
