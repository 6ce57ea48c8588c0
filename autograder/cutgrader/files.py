"""Writes files and zips."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from .errors import UserError


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file in one step, so that a killed run leaves either the old file or the new one.

    A link is replaced, not followed. A file that already holds `data` is left alone.
    """
    if not path.is_symlink() and path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    partial.unlink(missing_ok=True)
    partial.touch(mode, exist_ok=False)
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
