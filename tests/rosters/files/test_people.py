import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rosters.files import ENCODINGS, MAX_PEOPLE, Person, ReadError, read_people, write_csv, write_people
from rosters.files.cells import clean
from rosters.files.problems import MAX_MESSAGES

CLEAN = [("Mary Ann", 7.5), ("Zoë", 0), ("Cy", None)]


def read(source, **options):
    return [(person.name, person.rating) for person in read_people(source, **options).people]


def refusal(source, **options):
    with pytest.raises(ReadError) as caught:
        read_people(source, **options)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "Mary Ann,7.5\nZoë,0\nCy,",
        "Mary Ann, 7,5\rZoë, 0\rCy",
        "Mary Ann;7,5\r\nZoë;0\r\nCy;\r\n",
        "Mary Ann\t7.5\nZoë, 0\n\n  Cy  ",
        "sep=;\nMary Ann;7,5\nZoë;0\nCy",
        "\ufeffRATING\tName\r\n7,5\tMary Ann\r\n0\tZoë\r\n\tCy",
        'Class 5, autumn\n\n,,\nE-mail,Skill (1-10),Player name\nx,"7,5",Mary Ann\n,,\n"y\nz",0,Zoë\n,n/a,Cy',
        "Name, Rating, Tags\nMary Ann, 7,5\nZoë, 0\nCy",
        "Name\tRating\nMary Ann\t7.5\nZoë, 0\nCy",
        "Name\nMary Ann, 7.5\nZoë, 0\nCy",
        "Kid;Rating\nMary Ann;7,5\nZoë;0\nKid;Rating\nCy\nTotal;7,5",
        "First,Last,Level\nMary,Ann,7.5\nZoë,,0\nCy,,",
        "Thursday football\n1. Mary Ann, 7.5\n2) Zoë, 0\n3.Cy\n4.",
        "Who is in:\n- Mary Ann, 7.5\n• Zoë, 0\nCy",
        "1,Mary Ann,7.5\n2,Zoë,0\n3,Cy,",
        "```csv\nMary Ann,7.5\nZoë,0\nCy\n```",
        ",Rating\nMary Ann,7.5\nZoë,0\nCy,",
        "Players\nNo.,Kid,Rating\n1,Mary Ann,7.5\n2,Zoë,0\n3,Cy,",
        "7.5, Mary Ann\n0, Zoë\nCy",
        '# exported today\n"Mary\xa0Ann" , 7.5\nZoe\u0308\u200b,0\nC\x00y',
    ],
)
def test_every_way_to_write_a_list_gives_the_same_people(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "windows-1252"])
def test_usual_encodings_and_only_the_legacy_one_is_noted(encoding):
    content = "Mary Ann,7.5\nZoë,0\nCy".encode(encoding)
    assert read(content) == CLEAN
    assert len(read_people(content).notes) == (encoding == "windows-1252")


@pytest.mark.parametrize(("encoding", "name"), [("windows-1251", "Дарья"), ("cp949", "김민준"), ("cp932", "佐藤")])
def test_the_user_can_pick_a_code_page_and_unicode_still_wins(encoding, name):
    assert read(f"{name},7".encode(encoding), encoding=encoding) == [(name, 7)]
    assert read(f"{name},7".encode(), encoding=encoding) == [(name, 7)]


def test_every_offered_encoding_is_known():
    assert all(read(b"Ann,7", encoding=encoding) == [("Ann", 7)] for encoding in ENCODINGS)
    assert "not a known encoding" in str(refusal(b"Ann,7", encoding="klingon"))


def test_commas_in_a_class_list_belong_to_the_names():
    assert read("Smith, John\nLee, Na") == [("Smith, John", None), ("Lee, Na", None)]
    assert read("Smith, John, 7\nLee, Emma") == [("Smith, John", 7), ("Lee, Emma", None)]


def test_a_name_that_is_also_a_heading_is_still_a_person():
    assert read("Smith, Mark\nLee, Ann") == [("Smith, Mark", None), ("Lee, Ann", None)]
    assert len(read("Ann\nBo\nCy\nStudent\nDi")) == 5
    assert read("Player, 7") == [("Player", 7)]


def test_tags():
    typed = read_people("Dana, 7, #Keeper #left foot\nEd, #keeper\nFaker#KR1, 3 #new").people
    assert typed == (
        Person("Dana", 7, ("keeper", "left foot")),
        Person("Ed", None, ("keeper",)),
        Person("Faker#KR1", 3, ("new",)),
    )
    assert read_people('Name,Position,Group\nDana,"Keeper, Wing",A').people[0].tags == ("keeper", "wing", "a")


