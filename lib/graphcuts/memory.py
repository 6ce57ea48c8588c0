"""A check that a network will fit in memory, made before it is built.

When memory runs out, PyMaxflow or the operating system ends Python without a message.
"""

import sys
from pathlib import Path

import numpy as np

NODE_BYTES, EDGE_BYTES = 56, 64  # what PyMaxflow needs. An edge is a pair of opposite arcs.
SMALL = 50_000_000  # for fewer bytes than this, reading the limits takes longer than it is worth


def require_memory(n_nodes: int, n_edges: int, other_bytes: int = 0) -> None:
    """Raise a MemoryError unless there is room to cut a network of this size."""
    needed = NODE_BYTES * n_nodes + EDGE_BYTES * n_edges + other_bytes
    if not _fits(needed):
        raise MemoryError(
            f"a network of {n_nodes:,} nodes and {n_edges:,} edges needs about "
            f"{needed / 1e6:,.0f} MB of memory, which is more than is free. "
            "Use a smaller picture, or fewer labels or neighbours."
        )


def _fits(needed: int) -> bool:
    try:
        np.empty(needed, dtype=np.uint8)
    except MemoryError:
        return False
    # Linux also grants memory that it does not have, and ends the process when that is used.
    return sys.platform != "linux" or needed < SMALL or needed <= _free_on_linux()


def _free_on_linux() -> int:
    import psutil

    used = psutil.Process().memory_info().rss
    limits = _container_limits(Path("/proc/self/cgroup"), Path("/sys/fs/cgroup"))
    free = min([psutil.virtual_memory().available, *(limit - used for limit in limits)])
    return free + psutil.swap_memory().free


def _container_limits(membership: Path, root: Path) -> list[int]:
    """The limits of this process's control groups, such as Docker or JupyterHub sets."""
    files = [root / "memory" / "memory.limit_in_bytes"]  # version 1 of control groups
    for line in membership.read_text("utf-8").splitlines() if membership.exists() else ():
        if line.startswith("0::/"):  # version 2
            group = Path(line.removeprefix("0::/"))
            files += [root / folder / "memory.max" for folder in (group, *group.parents)]
    limits = [file.read_text("utf-8").strip() for file in files if file.exists()]
    return [int(limit) for limit in limits if limit != "max"]
