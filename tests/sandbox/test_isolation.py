"""What student code can reach. Every probe is aimed at something that the test itself set up.

tests/slow/container/ runs these same tests under Podman.
"""

import socket
import time
import uuid

import psutil
import pytest

from cutgrader.paths import SOLUTIONS
from cutgrader.sandbox.interface import DISK, PROCESSES, Sandbox
from cutgrader.sandbox.session import OutOfTime, Stalled, Stopped

IMPORTS = "import cutgrader, os, pathlib, socket, subprocess, sys, sysconfig, time"


def attempts(sandbox, *statements, seconds=20, wait_seconds=60):
    """What each statement raised, or "". They all run in one worker."""
    with sandbox.start(wait_seconds) as session:
        assert session.ask(("run", IMPORTS, 0), 20) == ""
        return [session.ask(("run", code, 0), seconds) for code in statements]


def attempt(sandbox, code, **limits):
    return attempts(sandbox, code, **limits)[0]


def test_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"socket.create_connection({server.getsockname()}, 2)"
        only_loopback = "assert [name for _, name in socket.if_nameindex()] == ['lo']"
        error, interfaces = attempts(sandbox, connect, only_loopback)
    assert error.startswith("ConnectionRefusedError") and interfaces == ""


def test_no_environment(sandbox, monkeypatch):
    names = "INSTRUCTORS_TOKEN", "ftp_proxy"  # an engine passes on a proxy's address by default
    for name in names:
        monkeypatch.setenv(name, "secret")
    for error in attempts(sandbox, *(f"os.environ[{name!r}]" for name in names)):
        assert error.startswith("KeyError")


def test_no_class_folder_and_no_masters(sandbox, new_class):
    paths = new_class / "graphcuts.json", new_class / "gradebook.db", SOLUTIONS / "03_greig.md"
    assert all(path.exists() for path in paths)
    for error in attempts(sandbox, *(f"open({str(path)!r})" for path in paths)):
        assert error.startswith("FileNotFoundError")
    installed = "__import__('cutgrader.paths').paths.SOLUTIONS"
    assert attempt(sandbox, f"assert not list({installed}.glob('*'))") == ""


def test_no_privileges(sandbox):
    status = "pathlib.Path('/proc/self/status').read_text()"
    wanted = "CapEff:\t0000000000000000", "NoNewPrivs:\t1"
    claims = "assert os.getuid()", *(f"assert {line!r} in {status}" for line in wanted)
    assert attempts(sandbox, *claims) == ["", "", ""]


def test_only_the_scratch_folders_are_writable(sandbox):
    folders = "cutgrader.__path__[0]", "sysconfig.get_path('purelib')", "'/'", "'/dev'"
    folders += "'/run'", "'/var/tmp'"
    for error in attempts(sandbox, *(f"open({folder} + '/probe', 'w')" for folder in folders)):
        assert error.startswith(("OSError", "PermissionError", "FileNotFoundError"))


def test_no_worker_sees_the_files_of_another(sandbox):
    paths = "probe", "/tmp/other", "/dev/shm/probe"
    with sandbox.start(60) as first:
        for path in paths:
            assert first.ask(("run", f"open({path!r}, 'w')", 0), 20) == ""
        for error in attempts(sandbox, *(f"open({path!r})" for path in paths)):
            assert error.startswith("FileNotFoundError")


def test_limits_on_disk_memory_time_and_output(sandbox):
    fill = "for i in range(4): pathlib.Path('{}', str(i)).write_bytes(bytes({}))"
    fills = [fill.format(folder, DISK // 2) for folder in (".", "/dev/shm")]
    *full, too_large = attempts(sandbox, *fills, "bytearray(3 * 2**30)")
    assert all("No space left" in error for error in full) and too_large.startswith("MemoryError")
    with pytest.raises(OutOfTime, match="0.5 s of CPU time"):
        attempt(sandbox, "while True: print('spam' * 1000)", seconds=0.5)


def test_the_time_of_a_process_whose_parent_has_gone_counts_too(sandbox):
    loop = "[0 for _ in iter(int, 1) if 0]"
    with pytest.raises(OutOfTime):
        attempt(sandbox, f"time.sleep(99) if os.fork() else os._exit(0) if os.fork() else {loop}",
                seconds=0.5)  # fmt: skip


def test_waiting_is_not_a_crash_and_a_crash_is_not_waiting(sandbox):
    with sandbox.start(wait_seconds=60) as session, pytest.raises(Stopped, match="crashed"):
        session.ask(("run", "__import__('os')._exit(1)", 0), 20)
    with pytest.raises(Stalled):
        attempt(sandbox, "time.sleep(99)", wait_seconds=1)


def test_a_worker_that_the_system_kills_is_no_zero(sandbox):
    """A system that is short of memory sends this signal."""
    with pytest.raises(OSError, match="killed its process|container stopped"):
        attempt(sandbox, "os.kill(os.getpid(), 9)")


def test_a_limit_on_processes(sandbox):
    spawn = f"for _ in range({2 * PROCESSES}): os.fork() or (time.sleep(30), os._exit(0))"
    try:
        assert attempt(sandbox, spawn).startswith("BlockingIOError")
    except Stopped as stop:
        assert "too many processes" in str(stop)


def test_processes_that_have_ended_do_not_count(sandbox):
    leave_one = "assert os.system('true &') == 0; time.sleep(0.005)"
    assert attempt(sandbox, f"for _ in range({2 * PROCESSES}): {leave_one}") == ""


def test_any_bytes_and_long_messages_pass_through(sandbox):
    """Bytes 16 and 17 are the keys that detach from a container."""
    text = "".join(map(chr, range(1, 32))).replace("\r", "") * 50_000
    assert attempt(sandbox, f"assert len('''{text}''') == {len(text)}") == ""


def orphan_outlives_session(sandbox):
    """An orphan is given to another parent, so it is found by a word in its command line."""
    word = uuid.uuid4().hex
    orphan = f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', '{word}'])"
    parent = f"subprocess.run([sys.executable, '-c', {'import subprocess, sys; ' + orphan!r}])"

    def orphans():
        return [p for p in psutil.process_iter(["cmdline"]) if word in (p.info["cmdline"] or ())]

    with sandbox.start(wait_seconds=60) as session:
        for code in (IMPORTS, parent):
            assert session.ask(("run", code, 0), 20) == ""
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
