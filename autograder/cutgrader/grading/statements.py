"""A code cell as top-level statements, each with the names that it binds and uses.

The code is parsed and compiled here, outside the sandbox, but never run.
"""

import ast
import dis
import re
import subprocess
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

WRAPPING_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*")  # these run the cell as usual
DYNAMIC = {"get_ipython", "eval", "exec", "globals"}  # these can use a name that is in a string
NEWEST_PYTHON = "py314"  # as ruff names it


class Statement(NamedTuple):
    cell: str  # the whole cell, as plain Python
    position: int
    text: str  # the statement alone, free of comments and layout
    binds: frozenset[str]
    changes: frozenset[str]  # x, in x[i] = 1 or x.append(1)
    uses: frozenset[str]
    is_import: bool = False
    is_stub: bool = False
    is_string: bool = False
    check: tuple[str, str] | None = None  # check("exercise", function)

    @property
    def runs_a_file(self) -> bool:
        return "run_line_magic('run'" in self.text

    @property
    def may_bind_anything(self) -> bool:
        return self.runs_a_file or (self.is_import and not self.binds)  # `import *`


class Parsed(NamedTuple):
    statements: tuple[Statement, ...] = ()
    error: str = ""


@lru_cache(maxsize=512)
def parse(source: str) -> Parsed:
    """The statements of a cell, which may use IPython's syntax; or why it has none."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        parsed = _parse_python(source)
        return _parse_python(_without_ipython_syntax(source)) if parsed.error else parsed


def needs_newer_python(source: str) -> bool:
    """Is this cell a syntax error here, but not in the newest Python? Ruff's parser knows both."""
    python = _without_ipython_syntax(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(python)
    except SyntaxError:
        options = f"--isolated --no-cache --select E902 --target-version {NEWEST_PYTHON} -"
        command = [sys.executable, "-P", "-m", "ruff", "check", *options.split()]
        return subprocess.run(command, input=python.encode(), capture_output=True).returncode == 0
    except (ValueError, RecursionError, MemoryError):
        pass
    return False


def _without_ipython_syntax(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(WRAPPING_MAGIC.sub("", source)))
    except Exception:
        return source


def _parse_python(cell: str) -> Parsed:
    try:
        return Parsed(tuple(_statement(cell, *item) for item in enumerate(ast.parse(cell).body)))
    except SyntaxError as error:
        line = "".join(cell.splitlines()[(error.lineno or 1) - 1 :][:1]).strip()[:200]
        return Parsed(error=f"{type(error).__name__}: {error.msg}, at:  {line}")
    except (ValueError, RecursionError, MemoryError):
        return Parsed(error="SyntaxError: the cell is nested too deeply for Python to read")


def _statement(cell: str, position: int, node: ast.stmt) -> Statement:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), "<cell>", "exec", flags, dont_inherit=True)
    text = ast.unparse(node)
    binds = {op.argval for op in dis.get_instructions(code) if op.opname == "STORE_NAME"}
    uses = set()
    for op in _instructions(code):
        if op.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            uses.add(op.argval)
        elif op.opname == "STORE_GLOBAL":
            binds.add(op.argval)
    if uses & DYNAMIC:
        uses |= set(re.findall(r"[^\W\d]\w*", text.replace("\\n", " ")))
    return Statement(
        cell,
        position,
        text,
        frozenset(binds),
        frozenset(_changed_names(node)),
        frozenset(uses),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_stub=_is_stub(node),
        is_string=isinstance(node, ast.Expr) and _is_string(node.value),
        check=_check_call(node),
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _changed_names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Lambda():
            return
        case (
            ast.Subscript(ctx=ast.Store(), value=root)
            | ast.Attribute(ctx=ast.Store(), value=root)
            | ast.Call(func=ast.Attribute(value=root))
        ):
            while isinstance(root, ast.Subscript | ast.Attribute):
                root = root.value
            if isinstance(root, ast.Name):
                yield root.id
    for child in ast.iter_child_nodes(node):
        yield from _changed_names(child)


def _is_stub(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")


def _is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _check_call(node: ast.stmt) -> tuple[str, str] | None:
    match node:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), function])):
            return name, function.id if isinstance(function, ast.Name) else name
    return None


def needed(names: Iterable[str], statements: Iterable[Statement]) -> tuple[set[str], set[str]]:
    """All the names that these depend on, and the text of each statement that sets one."""
    statements = list(statements)
    modules = {name for statement in statements if statement.is_import for name in statement.binds}
    setters: dict[str, list[Statement]] = {}
    for statement in statements:
        for name in statement.binds | (statement.changes - modules):
            setters.setdefault(name, []).append(statement)
    found, texts = set(names), set()
    pending = list(found)
    while pending:
        for statement in setters.get(pending.pop(), ()):
            texts.add(statement.text)
            pending += statement.uses - found
            found |= statement.uses
    return found, texts
