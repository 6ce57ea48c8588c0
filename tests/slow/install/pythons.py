"""Other versions of Python, for the tests that install with them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.conftest import unavailable
from tests.school import run


def from_conda(version, prefix):
    if not shutil.which("micromamba"):
        unavailable(f"there is no micromamba to fetch Python {version}")
    run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", f"python={version}")
    return prefix / "bin" / "python"


def find_python(version, tmp_path):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    if found := sorted(pyenv.glob(f"versions/{version}.*[0-9]/bin/python")):
        return found[0]
    search = [sys.executable, "-m", "uv", "python", "find", "--system", "--no-project", version]
    if found := subprocess.run(search, capture_output=True, text=True).stdout.strip():
        return Path(found)
    return from_conda(version, tmp_path / f"python{version}")
