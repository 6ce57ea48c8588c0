"""How the engine's functions are given to numba."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

# The compiled functions allocate nothing, so they need no reference counts (`_nrt`). With the
# counts, passing arrays to a small function costs more than the function's own work.
OPTIONS: dict[str, Any] = {"_nrt": False, "nogil": True, "no_cfunc_wrapper": True}
INLINE_OPTIONS: dict[str, Any] = {**OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only compiled code calls. The call itself costs no time."""
    return numba.njit(**INLINE_OPTIONS)(function)


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls. Keep the machine code on disk, if a folder allows it.

    numba renews its cache only when the function's own file changes, but the machine code also
    holds `inlined` functions from other files. So the cache's name depends on all the files.
    """
    source = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    function.__qualname__ += "_" + hashlib.sha256(source).hexdigest()[:8]
    try:
        return numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # numba found no folder that it can write to
        return numba.njit(**OPTIONS)(function)
