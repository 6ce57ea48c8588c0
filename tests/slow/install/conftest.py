"""These tests install the project afresh, so they need the network. uv makes that quick."""

import os
import shutil
import sys

import pytest

from cutgrader.paths import ROOT
from tests.conftest import unavailable
from tests.school import run


@pytest.fixture(autouse=True)
def nothing_from_the_checkout(monkeypatch):
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the files as they are now, committed or not."""
    if not shutil.which("git") or not (ROOT / ".git").exists():
        unavailable("this is not a git checkout")
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "test"]):
        run("git", *command, cwd=copy)
    return copy


@pytest.fixture(scope="session")
def wheel(repository, tmp_path_factory):
    """Built from the source distribution, so that what that leaves out is missed."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture
def install(tmp_path):
    def into_a_new_environment(requirement, name="environment"):
        """Returns the environment's `graphcuts`, which is not on PATH."""
        scripts = tmp_path / name / ("Scripts" if os.name == "nt" else "bin")
        run(sys.executable, "-m", "uv", "venv", "--python", sys.executable, tmp_path / name)
        uv = sys.executable, "-m", "uv", "pip", "install"
        run(*uv, "--python", scripts / "python", requirement, cwd=tmp_path)
        return scripts / "graphcuts"

    return into_a_new_environment
