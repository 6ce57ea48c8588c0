"""Keeps a folder from the other users of a shared computer."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def make_private(folder: Path) -> None:
    """Make a folder that only its owner can open. One that already holds files is left as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        with suppress(OSError):  # some drives have no permissions. `is_open_to_all` still tells.
            folder.chmod(0o700)


def is_open_to_all(folder: Path) -> bool:
    """Can every user reach the files in it? On Windows the mode does not say, so this is False."""
    path = folder.resolve()
    return os.name != "nt" and all(x.stat().st_mode & stat.S_IXOTH for x in [path, *path.parents])
