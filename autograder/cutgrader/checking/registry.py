"""Finds exercises by name, among the course's own and those of a class.

`class_checks` is a folder of Python files that define a class's own exercises. By default it is
the folder that the students' zip carries inside this package.
"""

import importlib
import pkgutil
import runpy
from functools import cache
from pathlib import Path
from typing import Any

from .. import exercises
from ..errors import UserError
from .exercise import Exercise

PACKED_CHECKS = Path(exercises.__file__).with_name("local")


def class_files(class_checks: Path | None) -> dict[Path, dict[str, Exercise]]:
    """Each of a class's own files, with the exercises that it defines."""
    paths = sorted((class_checks or PACKED_CHECKS).glob("*.py"))
    return {path: _run_file(path, path.read_bytes()) for path in paths}


def all_exercises(class_checks: Path | None = None) -> dict[str, Exercise]:
    """Every exercise. One of the class's own replaces the course's exercise of the same name."""
    found = dict(_course_exercises())
    for own in class_files(class_checks).values():
        found |= own
    return found


def find(name: str, class_checks: Path | None = None) -> Exercise:
    known = all_exercises(class_checks)
    if name not in known:
        raise LookupError(f"There is no exercise called {name!r}. Give its function's name.")
    return known[name]


@cache
def _course_exercises() -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for module in pkgutil.iter_modules(exercises.__path__):
        found |= _exercises_in(vars(importlib.import_module(f"{exercises.__name__}.{module.name}")))
    return found


@cache
def _run_file(path: Path, content: bytes) -> dict[str, Exercise]:
    """`content` is part of the cache's key, so an edited file runs again."""
    try:
        return _exercises_in(runpy.run_path(str(path), run_name=f"{exercises.__name__}.local"))
    except Exception as error:
        raise UserError(f"{path} cannot be loaded. {type(error).__name__}: {error}") from error


def _exercises_in(namespace: dict[str, Any]) -> dict[str, Exercise]:
    return {value.name: value for value in namespace.values() if isinstance(value, Exercise)}
