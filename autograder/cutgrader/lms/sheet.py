"""An LMS's CSV file, as downloaded or as Excel saved it again, to be changed in one column only."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..errors import UserError
from ..submissions.identity import name_key, safe_id

LARGEST = 50 * 2**20
Rows = list[list[str]]


@dataclass
class StudentRow:
    """One student's row. `aliases` are other ids by which a folder of work may know them."""

    row: list[str]
    id: str
    name: str
    aliases: tuple[str, ...]
    maximum: str

    @cached_property
    def alias_keys(self) -> set[str]:
        return set(map(name_key, self.aliases)) - {""}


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

    def find(self, *titles: str) -> int | None:
        """The first column that has one of these headings."""
        wanted = {title.casefold() for title in titles}
        return next((i for i, title in enumerate(self.header) if title.casefold() in wanted), None)

    def to_bytes(self) -> bytes:
        """A title above the header is left out, because the LMS would take it for the header."""
        empty = [row for row in self.rows[: self.header_row] if not "".join(row).strip()]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline)
        writer.writerows([*empty, *self.rows[self.header_row :]])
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

    def whole_number(self, text: str) -> str:
        """An id, which Excel may have saved as 101.00."""
        return re.sub(r"[.,]0+$", "", text)

    def format_score(self, score: float, like: str) -> str:
        """The score with the decimal mark of the file's own numbers."""
        marks = re.findall("[.,]", like)
        usual = "," if self.delimiter == ";" or self._has_decimal_commas else "."
        return f"{score:.2f}".replace(".", marks[-1] if marks else usual)

    @cached_property
    def _has_decimal_commas(self) -> bool:
        return any(re.fullmatch(r"\d+,\d\d?", text) for row in self.body for text in row)


class GradeSheet(NamedTuple):
    """A sheet, the column for one lesson's grades, and the rows that are students."""

    sheet: Sheet
    column: int
    students: list[StudentRow]

    @property
    def heading(self) -> str:
        return self.sheet.header[self.column]

    def present(self, student: StudentRow) -> str:
        return cell(student.row, self.column)

    def fill_in(self, student: StudentRow, share: float, out_of: float | None) -> None:
        """Give the student this share of `out_of`, or else of the sheet's own maximum."""
        maximum = out_of or self.sheet.number(student.maximum)
        if not maximum:
            raise UserError(f"{self.sheet.path} gives this assignment 0 points. Give --out-of.")
        student.row.extend([""] * (self.column + 1 - len(student.row)))
        student.row[self.column] = self.sheet.format_score(maximum * share, student.maximum)


def name_for_file(name: str) -> str:
    """Canvas and Moodle split a file's name at underscores, and take its first number as the id."""
    return safe_id(re.sub(r"[_\d]", " ", name).strip() or "student")


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""
