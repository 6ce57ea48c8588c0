"""Looks through folders and archives for notebooks, within limits. Nothing is unpacked to disk."""

import gzip
import io
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from ..grading.cells import TEXT_FORMATS, looks_like_json

MB = 2**20
LARGEST_NOTEBOOK = 100 * MB
LARGEST_ARCHIVE = 500 * MB  # also the most that is read out of one, at all depths together
MOST_OTHER_BYTES = 200 * MB  # read out of one upload for files that are not notebooks
MOST_MEMBERS = 100_000
MOST_NOTEBOOKS = 200
DEEPEST = 3

NOT_A_NOTEBOOK = "is not a notebook"
LINK = "is a link, not a file"
TOOLS = "is a folder of tools"
TOOL_FOLDERS = {".venv", "venv", "site-packages", ".git", "__pycache__", "node_modules"}
TOOL_FOLDERS |= {".uv", ".virtual_documents", ".idea", ".vscode"}
ARCHIVES = (".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", ".bz2")
DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".pages", ".whl", ".npz")  # zips, but not of work
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, tarfile.TarError,
          zlib.error, lzma.LZMAError)  # fmt: skip


class Entry(NamedTuple):
    """A file that has not been read. With a `refusal`, it never will be."""

    name: str
    size: int
    open: Callable[[], IO[bytes] | Any]
    time: str = ""
    refusal: str = ""

    @property
    def is_readable(self) -> bool:
        return not self.refusal and self.size <= LARGEST_ARCHIVE

    def read(self) -> bytes:
        with self.open() as stream:
            return bytes(stream.read(self.size))


class SentFile(NamedTuple):
    """A file, taken out of any archive. With a `reason`, it cannot be a notebook."""

    name: str
    data: bytes | None = None  # None if it could not be read
    time: str = ""
    reason: str = ""


def is_litter(name: str) -> bool:
    """What an operating system, or a killed run, leaves in a folder."""
    last = name.rpartition("/")[2]
    litter = last in (".DS_Store", "Thumbs.db", "desktop.ini") or last.startswith("._")
    return litter or "__MACOSX/" in name or bool(re.fullmatch(r"\..*\.part", last))


def folder_entries(root: Path, prefix: str = "") -> Iterator[Entry]:
    for path in sorted(root.iterdir()):
        name, status = prefix + clean(path.name), path.lstat()
        if stat.S_ISDIR(status.st_mode) and path.name not in TOOL_FOLDERS and name.count("/") < 50:
            yield from folder_entries(path, f"{name}/")
        else:
            time = datetime.fromtimestamp(status.st_mtime).isoformat()
            yield Entry(
                name,
                status.st_size,
                partial(path.open, "rb"),
                time,
                _refusal_for_mode(status.st_mode),
            )


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = clean(_zip_name(member)).replace("\\", "/").removeprefix("./")
        if not name.endswith("/"):
            refusal = _refusal_for_path(name) or _refusal_for_mode(member.external_attr >> 16)
            if member.flag_bits & 1:
                refusal = "is protected by a password"
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                refusal = "is compressed by an unusual method"
            time = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*member.date_time)
            yield Entry(name, member.file_size, partial(archive.open, member), time, refusal)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without setting its flag, and Python then reads code page 437."""
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:
            return member.filename.encode("cp437").decode()
    return member.filename


def _tar_entries(archive: tarfile.TarFile) -> Iterator[Entry]:
    for member in archive:
        if not member.isdir():
            name = clean(member.name)
            refusal = _refusal_for_path(name) or ("" if member.isfile() else LINK)
            yield Entry(name, member.size, partial(archive.extractfile, member), refusal=refusal)


def clean(name: str) -> str:
    """A name that is safe to print: no control characters, and no undecodable bytes."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d\xa0\u3000" else "?" for c in name)


def _refusal_for_mode(mode: int) -> str:
    if stat.S_IFMT(mode) in (0, stat.S_IFREG):
        return ""
    return TOOLS if stat.S_ISDIR(mode) else LINK


