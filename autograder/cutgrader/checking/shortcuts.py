"""Notices when an answer hands its task to the library, or to a ready-made solver."""

import inspect
from collections.abc import Callable, Iterable
from types import CodeType, FrameType, FunctionType
from typing import Any

import graphcuts as gc

# For `Exercise.forbidden`: the ready-made ways to find a maximum flow or a minimum cut.
LIBRARY_SOLVERS = (gc.min_cut, gc.max_flow, gc.edmonds_karp, gc.exact, gc.expansion, gc.swap,
                   gc.layered, gc.mincut.sink_side)  # fmt: skip
OUTSIDE_SOLVERS = ("add_tedge", "add_grid_tedges", "maximum_flow", "maximum_flow_value",
                   "minimum_cut", "minimum_cut_value", "edmonds_karp", "preflow_push", "dinitz",
                   "boykov_kolmogorov", "shortest_augmenting_path")  # fmt: skip
SOLVERS = (*LIBRARY_SOLVERS, *OUTSIDE_SOLVERS)


def names_of(forbidden: Iterable[Callable[..., Any] | str]) -> list[str]:
    """Functions as "module.name"; the names of outside solvers as they are."""
    return [f if isinstance(f, str) else f"{f.__module__}.{f.__qualname__}" for f in forbidden]


class ShortcutDetector:
    """A trace function for `sys.settrace`. It sees each Python call, under whatever alias.

    Compiled solvers make no Python call, so they are found by name in the student's code instead.
    The library may call itself freely.
    """

    def __init__(self, forbidden: Iterable[str], student_modules: set[str]) -> None:
        self.forbidden, self.student_modules = set(forbidden), student_modules
        self.harmless: dict[int, CodeType] = {}  # by id, since hashing code is slow
        self.found = ""

    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        code = frame.f_code
        if id(code) in self.harmless:
            return
        module = str(frame.f_globals.get("__name__"))
        if f"{module}.{code.co_qualname}" in self.forbidden:
            caller = frame.f_back.f_globals.get("__name__") if frame.f_back else None
            if not str(caller).startswith("graphcuts."):
                self.found = code.co_qualname
            return
        # The garbage collector can close a judge's old generator at any moment. That is no call.
        is_call = code.co_name != "<module>" and not code.co_flags & inspect.CO_GENERATOR
        if module.startswith("cutgrader.exercises") and is_call:
            self.found = "the checker's own code"
        elif module in self.student_modules:
            for name in self.forbidden.intersection(code.co_names):
                own = frame.f_globals.get(name)
                if not (isinstance(own, FunctionType) and own.__module__ in self.student_modules):
                    self.found = name
        self.harmless[id(code)] = code
