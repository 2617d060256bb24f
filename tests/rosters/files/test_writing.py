import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from rosters.files import csv_field, csv_lines, write_csv
from rosters.files.cells import clean, guard
from rosters.files.writing import BYTE_ORDER_MARK

CELLS = st.lists(st.text('a =;,"\r\n', max_size=4), min_size=1, max_size=3)


@given(CELLS, CELLS, CELLS)
def test_both_ways_of_writing_agree_with_the_csv_module(before, varying, after):
    rows, expected = [[*before, cell, *after] for cell in varying], io.StringIO()
    for row in rows:
        quoting = csv.QUOTE_ALL if ";" in "".join(row) else csv.QUOTE_MINIMAL
        csv.writer(expected, quoting=quoting).writerow(guard(clean(cell)) for cell in row)
    assert write_csv(rows) == BYTE_ORDER_MARK + expected.getvalue()
    assert csv_lines(*([*map(csv_field, cells)] for cells in (before, varying, after))) == expected.getvalue()
