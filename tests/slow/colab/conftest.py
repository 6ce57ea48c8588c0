"""One environment with Colab's versions, in which a notebook's first cell installs the course."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from filelock import FileLock
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.colab.helpers import STAND_IN, hosting
from tests.conftest import unavailable
from tests.school import graphcuts, run

UV = sys.executable, "-m", "uv"
LIST_VERSIONS = """
import importlib.metadata, json
print(json.dumps({x.name.lower(): x.version for x in importlib.metadata.distributions()}))
"""


def colabs_python():
    """Python 3.13 if this machine has it, and otherwise the one that runs the tests."""
    in_pyenv = Path.home().glob(".pyenv/versions/3.13*/bin/python")
    for python in filter(None, [shutil.which("python3.13"), *in_pyenv]):
        if subprocess.run([python, "--version"], capture_output=True).returncode == 0:
            return python
    return sys.executable


class Colab:
    def __init__(self, folder):
        self.folder, self.python = folder, folder / "environment" / "bin" / "python"
        self.notebooks, self.first_run = folder / "class" / "colab", folder / "first run.ipynb"
        self.variables = {
            "PATH": os.pathsep.join([str(self.python.parent), os.environ["PATH"]]),
            "PYTHONPATH": str(STAND_IN),  # and nothing from the checkout
            "PYTHONDONTWRITEBYTECODE": "",
            "IPYTHONDIR": str(folder / "ipython"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "COLAB_UPLOAD": str(self.notebooks / "students.zip"),
        }

    def build(self):
        run(*UV, "venv", "--clear", "--python", colabs_python(), self.python.parents[1])
        versions = Path(__file__).with_name("versions.txt")
        run(*UV, "pip", "install", "--python", self.python, "-r", versions)
        settings = self.folder / "ipython" / "profile_default" / "ipython_config.py"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("c.InteractiveShellApp.exec_lines = ['__import__(\"google.colab\");']")
        graphcuts("init", self.folder / "class")
        with hosting(self.notebooks) as (address, _):
            graphcuts("colab", self.folder / "class", "--address", address)
            notebook = self.notebook("00_start")
            first = notebook.cells[0].source
            sources = LIST_VERSIONS, first, LIST_VERSIONS, first
            notebook.cells = list(map(new_code_cell, sources))
            (self.folder / "content").mkdir(exist_ok=True)
            self.run_all(notebook, self.folder / "content")
        graphcuts("colab", self.folder / "class")
        nbformat.write(notebook, self.first_run)

    def notebook(self, lesson):
        return nbformat.read(self.notebooks / f"{lesson}.ipynb", as_version=4)

    def run_all(self, notebook, folder):
        """As in Colab, no tag lets a cell raise an error."""
        argv = [str(self.python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel = self.folder / "jupyter" / "kernels" / "colab" / "kernel.json"
        if not kernel.exists():
            kernel.parent.mkdir(parents=True)
            spec = {"argv": argv, "env": self.variables, "display_name": "", "language": "python"}
            kernel.write_text(json.dumps(spec))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JUPYTER_PATH", str(self.folder / "jupyter"))
            options = {"kernel_name": "colab", "timeout": 300, "force_raise_errors": True}
            client = NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options)
            return client.execute()


@pytest.fixture(scope="session")
def colab(tmp_path_factory):
    if sys.platform != "linux":
        unavailable("Colab runs on Linux")
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    colab = Colab(shared / "colab")
    with FileLock(shared / "colab.lock"):
        if not colab.first_run.exists():
            colab.build()
    return colab
