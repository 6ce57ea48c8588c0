"""One line of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    peer: str
    ours: float
    theirs: float
    unit: str
    remark: str = ""
