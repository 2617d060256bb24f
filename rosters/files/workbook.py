"""The sheets of an .xlsx workbook as rows of text."""

import io
import re
import zipfile
import zlib
from collections import Counter
from xml.etree import ElementTree

from rosters.files.cells import format_number
from rosters.files.problems import ReadError

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_UNPACKING_RATIO = 6
MAX_SHEETS = 10
MAX_PARTS = 1000
CELL_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
TOO_LARGE = "The workbook is too large once unpacked. Copy the list into a new workbook, or save it as CSV."
UNREADABLE = "This is not a readable .xlsx workbook. Save it again as .xlsx or CSV."
DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, LookupError, RuntimeError, ValueError)


def read_sheets(content: bytes, max_bytes: int) -> dict[str, list[list[str]]]:
    """The visible sheets by name, each from its first row so that line numbers are the spreadsheet's."""
    import python_calamine as calamine  # Slow to load, and text does without it.

    def as_text(cell: object) -> str:
        if isinstance(cell, calamine.CellError):
            return cell.value
        return format_number(cell) if isinstance(cell, float) else str(cell)

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(_vetted_copy(content, max_bytes))
        sheets = [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in workbook.sheets_metadata[:MAX_SHEETS]
            if sheet.visible == calamine.SheetVisibleEnum.Visible and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        if sum(row * column for row, column in filter(None, (sheet.end for sheet in sheets))) > max_bytes:
            raise ReadError.because(TOO_LARGE)  # Several sheets can share one part.
        return {
            sheet.name: [list(map(as_text, row)) for row in sheet.to_python(False, preserve_errors=True)]
            for sheet in sheets
            if sheet.height
        }
    except ReadError:
        raise
    except (calamine.CalamineError, *DAMAGE):
        raise ReadError.because(UNREADABLE) from None


def _vetted_copy(content: bytes, max_bytes: int) -> io.BytesIO:
    """Calamine allocates whatever a file asks for, so it sees only parts that were measured first."""
    max_unpacked = MAX_UNPACKING_RATIO * max_bytes
    footprint = _Footprint()
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as original, zipfile.ZipFile(copy, "w") as vetted:
        parts = {part.filename: part for part in original.infolist() if part.filename.endswith((".xml", ".rels"))}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > max_unpacked:
            raise ReadError.because(TOO_LARGE)
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ReadError.because(UNREADABLE)
            with original.open(part) as stream:
                xml = stream.read(part.file_size)
            footprint.add(xml)
            vetted.writestr(name, xml)
    if footprint.cells > max_bytes or footprint.shared_characters() > max_unpacked:
        raise ReadError.because(TOO_LARGE)
    copy.seek(0)
    return copy


class _Footprint:
    """What a workbook takes in memory: each sheet is a full grid, and each use of a shared string is a copy."""

    def __init__(self) -> None:
        self.cells = 0
        self.string_lengths: list[int] = []
        self.string_uses: Counter[int] = Counter()

    def add(self, xml: bytes) -> None:
        row = column = height = width = 0
        for _, element in ElementTree.iterparse(io.BytesIO(xml)):
            match element.tag.rpartition("}")[2]:
                case "c":
                    cell_row, column = _position(element.get("r")) or (0, column + 1)
                    if len(element):  # An empty cell is only formatting.
                        height, width = max(height, cell_row), max(width, column)
                        if element.get("t") == "s":
                            self.string_uses[int(element.findtext("{*}v") or 0)] += 1
                case "row":
                    row, column = int(element.get("r", row + 1)), 0
                    if any(map(len, element)):
                        height = max(height, row)
                    element.clear()
                case "si":
                    self.string_lengths.append(sum(map(len, element.itertext())))
                    element.clear()
        self.cells += height * width

    def shared_characters(self) -> int:
        return sum(self.string_lengths[index] * uses for index, uses in self.string_uses.items())


def _position(reference: str | None) -> tuple[int, int] | None:
    """The row and column of a reference such as "B7". A cell without one follows its neighbour."""
    if reference is None:
        return None
    match = CELL_REFERENCE.fullmatch(reference)
    if match is None:
        raise ReadError.because(UNREADABLE)
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column
