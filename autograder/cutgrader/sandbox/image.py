"""The containers' image: this Python's version, its packages, and the course without masters."""

import hashlib
import sys
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from ..files import write
from ..installed import code_files, requirements
from .engines import Engine
from .interface import Unavailable

NAME = "graphcuts-sandbox"
# The code comes last, so that a new version of the course does not install the packages again.
RECIPE = r"""
# This image has a C++ compiler, which PyMaxflow needs on Arm, as on a recent Mac.
FROM python:{python}
LABEL {name}=1
ENV PIP_NO_CACHE_DIR=1 UV_NO_CACHE=1 UV_SYSTEM_PYTHON=1 PYTHONPATH=/course/code
WORKDIR /course
COPY required.txt installed.txt ./
# The second attempt is for versions that do not fit together. In the loop, a package is passed
# over if it has no wheel for Linux.
RUN python -m pip install --quiet --target /tmp/uv uv \
 && install="/tmp/uv/bin/uv pip install --quiet" \
 && ($install -r required.txt -c installed.txt || $install -r required.txt) \
 && for package in $(cat installed.txt); do $install --no-deps --no-build $package || true; done \
 && rm -r /tmp/uv \
 && (python -m compileall -qq -j 0 -x '/tests?/' /usr/local/lib/python{python} || true)
COPY code code
RUN python -m compileall -q /course/code && chmod -R a+rX /course
"""


def image(engine: Engine) -> str:
    """The image's name. It is built if the engine has none for this code and these packages."""
    files = image_files()
    tag = f"{NAME}:{hashlib.sha256(repr(files).encode()).hexdigest()[:16]}"
    with suppress(Unavailable):
        engine.run("image", "inspect", tag)
        return tag
    print(
        f"Building the sandbox's image with {engine.program}. "
        "This needs the network, and can take several minutes, once.",
        file=sys.stderr,
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            write(Path(folder, name), data)
        try:
            engine.run("build", "--force-rm", "--tag", tag, folder, seconds=None)
        except Unavailable as error:
            raise Unavailable(f"The sandbox's image could not be built.\n{error}") from None
    return tag


def image_files() -> dict[str, bytes]:
    """All that the engine is given. Nothing else on this machine can get into the image."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {
        "Dockerfile": RECIPE.format(python=python, name=NAME).encode(),
        "required.txt": "\n".join(requirements()).encode(),
        "installed.txt": "\n".join(_installed()).encode(),
        **{f"code/{name}": data for name, data in code_files().items()},
    }


def _installed() -> list[str]:
    """The version of each package that came from an index.

    A package from a file, from git or from conda is left out. In an index, its name may belong
    to a stranger's package.
    """
    versions = {}
    for package in reversed([*metadata.distributions()]):  # the first on the path is the one in use
        installer = (package.read_text("INSTALLER") or "").strip()
        if installer in ("pip", "uv") and not package.read_text("direct_url.json"):
            versions[package.name.lower()] = package.version.partition("+")[0]  # as in 2.4+mkl
    return sorted(f"{name}=={version}" for name, version in versions.items())
