"""The exercises of lesson 1, whose master is solutions/01_energies.md."""

from .acceptance import acceptance
from .brute_force import brute_force
from .discontinuities import discontinuities
from .icm_sweep import icm_sweep
from .icm_trap import icm_trap
from .total_energy import total_energy

__all__ = ["discontinuities", "total_energy", "brute_force", "icm_sweep", "icm_trap", "acceptance"]
