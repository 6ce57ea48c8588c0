"""The back end for Linux: the worker has its own files, network and processes."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..paths import LIBRARY, PACKAGE, SOLUTIONS
from .interface import DISK, Confinement, Sandbox, Unavailable, site_folders
from .unprivileged import spare_user

SYSTEM = ("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib",
          "/etc/ld.so.cache", "/etc/alternatives", "/etc/matplotlibrc")  # fmt: skip
OLDEST = (0, 8)  # the first version with --size and --disable-userns
APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
FROM_CONDA = "conda install -c conda-forge bubblewrap"


@dataclass(frozen=True)
class Bubblewrap(Sandbox):
    wrapper: tuple[str, ...]  # the program and its options
    drop_root: bool = False

    def command(self) -> list[str]:
        return [*self.wrapper, *super().command()]

    def environment(self, scratch: str) -> dict[str, str]:
        return super().environment("/tmp")  # the real scratch folder is not visible inside

    def confinement(self) -> Confinement:
        user = spare_user() if self.drop_root else None
        return Confinement({**self.limits(), "NPROC": self.processes}, user)


def bubblewrap(hidden: Sequence[Path] = ()) -> Sandbox:
    """A working sandbox, in which the worker cannot see the `hidden` folders."""
    common = (
        _program(),
        *"--die-with-parent --new-session --cap-drop ALL --unshare-net --unshare-pid".split(),
        *"--unshare-ipc --unshare-uts --unshare-cgroup-try".split(),
        *_mounts(hidden),
    )
    if os.geteuid() == 0:
        may_drop = ("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
        with suppress(Unavailable):
            return Bubblewrap((*common, *may_drop), drop_root=True).tested()
    try:
        return Bubblewrap((*common, "--unshare-user", "--disable-userns")).tested()
    except Unavailable as error:
        raise Unavailable(f"{error}\n{_way_out(str(error))}".strip()) from None


def _program() -> str:
    """The one in this Python's own environment comes first, as the system's may be too old."""
    search = os.pathsep.join([str(Path(sys.prefix, "bin")), os.environ.get("PATH", "")])
    if not (program := shutil.which("bwrap", path=search)):
        raise Unavailable(
            f"It is not installed. Run: sudo apt install bubblewrap\nOr: {FROM_CONDA}"
        )
    said = subprocess.run([program, "--version"], capture_output=True, encoding="utf-8").stdout
    if (version := re.search(r"(\d+)\.(\d+)", said)) and tuple(map(int, version.groups())) < OLDEST:
        raise Unavailable(
            f"Version {version[0]} is too old. It must be 0.8 or later. Run: {FROM_CONDA}"
        )
    return program


def _way_out(error: str) -> str:
    """What to do about an error that shows that the system refused bubblewrap its namespaces."""
    if not re.search(r"bwrap: .*(namespace|Permission denied|Operation not permitted)", error):
        return ""
    if APPARMOR.exists() and APPARMOR.read_bytes().strip() == b"1":
        return "AppArmor does not allow it. Add the profile from docs/sandbox.md."
    return (
        "This system does not allow user namespaces, as is usual inside a container. "
        "Ask its administrator to allow them, or grade on your own computer."
    )


def _mounts(hidden: Sequence[Path]) -> list[str]:
    """Python and its libraries, read-only, and a small /tmp in memory. Nothing else exists."""
    options = ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        options += ["--perms", "1777", "--size", str(DISK), "--tmpfs", scratch]

    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    python = [p / part for p in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    packages = [*site_folders(), PACKAGE, LIBRARY]
    wanted = {*map(Path, SYSTEM), *python, *packages, *_links(Path(sys.executable))}
    wanted = {path for path in wanted if path.exists()}
    visible = sorted(path for path in wanted if wanted.isdisjoint(path.parents))
    for path in visible:
        if str(path.parent) != "/tmp":
            options += ["--perms", "755", "--dir", str(path.parent)]
        options += ["--ro-bind", str(path), str(path)]

    copies = ("cutgrader/solutions", "python3*/*-packages/cutgrader/solutions")
    secrets = [*hidden, SOLUTIONS, *(x for path in wanted for c in copies for x in path.glob(c))]
    for secret in sorted({path.resolve() for path in secrets if path.exists()}):
        for path in visible:  # one folder can be visible under two names, such as lib and lib64
            if secret.is_relative_to(path.resolve()):
                seen_as = str(path / secret.relative_to(path.resolve()))
                options += ["--tmpfs", seen_as, "--remount-ro", seen_as]
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]


def _links(path: Path) -> Iterator[Path]:
    """Each link on the way from a virtual environment's `python` to the real program."""
    yield path
    if path.is_symlink():
        yield from _links(Path(os.path.normpath(path.parent / path.readlink())))
