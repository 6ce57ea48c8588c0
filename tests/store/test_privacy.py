"""A class folder on a computer that students use too."""

import os
import stat
import tempfile
from pathlib import Path

import pytest

from cutgrader.classroom import init
from cutgrader.store.folder import ClassFolder
from tests.school import download, graphcuts

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def public():
    """A folder that every user can reach. pytest's own are private."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


def test_a_new_or_empty_folder_becomes_private(public):
    for root in (public, public / "new" / "class"):
        ClassFolder.create(root)
        assert mode(root) == 0o700


def test_a_folder_with_other_files_keeps_its_mode(public):
    ClassFolder.create(download(public, {"notes.txt": "mine"}))
    assert mode(public) == 0o755


def test_init_says_how_to_close_what_is_open(public, monkeypatch):
    root, checkout = public / "my class", public / "checkout"
    (checkout / "solutions").mkdir(parents=True)
    monkeypatch.setattr(init, "ROOT", checkout)
    monkeypatch.setattr(init, "SOLUTIONS", checkout / "solutions")

    def advice():
        lines = graphcuts("init", root, "--lesson", "00_start").splitlines()
        return [line.partition("run: ")[2] for line in lines if "Every user" in line]

    for path in (checkout, checkout / "solutions"):
        path.chmod(0o755)
    assert advice() == [f"chmod 700 {checkout}"]
    checkout.chmod(0o700)
    root.chmod(0o755)
    assert advice() == [f"chmod 700 '{root}'"] and mode(root) == 0o755
    public.chmod(0o700)
    assert advice() == []
