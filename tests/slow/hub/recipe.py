"""Reads the code blocks of docs/jupyterhub.md, so that the test runs what the page says."""

import re

from cutgrader.paths import DOCS


def block(heading):
    """The first code block under this heading."""
    page = (DOCS / "jupyterhub.md").read_text(encoding="utf-8")
    _, section = re.split(rf"^#+ {re.escape(heading)}\n", page, flags=re.MULTILINE)
    return re.search(r"^```\w+\n(.*?)^```", section, flags=re.MULTILINE | re.DOTALL)[1]