def _refusal_for_path(name: str) -> str:
    leaves = ".." in name.split("/") or re.match("/|[A-Za-z]:/", name)
    return "has a path that leaves the archive" if leaves else ""


class OverLimit(Exception):
    """An archive holds too much. The message completes the sentence "It ..."."""


def unwrap(entry: Entry) -> list[SentFile]:
    """The files in an upload, however they are wrapped. Litter is left out."""
    allowance = {"bytes": LARGEST_ARCHIVE, "members": MOST_MEMBERS, "notebooks": MOST_NOTEBOOKS}
    allowance["other bytes"] = MOST_OTHER_BYTES

    def spend(kind: str, amount: int) -> None:
        allowance[kind] -= amount
        if allowance[kind] < 0:
            raise OverLimit(
                f"holds more than {LARGEST_ARCHIVE // MB} MB, {MOST_MEMBERS:,} files or "
                f"{MOST_NOTEBOOKS} notebooks"
            )

    def visit(entry: Entry, depth: int) -> Iterator[SentFile]:
        spend("members", 1)
        try:
            yield from look(entry, depth)
        except DAMAGE as error:
            yield SentFile(entry.name, reason=f"is damaged or cut short ({clean(str(error))[:80]})")

    def look(entry: Entry, depth: int) -> Iterator[SentFile]:
        name = entry.name
        if tools := [part for part in name.split("/")[:-1] if part in TOOL_FOLDERS]:
            yield SentFile(name.partition(tools[0])[0] + tools[0], reason=TOOLS)
        elif is_litter(name):
            pass
        elif entry.refusal:
            yield SentFile(name, reason=entry.refusal)
        elif not (kind := _kind(entry)):
            packed = name.lower().endswith(ARCHIVES)
            reason = "is not a zip or tar file" if packed else NOT_A_NOTEBOOK
            if entry.size > allowance["other bytes"]:  # no error: it must not cost the notebook
                yield SentFile(name, reason=f"{reason}, and is too large to show")
            else:
                spend("other bytes", entry.size)
                yield SentFile(name, entry.read(), entry.time, reason)
        elif entry.size > (limit := LARGEST_NOTEBOOK if kind == "text" else LARGEST_ARCHIVE):
            yield SentFile(name, reason=f"is larger than {limit // MB} MB")
        elif kind == "text":
            spend("bytes", entry.size)
            if not name.lower().endswith(TEXT_FORMATS):
                spend("notebooks", 1)
            yield SentFile(name, entry.read(), entry.time)
        elif depth >= DEEPEST:
            yield SentFile(name, reason=f"is inside {DEEPEST} other archives")
        else:
            if depth > 0:
                spend("bytes", entry.size)
            for member in _members(kind, entry):
                yield from visit(member._replace(name=f"{name}/{member.name}"), depth + 1)

    try:
        return list(dict.fromkeys(visit(entry, 0)))
    except OverLimit as error:
        return [SentFile(entry.name, reason=str(error))]


def _kind(entry: Entry) -> str:
    """ "zip", "gzip", "tar", "text" for what may be a notebook, or "" for anything else."""
    with entry.open() as stream:
        head = stream.read(512)
    suffix = PurePosixPath(entry.name).suffix.lower()
    if head.startswith(b"PK\x03\x04"):
        return "" if suffix in DOCUMENTS else "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if head[257:262] == b"ustar":
        return "tar"
    return "text" if looks_like_json(head) or suffix in (".ipynb", *TEXT_FORMATS) else ""


def _members(kind: str, entry: Entry) -> Iterator[Entry]:
    data = entry.read()
    if kind == "zip":
        if data.count(b"PK\x01\x02") > MOST_MEMBERS:  # counted before any is parsed
            raise OverLimit(f"holds more than {MOST_MEMBERS:,} files")
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            yield from zip_entries(zipped)
    elif kind == "tar":
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tarred:
            yield from _tar_entries(tarred)
    else:
        size = int.from_bytes(data[-4:], "little")  # as the file declares; no more is read
        inner = PurePosixPath(entry.name).stem
        yield Entry(inner, size, lambda: gzip.GzipFile(fileobj=io.BytesIO(data)), entry.time)
