"""The progress bar of a long run of moves."""

import time
from typing import Any, Self

from .energy import Progress

QUIET_SECONDS = 2  # a run that ends sooner shows no progress bar


class ProgressBar:
    """Counts the moves of each sweep: on standard error in a terminal, as a widget in a notebook.

    Where standard error is a pipe or a file, it shows nothing.
    """

    def __init__(self, moves_in_sweep: int) -> None:
        self.moves_in_sweep, self.moves_made = moves_in_sweep, 0
        self.quiet_until = time.monotonic() + QUIET_SECONDS
        self.bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.n = self.bar.total  # a notebook keeps an unfinished bar, and turns it red
            self.bar.close()

    def advance(self, step: Progress) -> None:
        """Count one more move."""
        done = self.moves_made % self.moves_in_sweep + 1
        self.moves_made += 1
        if time.monotonic() < self.quiet_until:
            return
        self.quiet_until = time.monotonic() + 0.1
        if self.bar is None:  # made only now, since a widget would slow every short run down
            from tqdm.auto import tqdm

            layout = "{desc}{bar} {n}/{total} moves"
            self.bar = tqdm(total=self.moves_in_sweep, bar_format=layout, leave=False, disable=None)
        self.bar.n = done
        self.bar.set_description_str(f"sweep {step.sweep}, energy {step.energy:.7g} ")
