import json
import os
import shutil
from urllib.request import ProxyHandler, build_opener

import pytest

from tests import course
from tests.school import download, run
from tests.slow.browser.lab import TOKEN, serving


def lab_init_and_check(graphcuts, folder):
    with serving([graphcuts, "lab", "mine"], folder) as address:
        listing = build_opener(ProxyHandler({})).open(f"{address}/api/contents?token={TOKEN}")
        names = sorted(file["name"] for file in json.load(listing)["content"])
    assert names == [f"{lesson}.ipynb" for lesson in course.LESSONS]
    run(graphcuts, "init", "class", cwd=folder, PATH=os.defpath)
    assert len(list(folder.glob("class/release/*/*.ipynb"))) == len(course.LESSONS)
    download(folder, {"solved.ipynb": course.solved("03_greig")})
    assert "(100%)" in run(graphcuts, "check", "solved.ipynb", cwd=folder)
    assert "(0%)" in run(graphcuts, "check", "mine/03_greig.ipynb", cwd=folder, status=1)


def test_from_a_wheel(wheel, install, tmp_path):
    lab_init_and_check(install(wheel), tmp_path)


def test_from_environment_yml(repository, tmp_path):
    if not (conda := next(filter(None, map(shutil.which, ("micromamba", "mamba"))), None)):
        pytest.skip("neither micromamba nor mamba is on PATH")
    prefix = tmp_path / "conda"
    run(
        conda,
        "env",
        "create",
        "--yes",
        "--prefix",
        prefix,
        "--file",
        "environment.yml",
        cwd=repository,
    )
    lab_init_and_check(prefix / ("Scripts" if os.name == "nt" else "bin") / "graphcuts", tmp_path)
