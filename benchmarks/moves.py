"""`expansion` and `swap` beside the C++ peers, by CPU time.

Each solver starts from the same arrays, in the type that it prefers, and runs with its own default
start and order until no move helps. Building its energy is part of its time.
"""

import contextlib
import io
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from maxflow import fastmin

import graphcuts as gc

from . import problems
from .problems import Problem
from .row import Row
from .timing import Run, race

Solver = Callable[[], np.ndarray]


def ours(problem: Problem, method: Callable[[gc.Energy], gc.Result]) -> np.ndarray:
    with contextlib.redirect_stdout(io.StringIO()):  # the progress bar
        return method(gc.Energy.grid(*problem)).labels


def gco_solver(problem: Problem, algorithm: str) -> Solver:
    import gco

    height, width, _ = problem.unary.shape
    down = np.ones((height - 1, width)) if problem.down is None else problem.down
    right = np.ones((height, width - 1)) if problem.right is None else problem.right
    arrays = [a.astype(np.int32) for a in (problem.unary, problem.pairwise, down, right)]
    return lambda: gco.cut_grid_graph(*arrays, algorithm=algorithm).reshape(height, width)


def named_problems() -> dict[str, Problem]:
    """Tsukuba is among them if GRAPHCUTS_REFERENCE_DATA names the folder that holds it."""
    found = {
        "denoising, 16 labels": problems.denoising(16),
        "denoising, 32 labels": problems.denoising(32),
        "motorcycle": problems.motorcycle(),
    }
    if folder := os.environ.get("GRAPHCUTS_REFERENCE_DATA"):
        found["Tsukuba"] = problems.tsukuba(Path(folder))
    return found


def rows(rounds: int = 3) -> Iterator[Row]:
    work = named_problems()
    each = []
    for name, problem in work.items():
        each.append(expansion_row(name, problem, rounds))
        yield each[-1]
    we, they = geometric_mean(r.ours for r in each), geometric_mean(r.theirs for r in each)
    title = f"expansion, geometric mean of {len(each)}"
    yield Row(work=title, peer="the faster peer", ours=we, theirs=they, unit="s")
    for name, problem in work.items():
        yield swap_row(name, problem, rounds)


def expansion_row(name: str, problem: Problem, rounds: int) -> Row:
    peers = {"gco-wrapper": gco_solver(problem, "expansion")}
    if problem.right is None and problem.down is None:  # fastmin has no edge weights
        peers["maxflow.fastmin"] = partial(fastmin.aexpansion_grid, problem.unary, problem.pairwise)
    we, *others = race(partial(ours, problem, gc.expansion), *peers.values(), rounds=rounds)
    peer, they = min(zip(peers, others), key=lambda entry: entry[1].seconds)
    _, remark = compare_energies(problem, we, they)
    return Row(
        work=f"expansion, {name}",
        peer=peer,
        ours=we.seconds,
        theirs=they.seconds,
        unit="s",
        remark=remark,
    )


def swap_row(name: str, problem: Problem, rounds: int) -> Row:
    we, they = race(partial(ours, problem, gc.swap), gco_solver(problem, "swap"), rounds=rounds)
    _, remark = compare_energies(problem, we, they)
    return Row(
        work=f"swap, {name}",
        peer="gco-wrapper",
        ours=we.seconds,
        theirs=they.seconds,
        unit="s",
        remark=remark,
    )


def compare_energies(problem: Problem, we: Run, they: Run) -> tuple[float, str]:
    """Our energy's relative excess over theirs, as a number and in words."""
    energy = gc.Energy.grid(*problem)
    reached, to_match = energy(we.labels), energy(they.labels)
    excess = reached / to_match - 1
    return excess, f"energy {reached:.0f} against {to_match:.0f} ({excess:+.2%})"
