"""The back end for Linux: the worker has its own files, network and processes."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..paths import LIBRARY, PACKAGE, SOLUTIONS
from .interface import DISK, PROCESSES, Confinement, Sandbox, site_folders
from .unprivileged import spare_user

SYSTEM = ("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib",
          "/etc/ld.so.cache", "/etc/alternatives", "/etc/matplotlibrc")  # fmt: skip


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
        return Confinement({**self.limits(), "NPROC": PROCESSES}, user)


def bubblewraps(hidden: Sequence[Path] = ()) -> Iterator[Sandbox]:
    """The ways to try bubblewrap here, best first. The worker cannot see the `hidden` folders."""
    search = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.prefix, "bin"))])
    if sys.platform != "linux" or not (program := shutil.which("bwrap", path=search)):
        return
    common = (
        *"--die-with-parent --new-session --cap-drop ALL --unshare-net --unshare-pid".split(),
        *"--unshare-ipc --unshare-uts --unshare-cgroup-try".split(),
        *_mounts(hidden),
    )
    if os.geteuid() == 0:
        may_drop = ("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
        yield Bubblewrap((program, *common, *may_drop), drop_root=True)
    yield Bubblewrap((program, *common, "--unshare-user", "--disable-userns"))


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
