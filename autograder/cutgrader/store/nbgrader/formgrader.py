"""Changes Formgrader's pages. templates/formgrader.js has the part that runs in the browser."""

import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from nbgrader.server_extensions.formgrader.apihandlers import AssignmentHandler
from nbgrader.server_extensions.formgrader.base import BaseHandler

from ..folder import ClassFolder, is_class_folder
from .patching import replace

SCRIPT = Path(__file__).with_name("templates") / "formgrader.js"
OUTSIDE_SCRIPT = re.compile(r'<script src="https?://[^>]*>\s*</script>')
OFFSET = re.compile(r"[+-](0\d|1[0-4]):?[0-5]\d|UTC")


def before_showing(c: Any, change: Callable[[NotebookNode, ClassFolder, str], None]) -> None:
    """Make Formgrader call `change(notebook, class folder, lesson)` on what it is about to show."""

    def preprocess(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" in resources:
            root = Path(resources["metadata"]["path"]).parents[2]
            if is_class_folder(root):
                change(notebook, ClassFolder(root), resources["assignment_id"])
                _escape_names(resources)
        return notebook, resources

    c.HTMLExporter.preprocessors = [preprocess]


def mend_pages() -> None:
    replace(BaseHandler, "render", _render)
    replace(BaseHandler, "write", _write)
    replace(BaseHandler, "on_finish", _close_gradebook)
    replace(AssignmentHandler, "put", _save_assignment)


def _escape_names(resources: dict[str, Any]) -> None:
    """nbgrader's templates escape nothing. They show `student` unless both names are known."""
    name = ", ".join(filter(None, [resources.pop("last_name"), resources.pop("first_name")]))
    resources["student"] = escape(name or resources["student"])
    resources["notebook_path"] = escape(resources["notebook_path"])


def _render(handler: Any, stock: Callable[..., str], template: str, **values: Any) -> str:
    if "resources" in values:
        _escape_names(values["resources"])
        values["resources"]["filename"] = escape(values["resources"]["filename"])
    for key in values.keys() & {"student_id", "assignment_id", "notebook_id"}:
        # Each goes into HTML, into a JavaScript string, and from there into an address.
        values[key] = re.sub(r'[<>"\\&#%?]', lambda match: quote(match[0]), values[key])
    return stock(template, **values)


def _write(handler: Any, stock: Callable[[Any], None], chunk: Any) -> None:
    """Give each page our script in place of MathJax, which needs the network."""
    if isinstance(chunk, str) and chunk.lstrip().lower().startswith("<!doctype html>"):
        head, end, body = chunk.partition("</head>")
        script = f"<script>{SCRIPT.read_text(encoding='utf-8')}</script>"
        chunk = f"{OUTSIDE_SCRIPT.sub('', head)}{script}{end}{body}"
    stock(chunk)


def _close_gradebook(handler: Any, stock: Callable[[], None]) -> None:
    """nbgrader keeps rows in memory between requests, so it could miss what grading changed."""
    if gradebook := handler.settings["nbgrader_gradebook"]:
        handler.settings["nbgrader_gradebook"] = None
        gradebook.close()
    stock()


def _save_assignment(handler: Any, stock: Callable[[str], None], name: str) -> None:
    """nbgrader would read the time zone "CET" as UTC, and "UTC+1" as an hour behind it."""
    zone = handler.get_json_body().get("duedate_timezone") if handler.current_user else None
    if zone and not OFFSET.fullmatch(zone.strip()):
        handler.set_status(400)
        handler.finish({"advice": "Write the time zone as an offset from UTC, such as +0100."})
    else:
        stock(name)