def test_league_columns_and_a_note_for_what_does_not_fit():
    result = read_people("Name,Riot IDs,Discord ID,Main role,Rank\nAnn,A#1; B b#2,42,adc,Gold 2\nBo,,1.2E+17,,3rd")
    assert result.people == (
        Person("Ann", riot_ids=("A#1", "B b#2"), discord_id="42", main_role="BOT", rank_points=1400),
        Person("Bo"),
    )
    assert [note.line for note in result.notes] == [3, 3]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Ann, 1,500\nBo, 900", 1, "1500 or 1.5000"),
        ("Ann;1.500", 1, "two ways"),
        ("Ann, 1.500\nBo, 900", 1, "two ways"),
        ("Ann,7,5", 1, "one rating or two columns"),
        ("Name,Rating\nAnn,7,5", 2, "more cells"),
        ("A" * 81, 1, "longer than 80"),
        ('Name,Notes\nAnn,"tall\nBo,short', 2, "never closed"),
        ('"Ann, 7\nBo', 1, "not closed"),
        ("Rating,Tags\n7,keeper", 1, "No column holds names"),
        (",\n" * 200_000 + "Ann", None, "lines"),
        ("Ann\nBo" + "," * 20_000 + "7", 2, "20,000 characters"),
        (" \n", None, "nobody"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "neither text"),
        ("é" * 1_100_000, None, "2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_line(text, line, words):
    (problem,) = refusal(text).problems
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Ann, seven", 1, "not a rating"),
        ("Ann, 7\nBo, good", 2, "not a rating"),
        ("Ann\n\nBo, NaN", 3, "not a rating"),
        ("Name,Rating\nAnn,inf", 2, "not a rating"),
        ("Ann, -1", 1, "negative"),
        ("Ann, 1e999", 1, "above the limit"),
        ("Ann, 7\nBo, absent", 2, "not a rating"),
        ("Ann, 7\nBo, B1", 2, "not a rating"),
        ("Name,Level\nAnn,4\nCy,5\nBo,absent", 4, "not a rating"),
    ],
)
def test_a_rating_that_cannot_be_read_is_a_note_on_its_row(text, line, words):
    found = read_people(text)
    (note,) = found.notes
    assert (note.line, found.people[-1].line, found.people[-1].rating) == (line, line, None)
    assert found.people[-1].name in ("Ann", "Bo")
    assert words in note.message


@pytest.mark.parametrize("text", ["Ann, 1,500", "Ann;1.500", "Ann,7,5", "Name,Rating\nAnn,7,5"])
def test_a_doubtful_rating_does_not_refuse_a_random_draw(text):
    found = read_people(text, ratings_matter=False)
    assert (found.people, len(found.notes)) == ((Person("Ann"),), 1)


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        (["1,500", "2,5"], [1.5, 2.5]),
        (["1,500", "2.5"], [1500, 2.5]),
        (["1.500", "1.200,5"], [1500, 1200.5]),
        (["1.125", "2"], [1.125, 2]),
        (["1 500", "1'200.5"], [1500, 1200.5]),
    ],
)
def test_the_rest_of_the_list_settles_a_doubtful_number(ratings, expected):
    assert read(f"Ann\t{ratings[0]}\nBo\t{ratings[1]}") == list(zip(["Ann", "Bo"], expected, strict=True))


@pytest.mark.parametrize(
    ("text", "line"),
    [("Club\nName,Rating\nAnn,7", 1), ("Ann,7,tall", 1), ("Ann,7\n,5", 2), ("Name,Age\nAnn,7", 1), ("Bo\nAnn - 7", 2)],
)
def test_nothing_is_passed_over_in_silence(text, line):
    assert [note.line for note in read_people(text).notes] == [line]


def test_a_repeated_name_is_refused_with_a_preview_or_kept_numbered():
    text = "\ufeffName\tRating\r\nEmma\t7\r\nEmma (2)\t1\r\nemma\t5"
    error = refusal(text)
    assert error.has_repeated_names
    assert [problem.line for problem in error.problems] == [4]
    assert len(error.people) == 3
    assert read(text, number_repeats=True) == [("Emma", 7), ("Emma (2)", 1), ("emma (3)", 5)]
    assert not refusal("Ann, 1,500").has_repeated_names


def test_limits():
    names = [f"Person {number}" for number in range(MAX_PEOPLE + 1)]
    assert len(read("\n".join(["Name", *names[1:]]))) == MAX_PEOPLE
    assert "5,000" in str(refusal("\n".join(names)))
    assert len(refusal("Ann, -1\n" * 500).problems) == MAX_MESSAGES + 1


FRAGMENTS = [*"\n\t,;\"'#=-.: 017e\0\ud800", "Ann", "Name", "Rating", "Total", "sep=", "1. ", ", ", "1,500", "김"]
AWKWARD_TEXT = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


@given(st.one_of(st.binary(), st.binary().map(b"PK\x03\x04".__add__), st.text(), AWKWARD_TEXT))
def test_any_input_gives_a_list_or_a_read_error(source):
    try:
        people = read_people(source).people
    except ReadError as error:
        people = error.people
    assert all(person.name and person.name == clean(person.name) for person in people)


PEOPLE = st.lists(
    st.builds(
        Person,
        name=st.one_of(AWKWARD_TEXT, st.text(max_size=20)).map(clean).filter(lambda name: 0 < len(name) <= 80),
        rating=st.one_of(st.none(), st.floats(0, 1e9), st.sampled_from([1.125, 950.0])),
        tags=st.sampled_from([(), ("keeper",), ("=a", "left foot")]),
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda person: person.name.casefold(),
).map(tuple)


@given(PEOPLE)
def test_exports_read_back_the_same_and_hold_no_formula(people):
    rows = [[person.name, person.rating, ", ".join(person.tags)] for person in people]
    export = write_csv([["Name", "Rating", "Tags"], *rows])
    assert read_people(export.encode()).people == people
    assert read_people(write_people(people)).people == people
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(export)) for cell in row)


def test_the_paste_box_gets_plain_lines():
    people = [Person("Dana", 7.0, ("keeper",)), Person("Smith, John")]
    assert write_people(people) == 'Dana, 7, #keeper\n"Smith, John"'
