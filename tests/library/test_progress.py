import io
import sys

import numpy as np
import pytest

import graphcuts as gc
from graphcuts import progress

LARGE = gc.Energy.grid(np.ones((300, 300, 3)), gc.potts(3))


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown_on(stream, capsys, monkeypatch, quiet_seconds):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", stream)
    gc.expansion(LARGE)
    assert capsys.readouterr().out == ""
    return stream.getvalue()


def test_a_long_run_shows_a_bar_in_a_terminal_and_clears_it(capsys, monkeypatch):
    *bars, last, after = shown_on(Terminal(), capsys, monkeypatch, 0).split("\r")
    assert any("sweep 1, energy 90000" in bar and "1/3" in bar for bar in bars)
    assert last.isspace() and after == ""


@pytest.mark.parametrize(("stream", "quiet_seconds"), [(Terminal, 3600), (io.StringIO, 0)])
def test_a_short_run_and_a_pipe_show_nothing(stream, quiet_seconds, capsys, monkeypatch):
    assert shown_on(stream(), capsys, monkeypatch, quiet_seconds) == ""
