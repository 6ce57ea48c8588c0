"""Writes files and zips."""

import io
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from .errors import UserError

LONGEST_WINDOWS_PATH = 259  # by default. Past it, Windows says only that it cannot find the file.
PATH_TOO_LONG = "The path {} is too long for Windows. Move the whole folder to a shorter path."


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file in one step, so that a killed run leaves either the old file or the new one.

    A link is replaced, not followed. A file that already holds `data` is left alone.
    """
    if not path.is_symlink() and path.is_file() and path.read_bytes() == data:
        return
    partial = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode, exist_ok=False)
    except OSError:
        if sys.platform == "win32" and len(str(partial.absolute())) > LONGEST_WINDOWS_PATH:
            raise UserError(PATH_TOO_LONG.format(path)) from None
        raise
    partial.write_bytes(data)
    try:
        partial.replace(path)
    except PermissionError:
        partial.unlink()
        raise UserError(f"{path} cannot be replaced. If it is open in Excel, close it.") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of the files. The same files always give the same bytes. Scripts are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would be ignored
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
