"""Values as a student would type them."""

from typing import Any

import numpy as np

from graphcuts import Energy


def show(value: Any, limit: int = 1500) -> str:
    text = _show(value)
    return text if len(text) <= limit else text[:limit] + " ..."


def _show(value: Any) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return f"{value:.10g}".replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, np.ndarray):
        if value.size > 150:
            return f"<array of shape {value.shape} and type {value.dtype}>"
        if value.size == 0:
            return f"np.zeros({value.shape})"
        whole = value.dtype.kind == "f" and np.array_equal(value, np.round(value))
        unusual = whole or value.dtype not in (int, float, bool)  # the digits do not show the type
        dtype = "float" if value.dtype == float else f"np.{value.dtype}"
        return f"np.array({_show(value.tolist())}{f', dtype={dtype}' if unusual else ''})"
    if isinstance(value, Energy):
        parts = value.unary, value.edges, value.pairwise, value.weights
        named = zip(("unary", "edges", "pairwise", "weights"), parts)
        return f"gc.Energy({', '.join(f'{name}={_show(x.tolist())}' for name, x in named)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_show(key)}: {_show(x)}" for key, x in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_show, value))) + "}" if value else "set()"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_show, value)) + ("," if len(value) == 1 else "") + ")"
    if isinstance(value, list):
        return "[" + ", ".join(map(_show, value)) + "]"
    return repr(value)


def show_call(name: str, case: dict[str, Any]) -> str:
    arguments = [f"{key}={show(value)}" for key, value in case.items()]
    if sum(map(len, arguments)) <= 70:
        return f"{name}({', '.join(arguments)})"
    return f"{name}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
