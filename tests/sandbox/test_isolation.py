"""What student code can reach. Every probe is aimed at something that the test itself set up."""

import os
import socket
import sys
import sysconfig
import time
import uuid
from pathlib import Path

import psutil
import pytest

from cutgrader.errors import UserError
from cutgrader.paths import PACKAGE, SOLUTIONS
from cutgrader.sandbox.bubblewrap import bubblewraps
from cutgrader.sandbox.interface import DISK, PROCESSES, Confinement, Sandbox
from cutgrader.sandbox.session import OutOfTime, Session, Stopped, first_that_works
from cutgrader.sandbox.unprivileged import Unprivileged


def attempt(sandbox, code, seconds=20):
    """What the statement raised, or ""."""
    with Session(sandbox, wait_seconds=60) as session:
        session.ask(("run", "import os, socket, sys, time, pathlib", 0), 20)
        return session.ask(("run", code, 0), seconds)


def test_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        error = attempt(sandbox, f"socket.create_connection({server.getsockname()}, 2)")
    assert error.startswith("ConnectionRefusedError")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's containers are Linux")
def test_no_network_for_the_unprivileged_user_either():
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


def test_no_environment(sandbox, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "secret")
    assert attempt(sandbox, "os.environ['INSTRUCTORS_TOKEN']").startswith("KeyError")


def test_no_class_folder_and_no_masters(sandbox, root):
    for path in (root / "graphcuts.json", root / "gradebook.db", SOLUTIONS / "03_greig.md"):
        assert path.exists()
        assert attempt(sandbox, f"open({str(path)!r})").startswith("FileNotFoundError")


def test_a_class_folder_is_hidden_even_inside_a_folder_that_is_in_sight(sandbox):
    inside = Path(sysconfig.get_path("stdlib"), "wsgiref")
    listing = f"assert os.listdir({str(inside)!r})"
    assert attempt(sandbox, listing) == ""
    assert attempt(first_that_works(bubblewraps([inside])), listing).startswith("AssertionError")


def test_nothing_real_is_writable_and_the_scratch_folder_is_thrown_away(sandbox):
    for folder in (PACKAGE, sysconfig.get_path("purelib"), "/", "/dev"):
        assert "Error" in attempt(sandbox, f"open({str(Path(folder, 'probe'))!r}, 'w')")
    assert attempt(sandbox, "open('probe', 'w')") == ""
    assert attempt(sandbox, "open('probe')").startswith("FileNotFoundError")


def test_limits_on_disk_memory_time_and_output(sandbox):
    fill = f"for i in range(4): pathlib.Path(str(i)).write_bytes(bytes({DISK // 2}))"
    assert "No space left" in attempt(sandbox, fill)
    assert attempt(sandbox, "bytearray(3 * 2**30)").startswith("MemoryError")
    with pytest.raises(OutOfTime):
        attempt(sandbox, "while True: print('spam' * 1000)", seconds=0.5)


def test_a_limit_on_processes(sandbox):
    spawn = f"for _ in range({2 * PROCESSES}): os.fork() or (time.sleep(30), os._exit(0))"
    try:
        assert attempt(sandbox, spawn).startswith("BlockingIOError")
    except Stopped as stop:
        assert "too many processes" in str(stop)


def orphan_outlives_session(sandbox):
    """An orphan is given to another parent, so it is found by a word in its command line."""
    word = uuid.uuid4().hex
    orphan = [sys.executable, "-c", "import time; time.sleep(60)", word]
    parent = [sys.executable, "-c", f"import subprocess; subprocess.Popen({orphan})"]

    def orphans():
        return [p for p in psutil.process_iter(["cmdline"]) if word in (p.info["cmdline"] or ())]

    with Session(sandbox, wait_seconds=60) as session:
        assert session.ask(("run", f"__import__('subprocess').run({parent})", 0), 20) == ""
        assert orphans()
    deadline = time.monotonic() + 3
    while (left := orphans()) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        process.kill()
    return bool(left)


def test_no_process_outlives_the_session(sandbox):
    assert orphan_outlives_session(Sandbox())  # with no isolation it does, so the test can see it
    assert not orphan_outlives_session(sandbox)


def test_with_no_bubblewrap_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    monkeypatch.setattr("sys.prefix", os.fspath(tmp_path))
    with pytest.raises(UserError, match="(?s)not installed.*Linux.*WSL.*macOS.*--no-sandbox"):
        first_that_works(bubblewraps())
