"""The installed course, as the students' zip and the sandbox's image copy it."""

from importlib import metadata

from .paths import LIBRARY, PACKAGE

DATA_FOLDERS = ("templates", "mathjax", "recordings")


def code_files() -> dict[str, bytes]:
    """The library and the grader. Files are chosen by kind, so that no master is included."""
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in (PACKAGE, LIBRARY)
        for path in sorted(package.rglob("*"))
        if path.suffix in (".py", ".typed") or path.parent.name in DATA_FOLDERS
    }


def requirements() -> list[str]:
    """The packages that the course needs, without those of its extras."""
    return [line for line in metadata.requires("graphcuts") or () if "extra ==" not in line]
