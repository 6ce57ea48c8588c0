"""`python start.py` in fresh clones, from Pythons that are too old, right and too new."""

import hashlib
import json
import os
import platform
import shutil
import socket
import sys
import tarfile
import zipfile

import pytest

from tests import course, sample
from tests.school import download, run, scores
from tests.slow.install.pythons import find_python, from_conda

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's layout")
LESSON = "03_greig"


@pytest.fixture(autouse=True)
def no_python_downloads(monkeypatch):
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")


def clone(repository, folder):
    run("git", "clone", repository, folder)
    return folder


def check_a_solved_lesson(python, folder, **variables):
    download(folder / "my-lessons", {f"{LESSON}.ipynb": course.solved(LESSON)})
    said = run(python, "start.py", "check", f"my-lessons/{LESSON}.ipynb", cwd=folder, **variables)
    assert "(100%)" in said
    return said


def inside(folder, code):
    return run(folder / ".venv" / "bin" / "python", "-I", "-c", code).strip()


def offer_as_a_download(python, folder):
    """Pack a Python as uv's own downloads are packed. Returns the variables that point uv to it."""
    ask = "import sys; print(*sys.version_info[:3]); print(sys.base_prefix)"
    version, prefix = run(python, "-c", ask).splitlines()
    major, minor, patch = map(int, version.split())
    unused = {"test", "__pycache__", "site-packages", "share", "include"}
    with tarfile.open(archive := folder / "python.tar.gz", "w:gz", compresslevel=0) as tar:
        tar.add(prefix, "python", filter=lambda x: None if unused & {*x.name.split("/")} else x)
    entry = {
        "name": "cpython",
        "arch": {"family": platform.machine(), "variant": None},
        "os": "linux",
        "libc": "gnu",
        "major": major,
        "minor": minor,
        "patch": patch,
        "url": archive.as_uri(),
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
    }
    (folder / "pythons.json").write_text(json.dumps({"ours": entry}))
    return {
        "UV_PYTHON_DOWNLOADS": "automatic",
        "UV_PYTHON_DOWNLOADS_JSON_URL": (folder / "pythons.json").as_uri(),
        "UV_PYTHON_PREFERENCE": "only-managed",
    }


def test_from_python_3_8_it_fetches_a_python_that_can_grade(repository, sandbox, tmp_path):
    python, folder = find_python("3.8", tmp_path), clone(repository, tmp_path / "mon cours é")
    offer = offer_as_a_download(from_conda("3.13", tmp_path / "packed"), tmp_path)
    shutil.rmtree(tmp_path / "packed")
    check_a_solved_lesson(python, folder, PIP_USER="1", **offer)
    assert inside(folder, "import sys; print(sys.base_prefix)").startswith(str(folder / ".uv"))
    assert run("git", "status", "--porcelain", cwd=folder) == ""

    download(tmp_path / "in", {"ann/work.ipynb": course.solved(LESSON)})
    run(python, folder / "start.py", "init", "class", "--lesson", LESSON, cwd=tmp_path)
    run(python, folder / "start.py", "grade", "class", "in", cwd=tmp_path)
    assert scores(tmp_path / "class") == {"ann": "20"}


def test_from_python_3_14_it_finds_a_python_in_place_of_a_removed_one(repository, tmp_path):
    python, folder = find_python("3.14", tmp_path), clone(repository, tmp_path / "ein Kurs ü")
    download(folder / ".venv", {"pyvenv.cfg": f"home = {tmp_path}", "bin/activate": ""})
    (folder / ".venv" / "bin" / "python").symlink_to(tmp_path / "python")
    assert "cannot be used" in check_a_solved_lesson(python, folder, PIP_USER="1")
    assert inside(folder, "import sys; print(sys.version_info < (3, 14))") == "True"


def test_from_python_3_13_the_students_zip_starts_and_mends_itself(new_class, tmp_path):
    python = find_python("3.13", tmp_path)
    with zipfile.ZipFile(new_class / "students.zip") as archive:
        archive.extractall(tmp_path / "Área de trabalho")
    folder = tmp_path / "Área de trabalho" / "graphcuts-course"
    mine = "raise SystemExit('mine')"
    download(folder, {"random.py": mine, "venv.py": mine})
    download(tmp_path / "other", {"numpy.py": mine})
    unusual = {"PIP_USER": "1", "PIP_REQUIRE_VIRTUALENV": "1", "VIRTUAL_ENV": sys.prefix}
    unusual["PYTHONPATH"] = str(tmp_path / "other")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = {"PIP_INDEX_URL": f"http://127.0.0.1:{closed.getsockname()[1]}/simple"}
        mirror |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1", "UV_HTTP_RETRIES": "0"}
        said = run(python, "start.py", cwd=folder, status=1, **mirror)
    assert "Connection refused" in said and "network connection" in said

    download(folder / "my-lessons", {f"{LESSON}.ipynb": sample.solved(LESSON)})

    def start(**variables):
        said = run(python, "start.py", "check", cwd=folder, **unusual, **variables)
        assert "20 / 20" in said
        return said

    start()
    packages = folder / ".venv" / "lib" / "python3.13" / "site-packages"
    assert list(packages.glob("scipy/signal/__pycache__/*.pyc"))
    assert ".venv" not in start(UV_OFFLINE="1")

    run(folder / ".venv" / "bin" / "python", "-P", "-m", "pip", "install", "iniconfig")  # %pip
    shutil.rmtree(packages / "maxflow")
    (packages / "numpy" / "version.py").unlink()
    next(packages.glob("click-*.dist-info/METADATA")).unlink()
    assert "mending" in start(UV_OFFLINE="1")

    folder = folder.rename(tmp_path / "moved")
    assert "mending" in start(UV_OFFLINE="1")
    for script in ("graphcuts", "jupyter-lab", "pip"):
        run(folder / ".venv" / "bin" / script, "--version")
    inside(folder, "import iniconfig")
