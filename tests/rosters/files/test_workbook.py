import io
import zipfile

import openpyxl
import pytest

from rosters.files import ReadError, read_people


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def with_parts(**parts):
    """A workbook with one sheet, some of whose parts are replaced or added."""
    paths = {"sheet": "xl/worksheets/sheet1.xml", "strings": "xl/sharedStrings.xml"}
    with zipfile.ZipFile(io.BytesIO(workbook())) as original:
        files = {name: original.read(name) for name in original.namelist()}
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as changed:
        for name, content in (files | {paths[part]: xml for part, xml in parts.items()}).items():
            changed.writestr(name, content)
    return output.getvalue()


def sheet_xml(rows):
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def test_the_sheet_with_a_header_is_read_with_its_own_line_numbers():
    rows = [[], [None, "Club"], [None, "Rating", "Name"], [None, 1.125, "Ann"], [], [None, 950, 47], [None, None, "Cy"]]
    result = read_people(workbook([["Read me first"]], rows))
    assert [(person.name, person.rating, person.line) for person in result.people] == [
        ("Ann", 1.125, 4),
        ("47", 950, 6),
        ("Cy", None, 7),
    ]
    assert [note.line for note in result.notes] == [None, 2]


def test_a_single_column_is_read_like_typed_lines():
    assert [person.rating for person in read_people(workbook([["Ann, 7"], ["Bo"]])).people] == [7, None]


def test_a_failed_formula_is_no_missing_rating():
    (note,) = read_people(workbook([["Name", "Rating"], ["Ann", "#DIV/0!"]])).notes
    assert "Line 2: “#DIV/0!” is not a rating" in str(note)


@pytest.mark.parametrize(
    "parts",
    [
        {"sheet": sheet_xml(" " * 21_000_000)},
        {"sheet": sheet_xml('<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>')},
        {"sheet": sheet_xml('<row><c><v>1</v></c></row><row r="999999999"><c><v>1</v></c></row>')},
        {"sheet": sheet_xml('<row><c r="A1"><v>1</v></c><c r="XFD1048576" t="str"><v> </v></c></row>')},
        {
            "sheet": sheet_xml('<row><c t="s"><v>0</v></c></row>' * 5000),
            "strings": f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>",
        },
        {"sheet": sheet_xml(f"<row>{'<c/>' * 3_000_000}</row>")},
        {"sheet": sheet_xml(f"<row>{'<c/>' * 20_000}</row>")},
        {"sheet": sheet_xml(f"<row>{'<c/>' * 10_000}</row>" * 200)},
        {"sheet": sheet_xml('<row><c r="A1"><v>1</v></c><c r="ALL1900"><v>1</v></c></row>')},
        {"sheet": sheet_xml("<a>" * 1000 + "</a>" * 1000)},
        {"sheet": '<!DOCTYPE w [<!ENTITY a "aaaa">]>' + sheet_xml("&a;")},
    ],
    ids=[
        *("packed", "far corner", "far row", "far blank", "repeated string", "millions of cells", "wide row"),
        *("many wide rows", "sparse", "deep", "entities"),
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(parts):
    with pytest.raises(ReadError, match="too large once unpacked"):
        read_people(with_parts(**parts))


def test_formatting_and_declared_sizes_beyond_the_list_cost_nothing():
    rows = '<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="1048576"><c r="XFD1048576" s="0"/></row>'
    content = with_parts(
        sheet=f'<worksheet><dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData></worksheet>',
        strings='<sst uniqueCount="99999999999"><si><t>Ann</t></si></sst>',
    )
    assert [person.name for person in read_people(content).people] == ["Ann"]


def test_a_damaged_workbook_gives_a_list_or_a_read_error():
    content = workbook([["Ann", 7]])
    outcomes = set()
    for place in range(4, len(content), 23):
        try:
            outcomes.add(read_people(content[:place] + b"\xff" + content[place + 1 :]).people[0].name)
        except ReadError:
            outcomes.add("refused")
    assert outcomes == {"Ann", "refused"}
