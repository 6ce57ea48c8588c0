"""Replaces a method of nbgrader's, for class folders only."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

from ..folder import is_class_folder


def root_of(app: Any) -> Path:
    """The course folder of one of nbgrader's converters, exchanges or web handlers."""
    return Path(app.coursedir.root)


def replace(owner: type, name: str, ours: Callable[..., Any]) -> None:
    """In a class folder, the method calls `ours(self, nbgrader's method, *arguments)`.

    Another course on the same server still gets nbgrader's own. nbgrader loads its settings many
    times, so a second replacement takes the place of the first.
    """
    stock = getattr(getattr(owner, name), "stock", getattr(owner, name))

    @wraps(stock)
    def method(self: Any, *arguments: Any, **options: Any) -> Any:
        if is_class_folder(root_of(self)):
            return ours(self, partial(stock, self), *arguments, **options)
        return stock(self, *arguments, **options)

    method.stock = stock  # type: ignore[attr-defined]
    setattr(owner, name, method)
