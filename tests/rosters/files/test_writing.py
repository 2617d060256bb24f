import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from rosters.files import read_people, write_csv, write_people
from rosters.files.cells import clean, unguard
from rosters.files.writing import BYTE_ORDER_MARK

ROWS = st.lists(st.lists(st.text('a =;,"\r\n', max_size=4), min_size=1, max_size=3), max_size=3)


@given(ROWS)
def test_cells_come_back_and_none_is_a_formula(rows):
    written = list(csv.reader(io.StringIO(write_csv(rows).removeprefix(BYTE_ORDER_MARK))))
    assert [list(map(unguard, row)) for row in written] == [list(map(clean, row)) for row in rows]
    assert not any(cell.startswith("=") for row in written for cell in row)


def test_a_semicolon_cannot_start_a_formula():
    assert write_csv([["a;=b", 1], ["c", 1.0]]) == f'{BYTE_ORDER_MARK}"a;=b","1"\r\nc,1\r\n'


def test_the_paste_box_keeps_reserves_and_attributes():
    listed = read_people("1. Ann\nSubs:\n1. Bo, 4\nOut: Cy").everyone
    assert write_people(listed) == "Ann\n\nReserves:\nBo, 4\n\nOut:\nCy"
    table = read_people("Name,Team,RSVP\nAnn,Owls,yes\nBo,Larks,no").everyone
    assert read_people(write_people(table)).everyone == table
