"""The class folder: an ordinary nbgrader course, with a secret seed and the originals beside it."""

import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import UserError
from ..files import write
from .privacy import make_private

FORMAT = 2
SETTINGS = "graphcuts.json"
COURSE_ID = "graphcuts"
CONFIG = '''\
"""nbgrader's settings for this class. Add your own at the end."""

try:
    from cutgrader.classroom.hooks import configure
except Exception as error:  # nbgrader would carry on, and run students' code with no sandbox
    raise SystemExit(f"Use the environment that graphcuts is installed in: {error}") from error

c = get_config()  # noqa: F821
configure(c, __file__)
'''


class ClassFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        try:
            settings = json.loads((self.root / SETTINGS).read_bytes())
            self.format, self.secret = settings["format"], int(settings["seed"])
        except FileNotFoundError:
            raise UserError(
                f"{root} is not a class folder. Make one with `graphcuts init`."
            ) from None
        except (ValueError, KeyError, TypeError):
            raise UserError(f"{root / SETTINGS} is damaged. Restore it from a backup.") from None
        if self.format not in range(1, FORMAT + 1):
            raise UserError(f"{root} was made by a newer graphcuts. Upgrade this one.")
        self.gradebook = self.root / "gradebook.db"
        self.checks = self.root / "checks"

    @classmethod
    def create(cls, root: Path) -> "ClassFolder":
        """Make a class folder, or open it if it is one already."""
        config = root / "nbgrader_config.py"
        if not is_class_folder(root):
            if config.exists() or (root / "gradebook.db").exists():
                raise UserError(f"{root} holds another nbgrader course. Choose a new folder.")
            make_private(root)
            write_settings(root, secrets.randbits(63))
        if not config.exists():
            write(config, CONFIG.encode())
        return cls(root)

    def lesson_names(self) -> list[str]:
        folders = sorted((self.root / "source").glob("*/"))
        return [folder.name for folder in folders if self.notebook("source", folder.name).exists()]

    def require_lesson(self, lesson: str) -> None:
        if lesson not in (names := self.lesson_names()):
            raise UserError(f"This class has no lesson {lesson}. It has: {', '.join(names)}.")

    def notebook(self, stage: str, lesson: str, student: str = "") -> Path:
        """Where nbgrader keeps a notebook: in source, release, submitted or autograded."""
        return self.root / stage / student / lesson / f"{lesson}.ipynb"

    def submitted(self, lesson: str, student: str) -> Path:
        return self.notebook("submitted", lesson, student).parent

    def originals(self, lesson: str, student: str) -> Path:
        return self.root / "originals" / student / lesson

    def feedback(self, lesson: str, student: str) -> Path:
        return self.notebook("feedback", lesson, student).with_name(f"{lesson}.html")

    def students(self, lesson: str) -> list[str]:
        """Those who have handed this lesson in."""
        folders = sorted((self.root / "submitted").glob("*"))
        return [folder.name for folder in folders if os.path.lexists(folder / lesson)]

    @contextmanager
    def throwaway_copy(self) -> Iterator[Path]:
        """A private copy to try a command on. What grading never reads is left out."""
        folders = ["source", "release", "checks", "submitted", "autograded"]
        if self.format < FORMAT:  # only a migration reads the originals
            folders.append("originals")
        with tempfile.TemporaryDirectory() as copy:
            with self.locked():
                for path in self.root.iterdir():
                    if path.is_dir() and path.name in folders:
                        shutil.copytree(path, Path(copy, path.name), symlinks=True)
                    elif path.is_file() and path.name != ".lock":
                        shutil.copy(path, copy)
            yield Path(copy)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Let one command work here at a time. A killed run does not keep the lock."""
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            raise UserError(f"Another command is working in {self.root}. Let it finish.") from None
        try:
            yield
        finally:
            lock.release()


def write_settings(root: Path, secret: int) -> None:
    write(root / SETTINGS, json.dumps({"format": FORMAT, "seed": secret}).encode(), mode=0o600)


def is_class_folder(root: Path) -> bool:
    return (root / SETTINGS).exists()
