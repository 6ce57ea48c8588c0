"""The exercises of lesson 6, whose master is solutions/06_moves.md."""

from .expansion_network import expansion_network
from .expansion_trail import expansion_trail
from .metric_is_regular import metric_is_regular
from .move_kinds import move_kinds
from .swap_network import swap_network

__all__ = [
    "move_kinds",
    "swap_network",
    "metric_is_regular",
    "expansion_network",
    "expansion_trail",
]
