import pytest

from rosters.files import read_people, read_results
from rosters.files.markdown import with_tabs
from tests.rosters.files.test_people import read
from tests.rosters.files.test_typed_lists import RATED, noted_lines


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("| Name | Rating |\n|---|--:|\n| Mary Ann | 7,5 |\n| **Bo** | `6` |\n| Cy | |", []),
        ("Rating | **Name**\r\n:-: | ---\r\n7.5 | Mary Ann\r\n6 | Bo\r\n- | Cy", []),
        ("```md\n| # | Name | Skill |\n|-|-|-|\n|1|Mary Ann|7.5|\n|2|Bo|6|\n|3|Cy||\n```", []),
        ("## Tuesday\n\n| Name | Rating |\n|-|-|\n| Mary Ann | 7.5 |\n\nBo, 6\nCy", [1]),
        ("|Name|Rating|\n|-|-|\n|Mary Ann|7.5|\n\n|Name|Rating|\n|-|-|\n|Bo|6|\n|Cy||", []),
        ("| Who | Stars |\n|-|-|\n| Mary Ann | 7.5 |\n| Bo | 6 |\n| Cy | |", [1]),
        ("| Name | Rating |\n| Mary Ann | 7.5 |\n| Bo | 6 |\n| Cy | |", []),
        ("| Mary Ann | 7.5 |\n| Bo | 6 |\n| Cy | |", []),
        ("| | |\n|-|-|\n| Mary Ann | 7.5 |\n| Bo | 6 |\n| Cy | |", []),
    ],
)
def test_a_markdown_table_is_read_as_a_table(text, notes):
    assert read(text) == RATED
    assert noted_lines(text) == notes


def test_a_cell_keeps_its_commas_and_escaped_pipes():
    assert read("|Name|Rating|\n|-|-|\n|Smith, John|3|\n|TSM \\| Bo|4|") == [("Smith, John", 3), ("TSM | Bo", 4)]


def test_a_row_is_taken_apart_only_once():
    lines = ["a|b", "-|-", "a\\|b", "-\\|-", "c\\\\|d"]
    assert with_tabs(lines) == (["a\tb", "", "a|b", "-|-", "c\\|d"], {1})


def test_pipes_with_no_row_of_dashes_belong_to_the_names():
    assert read("TSM | Ann\n-----\nTSM | Bo") == [("TSM | Ann", None), ("TSM | Bo", None)]


def test_one_name_between_pipes_is_no_table():
    assert read("Ann\n|x|Bo|\nCy") == [("Ann", None), ("|x|Bo|", None), ("Cy", None)]


def test_a_fault_in_a_table_names_its_line():
    assert "Line 4: “seven” is not a rating" in str(*read_people("|Name|Rating|\n|-|-|\n|Ann|7|\n|Bo|seven|").notes)


def test_results_can_be_a_markdown_table():
    table = "| game | team | player | won |\n|-|-|-|-|\n| 1 | A | Ann | 0 |\n| 1 | B | Bo | 1 |"
    assert read_results(table) == read_results("game,team,player,won\n1,A,Ann,0\n1,B,Bo,1")
