"""`graphcuts gradescope`: an autograder zip for one lesson."""

from pathlib import Path

from ..authoring.handout import project_files
from ..files import write
from ..lms.gradescope import autograder_zip
from .opening import open_class


def gradescope(root: Path, lesson: str, output: Path | None) -> str:
    output = output or root / "gradescope" / f"{lesson}.zip"
    with open_class(root, lesson) as course:
        released = course.lessons[lesson]
        project = project_files([released], course.folder.checks)
        write(output, autograder_zip(released, course.folder.secret, project), mode=0o600)
    return f"Wrote {output}. It holds the class's secret seed, so keep it from students."
