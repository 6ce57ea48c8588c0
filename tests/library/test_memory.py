"""A cut that is too large for the memory raises an error, and Python goes on."""

import subprocess
import sys

import numpy as np
import pytest

import graphcuts as gc
from graphcuts import memory

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="sets or reads Linux's limits")

WITH_LITTLE_MEMORY = """
import resource
import numpy as np, psutil
import graphcuts as gc

energy = gc.Energy.grid(np.zeros({shape}), gc.truncated_absolute({shape}[-1]))
limit = psutil.Process().memory_info().vms + 120_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    gc.{method}(energy)
except MemoryError as error:
    print(error)
"""


@linux_only
@pytest.mark.parametrize(
    ("method", "shape", "nodes"),
    [("layered", (256, 256, 80), "5,177,344"), ("exact", (1000, 1000, 2), "1,000,000")],
)
def test_under_a_real_limit(method, shape, nodes):
    code = WITH_LITTLE_MEMORY.format(method=method, shape=shape)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert f"a network of {nodes} nodes" in done.stdout and "smaller picture" in done.stdout


@linux_only
def test_a_network_larger_than_any_computer():
    energy = gc.Energy.grid(np.zeros((100, 100, 1000)), gc.truncated_quadratic(1000))
    with pytest.raises(MemoryError, match="9,990,000 nodes"):
        gc.layered(energy)


@linux_only
def test_a_containers_limit_counts(monkeypatch):
    monkeypatch.setattr("psutil.swap_memory", lambda: type("Swap", (), {"free": 0}))
    memory.require_memory(10**6, 0)
    monkeypatch.setattr(memory, "_container_limits", lambda *paths: [60_000_000])
    with pytest.raises(MemoryError, match="about 56 MB"):
        memory.require_memory(10**6, 0)


def test_the_limits_of_a_control_group_and_of_those_above_it(tmp_path):
    files = {
        "membership": "4:memory:/old\n0::/users/ann/lab\n",
        "memory/memory.limit_in_bytes": "100\n",
        "users/memory.max": "200\n",
        "users/ann/memory.max": "max\n",
        "users/ann/lab/memory.max": "300\n",
        "users/bob/memory.max": "400\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert sorted(memory._container_limits(tmp_path / "membership", tmp_path)) == [100, 200, 300]
