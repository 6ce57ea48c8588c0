"""A Podman of the tests' own, which asks no registry and shares nothing with the user's."""

import hashlib
import os
import re
import shutil
import ssl
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from importlib import metadata
from pathlib import Path
from unittest import mock

import pytest
from filelock import FileLock

from cutgrader.files import write
from cutgrader.sandbox.choice import VARIABLE, find_sandbox
from tests.conftest import unavailable
from tests.school import run

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
TOOLS = ("sh", "cat", "chmod", "rm", "true")
# These settings let Podman run inside another container, as it does in CI.
CONTAINERS = """
[containers]
netns = "host"  # for the build. The sandbox must turn the network off itself.
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
tmp_dir = "{state}/tmp"
compat_api_enforce_docker_hub = false
"""
REGISTRIES = """
[[registry]]
prefix = "*.io"
blocked = true
"""
STORAGE = """
[storage]
driver = "overlay"
graphroot = "{folder}/storage"
runroot = "{state}/run"
[storage.options.overlay]
skip_mount_home = "true"
"""
SETTINGS = {
    "CONTAINERS_CONF": CONTAINERS,
    "CONTAINERS_REGISTRIES_CONF": REGISTRIES,
    "CONTAINERS_STORAGE_CONF": STORAGE,
}


def pack_base_image(path):
    """A stand-in for the official `python` image: this Python, a shell, and their libraries."""
    python, stdlib = Path(sys.executable).resolve(), Path(sysconfig.get_path("stdlib"))
    programs = {f"bin/{name}": shutil.which(name) for name in TOOLS}
    programs["usr/local/bin/python"] = python
    # Wheels expect the system to have the libraries that apt is linked to: C++ and compression.
    linked = [*programs.values(), *stdlib.glob("lib-dynload/*.so"), shutil.which("apt")]
    listing = subprocess.run(["ldd", *linked], capture_output=True, encoding="utf-8").stdout
    libraries = set(map(Path, re.findall(r"(/\S+) \(0x", listing)))
    system = next(library.parent for library in libraries if library.name == "libc.so.6")
    libraries |= {system / f"lib{x}" for x in ("dl.so.2", "pthread.so.0", "rt.so.1", "util.so.1")}

    def wanted(member):
        return None if Path(member.name).name in ("site-packages", "test", "config") else member

    with tarfile.open(path, "w", dereference=True) as image:
        for name, program in programs.items():
            image.add(program, name)
        for library in libraries:
            is_loader = library.name.startswith("ld-")
            image.add(library, library if is_loader else system / library.name)
        image.add(stdlib, f"usr/local/lib/python{VERSION}", filter=wanted)
        image.add(
            metadata.distribution("pip").locate_file("pip"),
            f"usr/local/lib/python{VERSION}/site-packages/pip",
        )
        image.add(ssl.get_default_verify_paths().cafile, "etc/certificates.pem")
        image.add(tempfile.gettempdir(), "tmp", recursive=False)
        image.add(tempfile.gettempdir(), "var/tmp", recursive=False)


def add_base_image(folder):
    pack_base_image(folder / "base.tar")
    variables = [f"{name}=/etc/certificates.pem" for name in ("SSL_CERT_FILE", "PIP_CERT")]
    changes = [f"--change=ENV {x}" for x in (*variables, "PATH=/usr/local/bin:/bin")]
    run("podman", "import", *changes, folder / "base.tar", f"python:{VERSION}")
    (folder / "base.tar").unlink()


@pytest.fixture(scope="session")
def podman(tmp_path_factory):
    """Its variables, and a sandbox. The first of pytest's processes to come builds the image."""
    if sys.platform != "linux" or not all(map(shutil.which, ("podman", "runc", "apt"))):
        unavailable("this needs podman and runc, on Debian or Ubuntu")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "podman"
    folder.mkdir(exist_ok=True)
    short = hashlib.sha256(bytes(folder)).hexdigest()[:8]  # Podman refuses a long path here
    places = {"folder": folder, "state": Path(tempfile.gettempdir(), f"podman-{short}")}
    variables = {name: str(folder / name) for name in SETTINGS} | {VARIABLE: "podman"}
    with FileLock(folder / "lock"), mock.patch.dict(os.environ, variables):
        for name, text in SETTINGS.items():
            write(folder / name, text.format(**places).encode())
        if not run("podman", "images", "--quiet"):
            add_base_image(folder)
        return variables, find_sandbox()


@pytest.fixture
def sandbox(podman, monkeypatch):
    variables, found = podman
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return found
