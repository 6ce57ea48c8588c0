"""How one system reads one name in a download, and the text that students type into an LMS."""

import io
import warnings
from enum import IntEnum
from typing import NamedTuple

from bs4 import BeautifulSoup, UnusualUsageWarning

from ..submissions.archives import DAMAGE, MB, Entry
from ..submissions.uploads import Sender, Upload

LARGEST_TEXT = 20 * MB
NOT_TEXT = ("a", "audio", "embed", "iframe", "img", "math", "object", "svg", "video")


class Fit(IntEnum):
    """How well a name fits a system."""

    LOOSE = 0  # it has the right parts, but the system does not write them in this way
    FOLDER = 1  # any name in any folder
    EXACT = 2
    CONFIRMED = 3  # another file in the download agrees


class Reading(NamedTuple):
    """Whose file this is, if the download is from the sender's system."""

    sender: Sender
    upload: Upload
    fit: Fit = Fit.EXACT
    is_empty: bool = False  # the LMS wrote this file, and the student typed nothing into it
    unused: str = ""  # about a part of the file that is nobody's. It completes "The file ..."


def read_text(entry: Entry) -> str | None:
    """The text of a file that the LMS wrote, or None if the file cannot be read."""
    if entry.refusal or entry.size > LARGEST_TEXT:
        return None
    try:
        return entry.read().decode("utf-8-sig", "replace")
    except DAMAGE:
        return None


def text_entry(name: str, text: str, source: Entry) -> Entry:
    """A file that holds the student's own part of `source`."""
    data = text.encode()
    return Entry(name, len(data), lambda: io.BytesIO(data), source.time)


def parse_html(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(html, "html.parser")


def is_blank(page: BeautifulSoup) -> bool:
    """Does the page show no text, picture, recording or link?"""
    body = page.body or page
    return not body.get_text().strip() and not body.find(NOT_TEXT)
