"""Finds a back end that works on this machine, or says why none does."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from textwrap import indent

from ..errors import UserError
from .bubblewrap import bubblewrap
from .container import container
from .engines import DOCKER, PODMAN
from .interface import Sandbox, Unavailable

VARIABLE = "GRAPHCUTS_SANDBOX"  # if it is set, only the back end with this name is tried
NONE_WORKS = """\
Students' code runs only in a sandbox, and none works here. You need only one of these.

{reasons}

On a throwaway machine only, --no-sandbox runs their code with all of your permissions."""


def find_sandbox(hidden: Sequence[Path] = ()) -> Sandbox:
    """The quickest sandbox that works. The worker cannot see the `hidden` folders."""
    back_ends: dict[str, Callable[[], Sandbox]] = {
        "bubblewrap": partial(bubblewrap, hidden),
        "podman": partial(container, PODMAN),  # before Docker, as `docker` may be a name for it
        "docker": partial(container, DOCKER),
    }
    if sys.platform != "linux":
        del back_ends["bubblewrap"]
    if chosen := os.environ.get(VARIABLE, "").lower():
        if chosen not in back_ends:
            raise UserError(f"{VARIABLE} is {chosen}. It must be one of: {', '.join(back_ends)}.")
        back_ends = {chosen: back_ends[chosen]}
    reasons = []
    for name, back_end in back_ends.items():
        try:
            return back_end()
        except Unavailable as reason:
            reasons.append(f"{name}:\n{indent(str(reason), '    ')}")
    raise UserError(NONE_WORKS.format(reasons="\n".join(reasons)))
