"""Installs the course from the students' zip, in a running Colab session.

A notebook's first cell takes this one file from the zip and calls `install`. So it imports only
Python's own modules. Notebooks that students already have know its path and that call: keep both.
"""

import hashlib
import importlib
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path, PurePosixPath

THIS_FILE = "src/cutgrader/authoring/colab/install.py"
LESSON_FILES = "src/cutgrader/course/files/"
PACKAGES = ("graphcuts", "cutgrader")
# What a notebook uses. The course's other dependencies are for its commands.
NEEDED = {
    "anywidget", "ipywidgets", "matplotlib", "numba", "numpy", "pillow", "pillow-heif", "psutil",
    "pymaxflow", "scikit-image", "scipy", "tqdm", "traitlets",
}  # fmt: skip
# pip refuses a whole list of versions if one has another form, as some of Ubuntu's do.
VERSION = re.compile(r"\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?(\+[a-z\d.]+)?")


def install(path: str) -> None:
    """Make the course ready to import, with no restart. No package of Colab's is changed."""
    from google.colab import output

    files = course_files(path)
    requirements = tomllib.loads(files["pyproject.toml"].decode())["project"]["dependencies"]
    add_missing(requirements)
    _import_from(_unpacked(files))
    for name, data in files.items():
        target = Path(name.removeprefix(LESSON_FILES))
        if name.startswith(LESSON_FILES) and not target.exists():
            _write(target, data)
    output.enable_custom_widget_manager()  # for the upload button and the painter's canvas
    print("The course is ready.")


def course_files(path: str) -> dict[str, bytes]:
    """The files by their paths in the course's folder. A student may have zipped that again."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if ".." not in PurePosixPath(name).parts]
        tops = [name.removesuffix(THIS_FILE) for name in names if name.endswith(THIS_FILE)]
        top = next((top for top in tops if f"{top}pyproject.toml" in names), None)
        if top is None:
            raise RuntimeError(
                f"{path} has only a part of the course. Drag the whole students.zip into Files, "
                "on the left. Then run this cell again."
            )
        wanted = [x for x in names if x.startswith((f"{top}src/", f"{top}pyproject.toml"))]
        return {
            name.removeprefix(top): archive.read(name)
            for name in sorted(wanted)
            if not name.endswith(("/", ".pyc", ".DS_Store")) and "/._" not in name
        }


def add_missing(requirements: list[str]) -> None:
    """Install what a notebook needs and Colab lacks. A package that is here keeps its version."""
    present = installed_versions()
    missing = [x for x in requirements if _name(x) in NEEDED and _name(x) not in present]
    if not missing:
        return
    print(f"Installing {', '.join(map(_name, missing))}.", flush=True)
    fixed = [
        f"{name}=={version}" for name, version in present.items() if VERSION.fullmatch(version)
    ]
    with tempfile.TemporaryDirectory() as folder:
        constraints = Path(folder, "constraints.txt")
        constraints.write_text("\n".join(fixed), encoding="utf-8")
        options = ["--quiet", "--prefer-binary", "--constraint", str(constraints)]
        command = [sys.executable, "-P", "-m", "pip", "install", *options, *missing]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(
            f"{', '.join(missing)} could not be installed beside Colab's own packages. Run this "
            f"cell again. If it still fails, show this to your instructor:\n{done.stderr[-2000:]}"
        )


def installed_versions() -> dict[str, str]:
    """If a package is there twice, Python imports the first."""
    found: dict[str, str] = {}
    for package in metadata.distributions():
        if name := _name(package.name or ""):
            found.setdefault(name, package.version or "")
    return found


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _unpacked(files: dict[str, bytes]) -> Path:
    """The folder of the two packages. Each version of the course gets its own."""
    digest = hashlib.sha256(repr(files).encode()).hexdigest()[:16]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "graphcuts-course" / digest
    if not (folder / "complete").exists():
        for name, data in files.items():
            _write(folder / name, data)
        (folder / "complete").touch()
    return folder / "src"


def _import_from(folder: Path) -> None:
    """If this session has used another version of the course, forget that one."""
    if sys.path[:1] != [str(folder)]:
        sys.path.insert(0, str(folder))
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in PACKAGES and str(folder) not in (module.__file__ or ""):
            del sys.modules[name]
    importlib.invalidate_caches()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
