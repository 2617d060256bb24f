"""The sheets of an .xlsx workbook as rows of text."""

import io
import re
import zipfile
import zlib
from collections import Counter
from xml.parsers import expat

from rosters.files.cells import format_number
from rosters.files.problems import ReadError

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_UNPACKING_RATIO = 6
# A real sheet packs to about a tenth. One that packs far better than that is the same few bytes over and over.
MAX_PACKING, ALWAYS_UNPACKED = 100, 500_000
# A sheet is held as a full grid, which may be this much larger than the cells that hold something.
MAX_GRID_PER_CELL, ALWAYS_HELD = 10, 250_000
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
MAX_DEPTH = 40
CHUNK = 200_000  # longer than any cell
MAX_SHEETS = 10
MAX_PARTS = 1000
CELL_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
TOO_LARGE = "The workbook is too large once unpacked. Copy the list into a new workbook, or save it as CSV."
UNREADABLE = "This is not a readable .xlsx workbook. Save it again as .xlsx or CSV."
DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError)


def read_sheets(content: bytes, max_bytes: int) -> dict[str, list[list[str]]]:
    """The visible sheets by name, each from its first row so that line numbers are the spreadsheet's."""
    import python_calamine as calamine  # Slow to load, and text does without it.

    def as_text(cell: object) -> str:
        if isinstance(cell, calamine.CellError):
            return cell.value
        return format_number(cell) if isinstance(cell, float) else str(cell)

    try:
        copy, room = _vetted_copy(content, max_bytes)
        workbook = calamine.CalamineWorkbook.from_filelike(copy)
        sheets = {}
        for about in workbook.sheets_metadata[:MAX_SHEETS]:
            if about.visible == calamine.SheetVisibleEnum.Visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.end:
                    room -= (sheet.end[0] + 1) * (sheet.end[1] + 1)  # Several sheets can share one part.
                    _require(room >= 0)
                    rows = sheet.to_python(False, preserve_errors=True)
                    sheets[about.name] = [
                        [cell if isinstance(cell, str) else as_text(cell) for cell in row] for row in rows
                    ]
        return sheets
    except ReadError:
        raise
    except (calamine.CalamineError, *DAMAGE):
        raise ReadError.because(UNREADABLE) from None


def _require(fits: bool) -> None:
    if not fits:
        raise ReadError.because(TOO_LARGE)


def _vetted_copy(content: bytes, max_bytes: int) -> tuple[io.BytesIO, int]:
    """Calamine allocates whatever a file asks for, so it sees only parts that were measured first.

    The number is that of the cells that its sheets span.
    """
    footprint = _Footprint(max_bytes)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as original, zipfile.ZipFile(copy, "w") as vetted:
        parts = {part.filename: part for part in original.infolist() if part.filename.endswith((".xml", ".rels"))}
        packed = min(len(content), sum(part.compress_size for part in parts.values()))
        max_unpacked = min(MAX_UNPACKING_RATIO * max_bytes, ALWAYS_UNPACKED + MAX_PACKING * packed)
        _require(len(parts) <= MAX_PARTS and sum(part.file_size for part in parts.values()) <= max_unpacked)
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ReadError.because(UNREADABLE)
            with original.open(part) as stream:
                xml = stream.read(part.file_size)
            footprint.add(xml)
            vetted.writestr(name, xml)
    _require(footprint.spanned <= min(max_bytes, ALWAYS_HELD + MAX_GRID_PER_CELL * footprint.filled))
    _require(footprint.shared_characters() <= MAX_UNPACKING_RATIO * max_bytes)
    copy.seek(0)
    return copy, footprint.spanned


class _Footprint:
    """What a workbook takes in memory: each sheet is a full grid, and each use of a shared string is a copy.

    The XML is streamed, and refused at the first element that no spreadsheet would write.
    """

    def __init__(self, max_elements: int) -> None:
        self.spanned = self.filled = 0
        self._elements_left = max_elements
        self._string_lengths: list[int] = []
        self._string_uses: Counter[int] = Counter()

    def add(self, xml: bytes) -> None:
        self._elements_left -= xml.count(b"<") - xml.count(b"</")
        _require(self._elements_left >= 0)
        self._open: list[str] = []
        self._row = self._cell_row = self._column = self._in_row = self._height = self._width = 0
        self._is_shared, self._index = False, ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = lambda *_: _require(False)  # Its entities could grow to any size.
        for start in range(0, len(xml), CHUNK):
            chunk = xml[start : start + CHUNK]
            _require(len(chunk) < CHUNK or b"<" in chunk)
            parser.Parse(chunk, start + CHUNK >= len(xml))
        self.spanned += self._height * self._width

    def shared_characters(self) -> int:
        return sum(self._string_lengths[index] * uses for index, uses in self._string_uses.items())

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if self._open and self._open[-1] == "c":  # A cell with nothing inside is only formatting.
            self.filled += 1
            self._height, self._width = max(self._height, self._cell_row), max(self._width, self._column)
        if tag == "c":
            self._cell_row, self._column = _position(attributes.get("r")) or (self._row, self._column + 1)
            self._is_shared = attributes.get("t") == "s"
            self._in_row += 1
        elif tag == "row":
            self._row, self._column, self._in_row = int(attributes.get("r", self._row + 1)), 0, 0
        elif tag == "si":
            self._string_lengths.append(0)
        self._open.append(tag)
        _require(self._in_row <= LAST_COLUMN and self._row <= LAST_ROW and len(self._open) <= MAX_DEPTH)

    def _text(self, text: str) -> None:
        if self._is_shared and self._open[-1] == "v":
            self._index += text
        elif "si" in self._open:
            self._string_lengths[-1] += len(text)

    def _end(self, tag: str) -> None:
        if self._open.pop() == "v" and self._is_shared:
            self._string_uses[int(self._index or 0)] += 1
            self._index = ""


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
