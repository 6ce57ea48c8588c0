"""Model-written answers to every exercise: plausible wrong ones, and unusual right ones.

The answers to one exercise are in LESSON/EXERCISE.py, each marked `@right` or `@wrong("phrase")`.
An answer is one self-contained function. It may use `np` and `gc`, and must import anything else
inside itself. It becomes the text of an answer cell, with the function renamed as the exercise.
"""

import importlib
import inspect
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Answer(NamedTuple):
    exercise: str
    name: str
    source: str
    expected: str | None  # a phrase of the verdict; None for a right answer

    def __str__(self):
        return f"{self.exercise}-{self.name}"


_ANSWERS = []


def right(function):
    """Mark an answer that must pass."""
    return _register(function, None)


def wrong(expected):
    """Mark an answer that must fail, with this phrase in its verdict."""
    return lambda function: _register(function, expected)


def _register(function, expected):
    exercise = Path(inspect.getfile(function)).stem
    text = inspect.getsource(function)
    text = text[re.search(r"^def ", text, re.MULTILINE).start() :]
    source = re.sub(rf"\b{function.__name__}\(", f"{exercise}(", text)
    _ANSWERS.append(Answer(exercise, function.__name__, source, expected))
    return function


@cache
def all_answers():
    for path in sorted(Path(__file__).parent.glob("*/*.py")):
        importlib.import_module(f"{__name__}.{path.parent.name}.{path.stem}")
    return tuple(_ANSWERS)
