"""Lists with no header, as they come from chats, notes and spreadsheets."""

import pytest

from rosters.files import read_people
from tests.rosters.files.test_people import read, refusal

RATED = [("Mary Ann", 7.5), ("Bo", 6), ("Cy", None)]
UNRATED = [("Ann", None), ("Bo", None), ("Cy", None)]


def noted_lines(text):
    return [note.line for note in read_people(text).notes]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Mary Ann 7.5\nBo 6\nCy", [1]),
        ("Mary Ann 7,5\nBo    6\nCy", [1]),
        ("Mary Ann (7,5)\nBo [6]\nCy", [1]),
        ("1. Mary Ann - 7.5 ✅\n2. Bo: 6\n3. Cy", [1]),
        ("Name Rating\nMary Ann 7.5\nBo 6\nCy", [1, 2]),
        ("Name|Rating\nMary Ann|7.5\nBo|6\nCy", [1, 2]),
        ("Mary Ann, 7,5, Bo, 6, Cy", [1]),
        ("Mary Ann, 7.5; Bo, 6; Cy", [1]),
        ("Mary Ann 7.5, Bo 6 and Cy", [1, 1]),
        ("1001\tMary Ann\t7.5\n1007\tBo\t6\n1003\tCy", [1]),
        ("7.5\tMary Ann\n6\tBo\nCy", [1]),
        ("Class 7B\t\nMary Ann\t7.5\nBo\t6\nCy\t", [1]),
        ("Mary Ann, 7.5\nBo, 6\nCy\nTotal, 13.5\nAverage, 6.75", [4, 5]),
        ("\x1b[1;32mMary Ann\x1b[0m, 7.5\nBo, \x1b[31m6\x1b[0m\nCy", []),
        ("Mary Ann\uff0c\uff17\uff0e\uff15\nBo\u3001\uff16\nCy", []),
    ],
)
def test_ratings_are_found_and_each_guess_is_noted(text, notes):
    assert read(text) == RATED
    assert noted_lines(text) == notes


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("⚽ Thursday 7pm ⚽\n\n1. Ann\n2. Bo\n3.\n\n*Guests:*\n1. Cy", [1, 7]),
        ("*Footy Thursday, 7pm*\nPitch 3, £5 each\n1. Ann\n2. Bo\n3. Cy", [1, 2]),
        ("Footy\n1 Ann\n2-Bo\n3 Cy", [1]),
        ("✅ Ann\n👉Bo\n🔟 Cy", []),
        ("Girls:\nAnn\n-----\nBoys:\nBo\nCy", [1, 4]),
        ("1. Ann\n2. Bo\nCy", [3]),
        ("Year 4\n\nAnn\nBo\nCy", [1]),
        ("Ann\n\nBo\nCy", []),
        ("## Tuesday football\n- [x] Ann\n- [ ] Bo\n* [X] Cy", [1]),
        ("Ann, Bo, and Cy", [1]),
        ("Ann\tBo\tCy", [1]),
        ("14\tAnn\n15\tBo\n16\tCy", [None]),
        ("Ann\tann@example.org\nBo\tbo@example.org\nCy", [1]),
        ("Grade\tPupil name\n7\tAnn\n6\tBo\n5\tCy", [1]),
        ("No.\tName\n1\tAnn\n2\tBo\n3\tCy", []),
    ],
)
def test_what_surrounds_the_names_is_left_out(text, notes):
    assert read(text) == UNRATED
    assert noted_lines(text) == notes


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2", "Player 3"],
        ["Boy 1", "Boy 2", "Girl 1", "Girl 2"],
        ["Sam", "Sam 2", "Emma", "Emma (2)", "Emma (3)"],
        ["50 Cent", "21 Savage"],
        ["Team A", "Team B"],
    ],
)
def test_a_number_can_be_part_of_a_name(names):
    assert read("\n".join(names)) == [(name, None) for name in names]
    assert noted_lines("\n".join(names)) == []
    assert read("\n".join(f"{name},5" for name in names[:3])) == [(name, 5) for name in names[:3]]


def test_quotes_keep_a_number_in_a_name():
    assert read('"Agent 47"\n"Blink 182"') == [("Agent 47", None), ("Blink 182", None)]


def test_every_stray_rating_among_names_is_pointed_out():
    assert noted_lines("Ann, 7\nBo 6\nCy, 5\nDi (4)\nEd") == [2, 4]


def test_tags_follow_a_rating_without_commas():
    assert read_people("Ann 7 #keeper\nBo 6").people[0].tags == ("keeper",)


def test_a_name_repeated_on_one_line_is_refused():
    assert refusal("Emma, Bo, Emma").has_repeated_names


def test_a_line_that_may_be_a_title_is_kept_with_a_note():
    text = "Autumn term\t\nAnn\t7\nBo\t6"
    assert read(text) == [("Autumn term", None), ("Ann", 7), ("Bo", 6)]
    assert noted_lines(text) == [1]


@pytest.mark.parametrize(("gap", "notes"), [("\n\n", [1]), ("\n=====\n", [1]), ("\n", [])])
def test_above_unrated_names_only_a_gap_casts_doubt_on_the_first_line(gap, notes):
    text = f"Tuesday football{gap}Ann\nBo\nCy"
    assert read(text) == [("Tuesday football", None), *UNRATED]
    assert noted_lines(text) == notes
