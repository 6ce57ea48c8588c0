"""The back end for a container that runs as root and has no bubblewrap, as on Gradescope."""

import os
import shutil

import psutil

from .interface import PROCESSES, Confinement, Sandbox


class Unprivileged(Sandbox):
    """The worker becomes a user who owns nothing, and it cannot open a socket."""

    def confinement(self) -> Confinement:
        return Confinement({**self.limits(), "NPROC": PROCESSES}, spare_user(), forbid_sockets=True)

    def prepare(self, scratch: str) -> None:
        shutil.chown(scratch, spare_user())

    def orphans(self) -> list[psutil.Process]:
        everyone = psutil.process_iter(["uids"])
        return [process for process in everyone if spare_user() in (process.info["uids"] or ())]


def spare_user() -> int:
    """An unused user id for this grading process.

    Linux counts processes for each user, and does not apply the limit to root. So each grading
    process needs a user of its own.
    """
    return 20_000 + os.getpid() % 40_000
