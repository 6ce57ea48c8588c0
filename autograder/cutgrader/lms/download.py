"""Opens a download, and finds whose file is whose."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import UserError
from ..submissions.archives import DAMAGE, Entry, folder_entries, is_litter, zip_entries
from ..submissions.uploads import Download, Sender, Upload
from . import blackboard, canvas, folder, moodle

SYSTEMS = {"moodle": moodle, "blackboard": blackboard, "canvas": canvas, "folder": folder}
NO_OWNER = "is in no student's folder, and its name does not say whose it is"


@contextmanager
def open_download(path: Path, lessons: Collection[str]) -> Iterator[Download]:
    with ExitStack() as stack:
        if path.is_dir():
            entries = list(folder_entries(path))
        else:
            try:
                entries = list(zip_entries(stack.enter_context(zipfile.ZipFile(path))))
            except DAMAGE:
                raise UserError(
                    f"{path} is not a folder or a whole zip. Download it again."
                ) from None
        entries = [entry for entry in entries if not is_litter(entry.name)]
        download = _by_sender(_without_wrapper(entries, path.is_file(), lessons))
        if not download.uploads:
            raise UserError(
                f"{path} has no student's work. Give a Canvas, Moodle or Blackboard download, or "
                "a folder with one subfolder for each student."
            )
        yield download


def _without_wrapper(entries: list[Entry], is_zip: bool, lessons: Collection[str]) -> list[Entry]:
    """Drop the one folder around everything, unless it is the only student's."""
    paths = [entry.name.split("/") for entry in entries if not entry.refusal]
    if len({path[0] for path in paths}) != 1 or any(len(path) == 1 for path in paths):
        return entries
    top, inside = paths[0][0], {path[1] for path in paths}
    # In a plain folder, one file with a Canvas-like name may just be a student's "hw_2026_10_a".
    canvas_users = {match["id"] for name in inside if (match := canvas.FILE_NAME.match(name))}
    of_canvas = len(canvas_users) >= (1 if is_zip else 2)
    has_work = any(len(path) == 2 and path[1].endswith((".ipynb", ".zip")) for path in paths)
    of_folders = is_zip and not has_work and len(inside) > 1 and inside.isdisjoint(lessons)
    is_wrapper = top == "submitted" or of_canvas or of_folders
    if not is_wrapper or moodle.FILE_NAME.search(f"{top}/_"):
        return entries
    return [entry._replace(name=entry.name.removeprefix(f"{top}/")) for entry in entries]


def _by_sender(entries: list[Entry]) -> Download:
    """A student can give a file a name that looks like another system's. So if a name can be read
    in several ways, use the system that finds the most people in the whole download."""
    readings: dict[Entry, list[tuple[Sender, Upload]]] = {entry: [] for entry in entries}
    for system in SYSTEMS.values():
        for entry, sender, upload in system.read_names(entries):
            readings[entry].append((sender, upload))
    senders = [sender for ways in readings.values() for sender, _ in ways]
    people, files = (Counter(s.system for s in some) for some in (set(senders), senders))

    def support(way: tuple[Sender, Upload]) -> tuple[int, bool, int]:
        system = way[0].system
        return people[system], system != "folder", files[system]

    download = Download(defaultdict(list), [])
    for entry, ways in readings.items():
        if ways:
            sender, upload = max(ways, key=support)
            download.uploads[sender].append(upload)
        else:
            download.strays.append(f"{entry.name} {entry.refusal or NO_OWNER}")
    for uploads in download.uploads.values():  # a receipt alone still shows an attempt
        uploads[:] = [x for x in uploads if x.entry.name != blackboard.RECEIPT] or uploads
    return download
