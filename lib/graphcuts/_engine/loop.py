"""The sweeps. Python makes one short call to compiled code for each move, so Ctrl-C works."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from ..energy import Energy, Progress, Result
from ..progress import ProgressBar
from .move import expand
from .state import ANY_LABEL, new_state

LARGEST_FALL = 1e5  # if the energy falls by this factor, its old rounding errors start to matter


def descend(energy: Energy, f: np.ndarray, moves: Sequence[int | tuple[int, int]]) -> Result:
    """Make each move in turn, until a whole sweep lowers nothing, as `moves.descend` does."""
    current = Labelling(energy, f.ravel())
    history = [Progress(0, None, current.total)]
    with ProgressBar(len(moves)) as bar:
        for sweep in count(1):
            lowered = False
            for move in moves:
                lowered |= current.make(move)
                history.append(Progress(sweep, move, current.total))
                bar.advance(history[-1])
            if not lowered:
                break
    labels = current.labels()
    # The running total has gathered some rounding. The history must end at the exact energy.
    exact = energy(labels)
    history = [Progress(*s[:2], exact) if s.energy == current.total else s for s in history]
    return Result(labels, exact, history)


class Labelling:
    """The current labelling, its energy, and what earlier moves have left for later ones."""

    def __init__(self, energy: Energy, f: np.ndarray) -> None:
        self.energy = energy
        self.state = new_state(energy, f)
        self.now = 1
        self.last_try: dict[tuple[int, int], int] = {}
        self.total = self.first_total = energy(self.labels())

    def labels(self) -> np.ndarray:
        return self.state.labels.astype(int).reshape(self.energy.shape)

    def make(self, move: int | tuple[int, int]) -> bool:
        """Make the best expansion of a label, or the best swap of a pair. Say whether it helped.

        A swap is two expansions: beta into alpha's sites, then alpha into beta's. The energy of
        the swap is regular, so the first leaves beta on every site of some best swap. The second
        then takes beta away from the other sites.
        """
        if isinstance(move, tuple):
            alpha, beta = move
            gain = self._expand(beta, alpha) + self._expand(alpha, beta)
        else:
            gain = self._expand(move, ANY_LABEL)
        self.total -= gain
        if self.first_total - self.total > LARGEST_FALL * abs(self.total):
            self._forget_rounding()
        return gain > 0

    def _expand(self, alpha: int, donor: int) -> float:
        self.now += 1
        gain = expand(self.state, alpha, donor, self.now, self.last_try.get((alpha, donor), 0))
        self.last_try[alpha, donor] = self.now
        return gain

    def _forget_rounding(self) -> None:
        """Start again from the present labels.

        Huge costs leave rounding errors in the total and in the flows. Once those costs are no
        longer paid, the errors could be larger than the costs that remain.
        """
        self.state.flows.fill(0)
        self.last_try.clear()
        self.total = self.first_total = self.energy(self.labels())
