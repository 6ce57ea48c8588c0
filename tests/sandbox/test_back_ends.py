"""What is particular to one back end, and how one is chosen. The programs here are stand-ins."""

import os
import socket
import sys
import sysconfig
from pathlib import Path

import pytest

from cutgrader.errors import UserError
from cutgrader.sandbox import bubblewrap
from cutgrader.sandbox.choice import VARIABLE, find_sandbox
from cutgrader.sandbox.image import image_files
from cutgrader.sandbox.interface import Confinement, Sandbox
from cutgrader.sandbox.unprivileged import Unprivileged
from tests.sandbox.test_isolation import attempt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are shell scripts")
REFUSED = "bwrap: No permissions to create new namespace"


def test_no_network_for_the_unprivileged_user():
    class SameUser(Unprivileged):
        """Only root can become another user, who may not be able to read this Python."""

        def confinement(self):
            return Confinement({}, forbid_sockets=super().confinement().forbid_sockets)

        def prepare(self, scratch):
            pass

    fallback = SameUser()
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"socket.create_connection({server.getsockname()}, 2)"
        assert attempt(Sandbox(), connect) == ""
        assert attempt(fallback, connect).startswith("PermissionError")
    assert attempt(fallback, "await __import__('asyncio').sleep(0)") == ""


def test_bubblewrap_hides_a_class_folder_even_inside_a_folder_that_is_in_sight(sandbox):
    inside = Path(sysconfig.get_path("stdlib"), "wsgiref")
    listing = f"assert os.listdir({str(inside)!r})"
    assert attempt(bubblewrap.bubblewrap(), listing) == ""
    assert attempt(bubblewrap.bubblewrap([inside]), listing).startswith("AssertionError")


@pytest.fixture
def refusal(monkeypatch, tmp_path):
    """The message on a machine that has only these programs, each a line of shell."""
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    monkeypatch.setattr("sys.prefix", os.fspath(tmp_path))
    monkeypatch.setattr(bubblewrap, "APPARMOR", tmp_path / "apparmor")
    monkeypatch.delenv(VARIABLE)

    def with_programs(**scripts):
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
            (tmp_path / name).chmod(0o755)
        with pytest.raises(UserError) as error:
            find_sandbox()
        return str(error.value)

    return with_programs


def failing(words):
    return f"echo '{words}' >&2; exit 1"


def bwrap(version, error):
    return f"[ $1 = --version ] && echo bubblewrap {version} && exit; {failing(error)}"


def test_with_nothing_installed_the_message_says_what_to_install(refusal):
    message = refusal()
    assert message.count("not installed") == 3
    assert "apt install bubblewrap" in message and "--no-sandbox" in message


def test_a_mac_is_not_told_about_bubblewrap(refusal, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    message = refusal()
    assert "bubblewrap" not in message and "docker" in message and "podman" in message


@pytest.mark.parametrize(
    ("script", "apparmor", "reason"),
    [
        (bwrap("0.6.1", "bwrap: Unknown option --size"), "0", "Version 0.6 is too old"),
        (bwrap("0.11.0", REFUSED), "0", "does not allow user namespaces"),
        (bwrap("0.9.0", "bwrap: setting up uid map: Permission denied"), "1", "AppArmor"),
        (bwrap("0.9.0", "ImportError: no numpy"), "1", "ImportError: no numpy\npodman:"),
    ],
)
def test_a_bubblewrap_that_fails_is_not_called_missing(script, apparmor, reason, refusal, tmp_path):
    (tmp_path / "apparmor").write_text(f"{apparmor}\n", encoding="utf-8")
    message = refusal(bwrap=script)
    assert reason in message and "apt install bubblewrap" not in message


def engine(info="echo linux 4 8000000000", **commands):
    cases = "".join(f"{name}) {script};; " for name, script in {"info": info, **commands}.items())
    return f"case $1 in {cases}esac"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (engine(failing("Cannot connect")), "Cannot connect\n    Docker's service must be running"),
        (engine("echo ' 0 0'"), "It is not running."),
        (engine("echo linux 4 2040000000"), "It has 1.9 GB of memory. Give it 4 GB"),
        (engine("echo windows 4 8000000000"), "Switch to Linux containers"),
        (engine(image="exit 1", build=failing("no space left")), "built.\n    no space left"),
        (engine(run=failing("seccomp is missing")), "did not start. seccomp is missing"),
    ],
)
def test_an_engine_that_fails_gives_its_own_reason(script, reason, refusal):
    assert reason in refusal(docker=script)


def test_an_engine_runs_no_more_notebooks_than_its_memory_holds(refusal, monkeypatch):
    refusal(docker=engine("echo linux 10 8000000000"))
    monkeypatch.setattr(Sandbox, "tested", lambda sandbox: sandbox)
    assert find_sandbox().capacity == 2


def test_the_variable_chooses_one_back_end(refusal, monkeypatch):
    monkeypatch.setenv(VARIABLE, "Podman")
    assert "docker" not in refusal(docker=failing("this must not be asked")).lower()
    monkeypatch.setenv(VARIABLE, "none")
    assert "must be one of: bubblewrap, podman, docker" in refusal()


def test_the_image_names_only_packages_that_came_from_an_index(tmp_path, monkeypatch):
    extra = {"public": {"INSTALLER": "pip\n"}, "by_conda": {"INSTALLER": "conda"}}
    extra["private"] = {"INSTALLER": "pip", "direct_url.json": '{"url": "file:///private"}'}
    for name, files in extra.items():
        (folder := tmp_path / f"{name}-1.2.dist-info").mkdir()
        for file, text in (files | {"METADATA": f"Name: {name}\nVersion: 1.2+mkl\n"}).items():
            (folder / file).write_text(text, encoding="utf-8")
    before = set(image_files()["installed.txt"].split())
    monkeypatch.syspath_prepend(tmp_path)
    assert set(image_files()["installed.txt"].split()) - before == {b"public==1.2"}
    assert not any(line.startswith(b"graphcuts=") for line in before)


def test_the_image_holds_no_master():
    files = image_files()
    assert "code/cutgrader/sandbox/worker.py" in files
    assert not any(b"return np.where(y == 1, strength, -strength)" in x for x in files.values())
    assert not any("solutions/" in name or name.endswith(".ipynb") for name in files)
