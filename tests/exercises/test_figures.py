"""Figures are named by text, which no type checker follows."""

import re
from importlib import import_module
from pathlib import Path

from cutgrader import exercises


def test_every_figure_that_a_judge_names_exists():
    text = "".join(p.read_text("utf-8") for p in Path(exercises.__file__).parent.rglob("*.py"))
    names = re.findall(r'pictures\.figure\(\s*"(\w+)\.(\w+)"', text)
    assert len(names) == text.count("pictures.figure(") > 0
    for module, function in names:
        assert callable(getattr(import_module(f"graphcuts.viz.{module}"), function))
