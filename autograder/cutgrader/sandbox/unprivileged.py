"""The back end for a container that runs as root and has no bubblewrap, as on Gradescope."""

import os
import shutil
from dataclasses import dataclass, field

import psutil

from .interface import Confinement, Sandbox


def spare_user() -> int:
    """An unused user id for this grading process.

    Linux counts processes for each user, and does not apply the limit to root. So each grading
    process needs a user of its own.
    """
    return 20_000 + os.getpid() % 40_000


@dataclass(frozen=True, kw_only=True)
class Unprivileged(Sandbox):
    """The worker becomes a user who owns nothing, and it cannot open a socket."""

    user: int = field(default_factory=spare_user)

    def confinement(self) -> Confinement:
        limits = {**self.limits(), "NPROC": self.processes}
        return Confinement(limits, self.user, forbid_sockets=True)

    def prepare(self, scratch: str) -> None:
        shutil.chown(scratch, self.user)

    def orphans(self) -> list[psutil.Process]:
        everyone = psutil.process_iter(["uids"])
        return [process for process in everyone if self.user in (process.info["uids"] or ())]
