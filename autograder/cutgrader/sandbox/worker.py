"""The process that runs a student's code. It holds no answers and makes no verdicts.

It reads pickled requests from the grader, which it trusts, and replies to each with a line of
JSON, which the grader does not trust.
"""

import __future__

import ast
import builtins
import inspect
import json
import linecache
import os
import pickle
import random
import sys
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

import cutgrader

from ..checking.calling import Outcome, call_all, explain, no_input
from .seccomp import forbid_sockets


class Notebook:
    """A namespace that behaves like a kernel's. IPython is loaded only if a cell asks for it."""

    def __init__(self) -> None:
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        vars(builtins).update(
            get_ipython=cache(self._shell),
            display=_nothing,
            input=no_input,
            exit=sys.exit,
            quit=sys.exit,
            breakpoint=_nothing,
        )
        vars(cutgrader).update(check=_nothing, hint=_nothing)
        sys.path.append("")
        random.seed(0)
        np.random.seed(0)

    def run(self, cell: str, position: int) -> str:
        """Run one statement of a cell. Returns what it raised, if anything."""
        filename, body = _load(cell)
        try:
            code = compile(ast.Module([body[position]], []), filename, "exec", self.flags)
            self.flags |= code.co_flags & __future__.annotations.compiler_flag
            if inspect.iscoroutine(awaitable := eval(code, vars(self.module))):
                import asyncio

                asyncio.run(awaitable)
        except BaseException as error:
            return explain(error, {"__main__"})
        return ""

    def check(self, function: str, task: bytes) -> list[Outcome]:
        if function not in vars(self.module):
            return [Outcome("undefined")]
        return call_all(vars(self.module)[function], *pickle.loads(task))

    def _shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        config = Config({"HistoryManager": {"enabled": False}})
        shell = InteractiveShell.instance(user_module=self.module, config=config)
        vars(shell).update(enable_matplotlib=lambda gui=None: (None, "agg"), ask_exit=sys.exit)
        return shell


@cache
def _load(cell: str) -> tuple[str, list[ast.stmt]]:
    filename = f"<cell {len(linecache.cache)}-{hash(cell)}>"
    linecache.cache[filename] = len(cell), None, cell.splitlines(keepends=True), filename
    return filename, ast.parse(cell).body


def _nothing(*_: object, **__: object) -> None:
    pass


def confine(limits: dict[str, int], user: int | None, offline: bool) -> None:
    """Set limits that this process cannot raise again, and give up root."""
    if sys.platform == "linux":
        import resource

        for name, limit in limits.items():
            kind = getattr(resource, f"RLIMIT_{name}")
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (limit if hard < 0 else min(limit, hard),) * 2)
        if user is not None:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        if offline:
            forbid_sockets()
    # Stop now if this user cannot read the libraries. Later, it would fail a right answer.
    for path in (os.__file__, np.__file__, __file__):
        with open(path, "rb"):  # noqa: PTH123
            pass


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    confine(*pickle.load(requests))
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    notebook, pid, depth = Notebook(), os.getpid(), sys.getrecursionlimit()
    reply: Any = "ready"
    while os.getpid() == pid:  # a process that the student's code forked stops here
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
        action, *arguments = pickle.load(requests)
        sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))
        reply = getattr(notebook, action)(*arguments)
    os._exit(0)
