"""The first cell, in a Python that already has every package. tests/slow/colab/ installs some."""

import io
import os
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from cutgrader.authoring.colab import install
from cutgrader.authoring.colab.notebooks import colab_notebook
from cutgrader.authoring.handout import students_zip
from tests import sample
from tests.colab.helpers import STAND_IN, hosting
from tests.school import run, zip_of

TOP = "graphcuts-course/"
REPORT = """
import importlib.util
print(importlib.util.find_spec("cutgrader").origin, google.colab.output._widgets)
"""


def first_cell(address=""):
    notebook = colab_notebook(sample.released("03_greig"), address, {})
    return nbformat.reads(notebook.decode(), 4).cells[0].source


@pytest.fixture(scope="module")
def files():
    data = students_zip([sample.released("03_greig")], None, {"data/coins.csv": b"1,2"})
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def without(files, ending):
    return {name: data for name, data in files.items() if not name.endswith(ending)}


@pytest.fixture
def content(tmp_path):
    (tmp_path / "content").mkdir()
    return tmp_path / "content"


@pytest.fixture
def in_colab(tmp_path, content):
    def run_cell(code, upload=None, status=0):
        """Returns what it printed, or the last line of its error."""
        if upload is not None:
            (tmp_path / "students.zip").write_bytes(upload)
        (tmp_path / "cell.py").write_text(f"import google.colab\n{code}\n{REPORT}", "utf-8")
        variables = {
            "PYTHONPATH": str(STAND_IN),
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "COLAB_UPLOAD": "" if upload is None else str(tmp_path / "students.zip"),
        }
        said = run(sys.executable, tmp_path / "cell.py", cwd=content, status=status, **variables)
        if status:
            return said.splitlines()[-1]
        assert str(tmp_path / "cache") in said and "stand-in" in said
        return said

    return run_cell


def test_outside_colab_it_does_nothing(content):
    assert run(sys.executable, "-c", first_cell("http://127.0.0.1:1/a.zip"), cwd=content) == ""
    assert list(content.iterdir()) == []


def test_it_downloads_once_and_keeps_the_students_files(files, in_colab, content, tmp_path):
    (tmp_path / "it's.zip").write_bytes(zip_of(files))
    with hosting(tmp_path) as (address, requests):
        in_colab(first_cell(f"{address}it's.zip"))
        assert (content / "data" / "coins.csv").read_text() == "1,2"
        (content / "data" / "coins.csv").write_text("mine")
        in_colab(first_cell(f"{address}it's.zip"))
    assert requests == ["/it's.zip"]
    assert (content / "data" / "coins.csv").read_text() == "mine"


def test_a_bad_address_is_named_and_a_file_takes_its_place(files, in_colab, content, tmp_path):
    (tmp_path / "login").write_text("<html>Sign in</html>")
    with hosting(tmp_path) as (address, _):
        assert "login page" in in_colab(first_cell(f"{address}login"), status=1)
        assert "HTTP Error 404" in in_colab(first_cell(f"{address}gone.zip"), status=1)
    assert "cannot be downloaded" in in_colab(first_cell(f"{address}gone.zip"), status=1)
    (content / "students (1).zip").write_bytes(zip_of(files))
    in_colab(first_cell(f"{address}gone.zip"))


def test_it_asks_until_it_has_the_right_zip(files, in_colab):
    assert "No file was chosen" in in_colab(first_cell(), status=1)
    assert "not the course's zip" in in_colab(first_cell(), zip_of({"a.txt": ""}), status=1)
    for lacking in ("03_greig.ipynb", "colab/install.py"):
        old = zip_of(without(files, lacking))
        assert "an old one without 03_greig" in in_colab(first_cell(), old, status=1)
    assert "Choose the file" in in_colab(first_cell(), zip_of(files))
    assert "Choose the file" not in in_colab(first_cell())


@pytest.mark.parametrize("top", ["", "students/graphcuts-course 2/"])
def test_a_folder_that_a_mac_zipped_again(files, in_colab, content, top):
    moved = {top + name.removeprefix(TOP): data for name, data in files.items()}
    litter = {"__MACOSX/{0}/._{2}".format(*name.rpartition("/")): b"\0" for name in moved}
    litter |= {f"{top}src/cutgrader/course/files/{name}": b"" for name in (".DS_Store", "data/")}
    in_colab(first_cell(), zip_of(litter | moved))
    assert sorted(x.name for x in content.rglob("*")) == ["coins.csv", "data", "students.zip"]


def test_a_part_of_the_folder_is_refused(files, in_colab):
    part = zip_of(without(files, "pyproject.toml"))
    assert "only a part of the course" in in_colab(first_cell(), part, status=1)


def test_a_newer_zip_needs_no_restart(files, in_colab, content):
    for name, time in (("old", 1), ("new", 2)):
        library = {f"{TOP}src/graphcuts/__init__.py": f"print('the {name} library')"}
        (content / f"{name}.later").write_bytes(zip_of(files | library))
        os.utime(content / f"{name}.later", (time, time))
    steps = "import os\nos.rename('{0}.later', '{0}.zip')\n{1}\nimport graphcuts\n"
    said = in_colab("".join(steps.format(name, first_cell()) for name in ("old", "new")))
    assert "the old library" in said and "the new library" in said


def test_pip_may_change_no_version_and_its_failure_is_shown(monkeypatch):
    present = {"numpy": "1.0", "torch": "2.11.0+cpu", "distro-info": "1.1build1"}
    monkeypatch.setattr(install, "installed_versions", lambda: present)

    def pip(command, **_):
        *_, constraints, wanted = command
        fixed = Path(constraints).read_text().split()
        return SimpleNamespace(returncode=1, stderr=f"{wanted} with {fixed}")

    monkeypatch.setattr(install.subprocess, "run", pip)
    with pytest.raises(RuntimeError) as error:
        install.add_missing(["numpy>=2", "PyMaxflow>=1.3", "jupyterlab>=4"])
    assert str(error.value).startswith("PyMaxflow>=1.3 could not be installed")
    assert str(error.value).endswith("PyMaxflow>=1.3 with ['numpy==1.0', 'torch==2.11.0+cpu']")
