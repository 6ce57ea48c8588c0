"""The students' zip: the released lessons, the library and the checks, ready to install."""

import json
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

from ..checking.registry import class_files
from ..files import zipped
from ..grading.lesson import Lesson
from ..installed import code_files, requirements
from ..paths import PACKAGE, ROOT
from .build import to_bytes
from .folders import LESSON_FILES

TEMPLATES = Path(__file__).with_name("templates")
PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "graphcuts"
version = "{version}"
license = "GPL-3.0-or-later"
requires-python = "{python}"
dependencies = {dependencies}
scripts = {{ graphcuts = "cutgrader.cli:main" }}

[tool.hatch.build]
packages = ["src/graphcuts", "src/cutgrader"]
ignore-vcs = true
"""


def project_files(lessons: Iterable[Lesson], class_checks: Path | None) -> dict[str, bytes]:
    """An installable project, with no masters."""
    files = {f"src/{name}": data for name, data in code_files().items()}
    own = f"src/{PACKAGE.name}"
    files |= {
        f"{own}/exercises/local/{path.name}": path.read_bytes()
        for path in class_files(class_checks)
    }
    files |= {f"{own}/course/{lesson.name}.ipynb": to_bytes(lesson.notebook) for lesson in lessons}
    installed = metadata.distribution("graphcuts")
    files["pyproject.toml"] = PYPROJECT.format(
        version=installed.version,
        python=installed.metadata["Requires-Python"],
        dependencies=json.dumps(requirements()),
    ).encode()
    return files | {"LICENSE": (ROOT / "LICENSE").read_bytes()}


def students_zip(
    lessons: Iterable[Lesson], class_checks: Path | None, lesson_files: Mapping[str, bytes]
) -> bytes:
    """Students work in my-lessons/, which is not in the zip, so a later zip cannot overwrite it."""
    files = project_files(lessons, class_checks) | {
        "README.md": (TEMPLATES / "students.md").read_bytes()
    }
    beside = f"src/{PACKAGE.name}/course/{LESSON_FILES}"
    files |= {f"{beside}/{name}": data for name, data in lesson_files.items()}
    files |= {name: (ROOT / name).read_bytes() for name in ("start.py", "environment.yml")}
    return zipped({f"graphcuts-course/{name}": data for name, data in files.items()})
