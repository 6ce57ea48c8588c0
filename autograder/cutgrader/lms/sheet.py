"""An LMS's CSV file, as downloaded or as Excel saved it again, to be changed in one column only."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import UserError
from ..submissions.identity import safe_id

LARGEST = 50 * 2**20
Rows = list[list[str]]


class StudentRow(NamedTuple):
    """One student's row. `aliases` are other ids by which a folder of work may know them."""

    row: list[str]
    id: str
    name: str
    aliases: tuple[str, ...]
    maximum: str


@dataclass
class Sheet:
    path: Path
    rows: Rows
    header_row: int
    delimiter: str
    newline: str
    encoding: str

    @classmethod
    def read(cls, path: Path, find_header: Callable[[Rows], int | None], expected: str) -> "Sheet":
        """The separator is the one under which the file has the expected header."""
        if path.stat().st_size > LARGEST:
            raise UserError(f"{path} is larger than {LARGEST // 2**20} MB.")
        data = path.read_bytes()
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UserError(
                f'{path} is not UTF-8 text. In Excel, save it as "CSV UTF-8".'
            ) from None
        csv.field_size_limit(LARGEST)
        for delimiter in ",;\t":
            try:
                rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            except csv.Error as error:
                raise UserError(f"{path} is not a CSV file: {error}") from None
            if (header_row := find_header(rows)) is not None:
                encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
                return cls(
                    path, rows, header_row, delimiter, "\r\n" if "\r\n" in text else "\n", encoding
                )
        raise UserError(f"{path} is not {expected}.")

    @property
    def header(self) -> list[str]:
        return [title.strip() for title in self.rows[self.header_row]]

    @property
    def body(self) -> Rows:
        return [row for row in self.rows[self.header_row + 1 :] if "".join(row).strip()]

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        return text.getvalue().encode(self.encoding)

    def number(self, text: str) -> float:
        """A maximum grade, with a decimal point or a decimal comma."""
        digits = "".join(text.split())
        if re.fullmatch(r"\d([.,]\d+)?E\+\d\d", digits):
            return float(digits.replace(",", "."))
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
            raise UserError(f"{self.path}: the maximum {text} can be read two ways. Give --out-of.")
        if not (match := re.fullmatch(r"(\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,](\d+))?", digits)):
            raise UserError(f"{self.path}: the maximum {text!r} is not a number. Give --out-of.")
        return float(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}")

    def format_score(self, score: float, like: str) -> str:
        """The score with the decimal mark of the file's own numbers."""
        marks = re.findall("[.,]", like)
        comma = marks[-1] == "," if marks else self.delimiter == ";"
        return f"{score:.2f}".replace(".", "," if comma else ".")


def name_for_file(name: str) -> str:
    """Canvas and Moodle split a file's name at underscores, and take its first number as the id."""
    return safe_id(re.sub(r"[_\d]", " ", name).strip() or "student")


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""
