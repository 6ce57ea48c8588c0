"""The oldest version of each package that pyproject.toml allows, on the oldest Python."""

import json
import os
import re
import sys

from tests import course
from tests.school import download, feedback, run, scores
from tests.slow.browser.lab import serving
from tests.slow.install.pythons import find_python

LESSON = "03_greig"
UV = sys.executable, "-m", "uv"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def test_a_lesson_is_run_checked_graded_and_published(repository, wheel, sandbox, tmp_path):
    project, environment = repository / "pyproject.toml", tmp_path / "oldest"
    run(*UV, "venv", "--python", find_python("3.11", tmp_path), environment)
    oldest = "--resolution", "lowest-direct", "--requirements", project, "--extra", "site"
    run(*UV, "pip", "install", "--python", environment, *oldest, wheel)
    listed = json.loads(run(*UV, "pip", "list", "-q", "--python", environment, "--format", "json"))
    versions = {package["name"].lower(): package["version"] for package in listed}
    bounds = re.findall(r'"([\w-]+)>=([\d.]+)', project.read_text().partition("[project]")[2])
    untested = [x for x, bound in bounds if not f"{versions[x.lower()]}.".startswith(f"{bound}.")]
    assert bounds and untested == []

    def python(*arguments):
        return run(environment / SCRIPTS / "python", "-m", *arguments, cwd=tmp_path)

    work = download(tmp_path / "in", {"ann/work.ipynb": course.solved(LESSON)}) / "ann/work.ipynb"
    python("nbconvert", "--execute", "--inplace", work)
    cells = json.loads(work.read_bytes())["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert outputs and [x for x in outputs if x["output_type"] == "error"] == []
    assert [x["text"] for x in outputs if x.get("name") == "stderr"] == []
    assert "(100%)" in python("cutgrader", "check", work)

    python("cutgrader", "init", "class", "--lesson", LESSON)
    python("cutgrader", "grade", "class", "in")
    assert scores(tmp_path / "class") == {"ann": "20"}
    assert "gaussian_llr" in feedback(tmp_path / "class", "ann")
    python("cutgrader", "site", "public", "--class", "class")
    assert (tmp_path / "public" / "lessons" / f"{LESSON}.html").exists()
    with serving([environment / SCRIPTS / "graphcuts", "lab", "mine"], tmp_path):
        assert (tmp_path / "mine" / f"{LESSON}.ipynb").exists()
