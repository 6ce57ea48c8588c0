"""Blackboard's download. It has no sheet to fill in.

Each attempt has a receipt, `title_user_attempt_time.txt`, and files, `title_user_attempt_time_x`.
Blackboard translates the word "attempt", and the receipt.
"""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import dropwhile

from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.uploads import Sender, Upload
from .feedback_files import page_name
from .reading import Fit, Reading, is_blank, parse_html, read_text, text_entry

NAME = "Blackboard"
FEEDBACK_ADVICE = "Blackboard takes no zip of feedback. Attach each page to its attempt by hand."
FILE_NAME = re.compile(
    r"(?:^|/)(?P<stem>[^/]+?)_(?P<word>[^_/]+)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt$|_(?P<file>.+))"
)
RECEIPT, TYPED = "Blackboard's receipt.txt", "Typed into Blackboard.txt"
SENDER = re.compile(r"[^:：\n]+[:：] *(?P<name>.*?) *\((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
FIELD = re.compile(r"(?!Submission Field:|Comments:).*[^:：\s]\s*")  # at the top of a receipt
ENGLISH = {
    "Submission Field:",
    "There is no student submission text data for this assignment.",
    "Comments:",
    "There are no student comments for this assignment.",
}
LONGEST_STANDARD_LINE = 120


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Reading]]:
    matches = {e: m for e in entries if (m := FILE_NAME.search(e.name)) and _time(m)}
    receipts = {e: read_text(e) for e, match in matches.items() if not match["file"]}
    texts = {e: text for e, text in receipts.items() if text is not None}
    senders = _confirmed_senders({matches[e]["stem"]: text for e, text in texts.items()})
    title = _title({match["stem"] for match in matches.values()}, senders)
    typed = _typed_text(texts)
    for entry, match in matches.items():
        stem = match["stem"]
        if match["file"] or entry not in typed:
            file = entry._replace(name=match["file"] or RECEIPT)
        else:
            file = text_entry(TYPED if typed[entry] else RECEIPT, typed[entry], entry)
        sender = senders.get(stem, Sender("blackboard", stem.removeprefix(title)))
        fit = Fit.CONFIRMED if stem in senders else _fit_with_no_receipt(entry, match)
        yield entry, Reading(sender, Upload(file, _time(match)), fit, typed.get(entry) == "")


def feedback_file(row: GradeRow, lms_id: str, page: bytes) -> tuple[str, bytes] | None:
    return f"{row.student}/{page_name(row)}", page


def _time(match: re.Match[str]) -> str:
    """The attempt's time, or "" if the numbers are not a time."""
    try:
        return str(datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S"))
    except ValueError:
        return ""


def _fit_with_no_receipt(entry: Entry, match: re.Match[str]) -> Fit:
    """In a folder, `my_copy_2026-10-05-10-00-00_a.ipynb` is probably a student's own name."""
    return Fit.LOOSE if "/" in entry.name and match["word"] != "attempt" else Fit.EXACT


def _confirmed_senders(receipts: Mapping[str, str]) -> dict[str, Sender]:
    """The sender of each `title_user` whose receipt starts like "Name: Ann Lee (user)"."""
    return {
        stem: Sender("blackboard", match["user"], match["name"])
        for stem, text in receipts.items()
        if (match := SENDER.match(text)) and stem.endswith(f"_{match['user']}")
    }


def _title(stems: Collection[str], senders: Mapping[str, Sender]) -> str:
    """What comes before the user in each name. Either may hold "_", so a receipt decides best."""
    for stem, sender in senders.items():
        return stem.removesuffix(sender.id)
    if len(stems) == 1:
        title = re.match(r"(.*?\d\d_[a-z]+|.* [^_]*|.*_\d+|[^_]*)_", next(iter(stems)))
        return title[0] if title else ""
    return "".join(os.path.commonprefix(list(stems)).rpartition("_")[:2])


def _typed_text(receipts: Mapping[Entry, str]) -> dict[Entry, str]:
    """The submission text and the comments in each receipt, or "" if the student typed nothing."""
    bodies = {e: _body(text) for e, text in receipts.items()}
    standard = ENGLISH | _translated_lines(bodies.values())
    typed = {}
    for entry, body in bodies.items():
        own = "\n".join(line for line in body.splitlines() if line.strip() not in standard)
        typed[entry] = "" if is_blank(parse_html(own)) else own.strip() + "\n"
    return typed


def _body(receipt: str) -> str:
    """What lies between the fields at the top and the list of files at the end."""
    lines = list(dropwhile(FIELD.fullmatch, receipt.splitlines()))
    if "Files:" in lines:
        return "\n".join(["", *lines, ""]).rpartition("\nFiles:\n")[0]
    while lines and (not lines[-1] or lines[-1].startswith("\t")):
        lines.pop()
    return "\n".join(lines)


def _translated_lines(bodies: Collection[str]) -> set[str]:
    """In another language, Blackboard's own lines are the short ones that most receipts share."""
    receipts = [{line.strip() for line in body.splitlines()} - {""} for body in bodies]
    translated = [lines for lines in receipts if lines.isdisjoint(ENGLISH)]
    counts = Counter(line for lines in translated for line in lines)
    most = max(2, len(translated) / 2)
    return {line for line, n in counts.items() if n >= most and len(line) <= LONGEST_STANDARD_LINE}
