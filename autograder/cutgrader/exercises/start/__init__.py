"""The exercises of lesson 0, whose master is solutions/00_start.md."""

from .find_ink import find_ink
from .wrong_pixels import wrong_pixels

__all__ = ["wrong_pixels", "find_ink"]
