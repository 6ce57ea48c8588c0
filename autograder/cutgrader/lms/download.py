"""Opens a download, and finds whose file is whose. If that is not clear, it refuses."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import UserError
from ..submissions.archives import DAMAGE, Entry, folder_entries, is_litter, zip_entries
from ..submissions.uploads import Download, Sender
from . import blackboard, brightspace, canvas, canvas_names, folder, moodle
from .reading import Fit, Reading

SYSTEMS = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
    "folder": folder,
}
NO_OWNER = "is in no student's folder, and its name does not say whose it is"
USE_FOLDERS = (
    "Nothing was stored. Give the LMS's own zip, or put each student's files into a folder that "
    "is named with their id."
)
WORK = (".ipynb", ".zip")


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
                f"{path} has no student's work. Give a Canvas, Moodle, Blackboard or Brightspace "
                "download, or a folder with one subfolder for each student."
            )
        yield download


def _without_wrapper(entries: list[Entry], is_zip: bool, lessons: Collection[str]) -> list[Entry]:
    """Drop the one folder around everything, unless it is the only student's."""
    paths = [entry.name.split("/") for entry in entries if not entry.refusal]
    if len({path[0] for path in paths}) != 1 or any(len(path) == 1 for path in paths):
        return entries
    top, names = paths[0][0], {path[1] for path in paths}
    if folder.is_from_lms(top):
        return entries
    inside = [entry._replace(name=entry.name.removeprefix(f"{top}/")) for entry in entries]
    has_work = any(len(path) == 2 and path[1].endswith(WORK) for path in paths)
    of_folders = not has_work and len(names) > 1 and names.isdisjoint(lessons)
    of_canvas = all(map(canvas_names.ways_to_split, names))
    if top == "submitted" or _holds_several_people(inside) or is_zip and (of_folders or of_canvas):
        return inside
    return entries


def _holds_several_people(entries: Iterable[Entry]) -> bool:
    """Does some LMS find the work of different people among these files?"""
    work = [entry for entry in entries if entry.name.endswith(WORK)]
    if len(work) < 2:
        return False
    for system in (moodle, blackboard, brightspace, canvas):
        senders = {r.sender for _, r in system.read_names(work) if r.fit >= Fit.EXACT}
        # One student's own hw_1_1_a.ipynb and hw_2_1_a.ipynb are two ids with the same name.
        if len({sender.name or sender.id for sender in senders}) > 1:
            return True
    return False


def _by_sender(entries: list[Entry]) -> Download:
    ways: dict[Entry, list[Reading]] = {entry: [] for entry in entries}
    for system in SYSTEMS.values():
        for entry, reading in system.read_names(entries):
            ways[entry].append(reading)
    ways = {entry: _without_loose_fits(readings) for entry, readings in ways.items()}
    ids = {(r.sender.system, r.sender.id) for readings in ways.values() for r in readings}
    people = Counter(system for system, _ in ids)

    files: dict[Sender, list[Reading]] = defaultdict(list)
    for entry, readings in ways.items():
        for reading in _of_best_system(entry, readings, people):
            files[reading.sender].append(reading)
    _require_one_person_each(files)
    # An empty text box is not a file of the student's. If it is all there is, it shows an attempt.
    uploads = {
        sender: [r.upload for r in readings if not r.is_empty] or [readings[-1].upload]
        for sender, readings in files.items()
    }
    strays = [f"{e.name} {e.refusal or NO_OWNER}" for e, readings in ways.items() if not readings]
    strays += [f"{e.name} {r.unused}" for e, readings in ways.items() for r in readings if r.unused]
    return Download(uploads, strays)


def _without_loose_fits(readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if reading.fit > Fit.LOOSE] or readings


def _of_best_system(entry: Entry, ways: list[Reading], people: Mapping[str, int]) -> list[Reading]:
    """A student can give a file a name that looks like another system's. So use the system that
    finds the most people in the whole download, and then the one that fits this name best."""
    support = {r.sender.system: (people[r.sender.system], r.fit) for r in ways}
    best = [system for system in support if support[system] == max(support.values())]
    if len(best) > 1:
        systems = " and ".join(SYSTEMS[system].NAME for system in best)
        raise UserError(f"The name {entry.name} fits {systems} equally well. {USE_FOLDERS}")
    return [reading for reading in ways if reading.sender.system in best]


def _require_one_person_each(files: Mapping[Sender, list[Reading]]) -> None:
    for sender, readings in files.items():
        entries = [reading.upload.entry for reading in readings]
        if sender.system == "folder" and _holds_several_people(entries):
            raise UserError(
                f"The folder {sender.id} holds an LMS's files from several students, who would "
                f"be graded as one. {USE_FOLDERS}"
            )
        # Names of an unknown format, such as lab_3_481001_a.ipynb, can all read as Canvas user 3.
        notebooks = {r.upload.serial for r in readings if r.upload.entry.name.endswith(".ipynb")}
        most = 1 if readings[0].fit == Fit.LOOSE else 2
        if len(files) == 1 and len(notebooks) > most:
            raise UserError(
                f"If these are {SYSTEMS[sender.system].NAME}'s names, all {len(notebooks)} "
                f"notebooks are from user {sender.id}. They may be from different students. "
                + USE_FOLDERS
            )
