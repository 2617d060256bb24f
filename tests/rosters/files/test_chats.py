"""Sign-up lists and typed lines as chats have them. The names are invented."""

import pytest

from rosters.files import Corrections, Person, read_people


def names(text, **options):
    found = read_people(text, **options)
    return tuple(" ".join(person.name for person in group) for group in (found.people, found.reserves, found.out))


@pytest.mark.parametrize(
    "text",
    [
        "⚽ *Thursday 5-a-side* ⚽\n📍 Mill Lane\n⏰ 7pm\n£5 each\n\n1. Ann ✅\n2. Bo (paid)\n3.\n\n"
        "Subs\n1. Cy\n2. Di\n\nOut:\nEd",
        "IN (2/10)\n1/ Ann\n2/ Bo\nWAITING LIST ⏳\n1/ Cy\n2/ Di\nOUT\nEd\n\nPlease pay before the game!",
        "Footy Tuesday\nPitch 3\nKick off 10.30\nAnn\nBo\nR1. Cy\nR2. Di\nEd injured",
        "GOLEIROS\n1- Ann\nJOGADORES\n1- Bo\nSUPLENTES\n1- Cy\n2- Di\nFORA\n1- Ed",
        "In: Ann, Bo\nReserves: Cy, Di\nOut: Ed",
        "Playing - Ann and Bo\nSubs - Cy & Di\nCan't make it: Ed",
        "✅ In\nAnn\nBo\n\n⏳ Waitlist\nCy\nDi\n\n❌ Out\nEd",
        "- Ann\n- Bo\n- Cy (reserve)\n- Di - sub\n- Ed ❌",
        "1) Ann\n2) Bo\n3) ~Ed~\nReserves (in order):\n1) Cy\n2) Di",
        "Ann\nBo\nReserves\nCy\nDi\nNot coming this week:\nEd",
        "Pelada de quinta\nHorário: 20h\nValor: R$ 15,00\nPix: 11 98765-4321\n01 - Ann\n"
        "02 - Bo\nLista de espera\n01 - Cy\n02 - Di\nFora:\nEd",
        "Fútbol jueves 21hs\nCancha 3\n1.- Ann\n2.- Bo\nSuplentes:\n1.- Cy\n2.- Di\nBajas:\n- Ed",
        "Foot jeudi 19h30\nPrix : 8 €\n1. Ann\n2. Bo\nListe d'attente :\n1. Cy\n2. Di\nAbsents :\nEd",
        "Kicken am Montag, 19 Uhr\nKosten 4,50 €\n1 Ann\n2 Bo\nWarteliste\n1 Cy\n2 Di\nAbsagen\nEd",
        "Calcetto ore 21:00\n1. Ann\n2. Bo\nRiserve\nCy\nDi\nAssenti\nEd",
        "Zaalvoetbal 20:00 uur\n1. Ann\n2. Bo\nWachtlijst:\nCy\nDi\nAfwezig:\nEd",
        "Orlik, środa 20:00, 15 zł\n1. Ann\n2. Bo\nRezerwa:\n1. Cy\n2. Di\nNieobecni:\nEd",
        "Halı saha 22:00\nÜcret: 150 TL\n1-Ann\n2-Bo\nYEDEKLER\n1-Cy\n2-Di\nGelemeyenler:\nEd",  # noqa: RUF001
        "목요일 풋살\n장소: 한강\n회비 10,000원\n1. Ann\n2. Bo\n대기자\n1. Cy\n2. Di\n불참\nEd",
        "【フットサル】\n参加費 500円\n① Ann\n② Bo\n【キャンセル待ち】\nCy\nDi\n【欠席】\nEd",
        "#接龙\n周四 19:00 足球\n1、Ann\n2、Bo\n替补\n1、Cy\n2、Di\n请假\nEd",
    ],
)
def test_who_plays_who_waits_and_who_is_out(text):
    assert names(text) == ("Ann Bo", "Cy Di", "Ed")


@pytest.mark.parametrize(
    "text",
    [
        "[12/03/2026, 18:02:11] Zed Orr: Friday football\n1. Ann\n2. Bo",
        "[18:02, 12/03/2026] Zed: 1. Ann\n[18:05, 12/03/2026] Bo: 1. Ann\n2. Bo\n"
        "[18:09, 12/03/2026] Zed: see you there",
        "3/12/26, 6:02\u202fPM - Zed: Who wants to play tomorrow?\n"
        "3/12/26, 6:03\u202fPM - Ann: I'm in\n3/12/26, 6:04\u202fPM - Bo: +1",
        "[12.03.26, 18:02:11] Zed: Ann\n[12.03.26, 18:02:15] Zed: Bo",
        "Zed Orr, [12.03.2026 18:02]\n1. Ann\n\nBo, [12.03.2026 18:04]\n1. Ann\n2. Bo",
        "Ann, [3/12/26 6:02 PM]\nin\n\nBo, [3/12/26 6:04 PM]\n👍",
        "Ann — Today at 6:02 PM\nme\nBo — Yesterday at 18:04\nin",
        "[Ann] [오후 6:02] 참석\n[Bo] [오후 6:04] 참석",
        "[18:02] Ann\n[18:04] Bo",
        "Sunday 7/10\n18:30\nAnn\nBo\nhttps://maps.example.org/x",
    ],
)
def test_times_and_senders_are_dropped(text):
    assert names(text) == ("Ann Bo", "", "")


@pytest.mark.parametrize("stamp", ["[12/03/2026, 18:02:11] Ann: ", "Ann — Today at 18:02\n"])
@pytest.mark.parametrize(
    "text",
    [
        "Thursday\n1. Ann\n2. Bo\nSubs\n1. Cy\n2. Di\nOut\nEd",
        "*Playing*\n- Ann\n- Bo\n*Waiting list*\n- Cy\n- Di\nOut: Ed",
        "In\nAnn\nBo\nReserves\nCy\nDi\nOut\nEd",
    ],
)
def test_the_headings_of_a_copied_list_are_no_answers_of_its_sender(stamp, text):
    assert names(stamp + text) == ("Ann Bo", "Cy Di", "Ed")


def test_an_answer_may_have_a_remark_under_it():
    assert names("[18:02, 12/03/2026] Ann: in\n[18:03, 12/03/2026] Bo: Out\nsorry all") == ("Ann", "", "Bo")


def test_a_position_above_a_numbered_list_needs_no_colon():
    found = read_people("Pelada quarta 20h\nGOLEIROS\n1- Ann\n2- Bo\nLINHA\n1- Cy\n2- Di")
    assert [person.tags for person in found.people] == [("goleiros",), ("goleiros",), (), ()]


@pytest.mark.parametrize("name", ["Gigi (P)", "Gus (a friend of Ann)", "Hal ?", "Flo x2", "Di & Ed", "Cy 3.Di"])
def test_a_doubtful_name_has_a_note_unless_it_is_known_or_quoted(name):
    found = read_people(f"1. Ann\n2. {name}")
    assert found.people[1].name == name
    assert list(map(str, found.notes)) == [f"Line 2: “{name}” was read as one name. Mend the line if it is not."]
    assert not read_people(f"1. Ann\n2. {name}", known=[name]).notes
    assert not read_people(f'Ann\n"{name}"').notes


def test_the_last_answer_counts():
    chat = "[18:02, 12/03/2026] Ann: in\n[18:03, 12/03/2026] Bo: yes\n[18:30, 12/03/2026] Ann: Sorry, can't make it"
    assert names(chat) == ("Bo", "", "Ann")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steve +1\nAnn", ["Steve", "Steve’s guest", "Ann"]),
        ("1. Steve (+2) ✅", ["Steve", "Steve’s guest", "Steve’s guest (2)"]),
        ("1. Steve\n2. Steve+1", ["Steve", "Steve’s guest"]),
        ("Steve +1 (Dave)\nAnn + Bo", ["Steve", "Dave", "Ann", "Bo"]),
    ],
)
def test_guests(text, expected):
    assert [person.name for person in read_people(text).people] == expected


@pytest.mark.parametrize(
    ("line", "person"),
    [
        ("Steve 4 GK", Person("Steve", 4, ("gk",))),
        ("Kofi 6 (GK)", Person("Kofi", 6, ("gk",))),
        ("Kofi (GK) 6", Person("Kofi", 6, ("gk",))),
        ("Kofi - 6 - goleiro", Person("Kofi", 6, ("goleiro",))),
        ("Kofi, GK, 6", Person("Kofi", 6, ("gk",))),
        ("Kofi, 6, GK", Person("Kofi", 6, ("gk",))),
        ("Kofi, 6 (GK)", Person("Kofi", 6, ("gk",))),
        ("Gus #keeper", Person("Gus", None, ("keeper",))),
        ("Gus 🧤", Person("Gus", None, ("keeper",))),
        ("GK: Gus", Person("Gus", None, ("gk",))),
        ("Lucas ⭐⭐⭐⭐", Person("Lucas", 4)),
        ("Lucas ★★★☆☆", Person("Lucas", 3)),
        ("Lucas 4⭐️", Person("Lucas", 4)),
        ("Lucas, ⭐️⭐️", Person("Lucas", 2)),
        ("Kemal (GK, 7.4)", Person("Kemal", 7.4, ("gk",))),
        ("Kemal (7,4; lefty)", Person("Kemal", 7.4, ("lefty",))),
        ("Lucas ***", Person("Lucas", 3)),
        ("Gus gk", Person("Gus", None, ("gk",))),
        ("Gus - will be late", Person("Gus")),
        ("Gus (arrives 7:30)", Person("Gus")),
        ("Gus Lee <gus@example.org>", Person("Gus Lee")),
        ("Kemal 7/10", Person("Kemal", 7)),
        ("Kemal, 7/10", Person("Kemal", 7)),
        ("Kemal: 85%", Person("Kemal", 85)),
        ("Tom Keeper", Person("Tom Keeper")),
        ("Sam (Jo’s friend)", Person("Sam (Jo’s friend)")),
        ("Anne-Marie van der Berg", Person("Anne-Marie van der Berg")),
        ("María de los Ángeles de la Torre", Person("María de los Ángeles de la Torre")),
    ],
)
def test_a_typed_line(line, person):
    assert read_people(f"Ann\nBo\n{line}\nCy").people[2] == person
    assert read_people(line).people == (person,)


def test_only_those_who_play_need_be_rated():
    assert [person.rating for person in read_people("Ann 7\nBo 6\nOut:\nCy\nDi").people] == [7, 6]


def test_a_line_is_split_only_where_the_list_has_several_people_a_line():
    assert names("Ann, Bo, Cy\nDi, Ed") == ("Ann Bo Cy Di Ed", "", "")
    assert len(read_people("Smith, John\nLee, Ann\nOke, Bram, Jr.").people) == 3


def test_ratings_on_different_scales_are_put_on_one():
    assert [person.rating for person in read_people("Ann 4/5\nBo 7/10").people] == [8, 7]


def test_names_that_are_also_words_stay_people():
    listed = ["Sim", "Ben", "Domingo", "Mark", "Nick", "Max", "Ja", "Will", "Sunday Obi", "Ort", "Dag", "Media"]
    assert [person.name for person in read_people("\n".join(listed)).people] == listed


def test_a_league_s_own_names_are_read_as_they_stand():
    known = ["Abe", "Bea", "Lucas ⭐", "Agent 47", "Out", "Smith, John"]
    found = read_people("Abe, Bea\n- Lucas ⭐\n1. Agent 47\nOut\nSmith, John", known=known)
    assert [person.name for person in found.people] == known


def test_each_line_left_out_has_its_reason():
    found = read_people("Footy\nPrice: 5\n1. Ann\n2. Bo\nSubs:\n3. Cy\nBring a ball")
    assert [(each.line, each.text, each.reason) for each in found.left_out] == [
        (1, "Footy", "a title"),
        (2, "Price: 5", "a detail"),
        (5, "Subs:", "a heading"),
        (7, "Bring a ball", "a remark"),
    ]
    assert [note.line for note in found.notes] == [1, 2, 5, 6, 7]


def test_lines_and_people_can_be_corrected():
    told = Corrections(lines={1: True, "3": False}, people={"cy": "playing", "Ann": "out"})
    assert names("Zed\n1. Ann\n2. Bo\nSubs:\n3. Cy", corrections=told) == ("Zed Cy", "", "Ann")


def test_a_heading_of_a_position_tags_those_right_under_it():
    found = read_people("Goleiros (2):\n1- Ann\n2- Bo\nLinha:\n1- Cy\n\nKeepers:\nDi\n\nEd")
    assert [person.tags for person in found.people] == [("goleiros",), ("goleiros",), (), ("keepers",), ()]


def test_a_day_can_label_a_list_of_names_or_a_place():
    assert names("Tonight: Ann, Bo, Cy, Di and Ed")[0] == "Ann Bo Cy Di Ed"
    assert names("Tonight: Goals, Wimbledon\nAnn\nBo")[0] == "Ann Bo"


def test_what_stands_for_a_rating_after_a_dash_is_no_part_of_the_name():
    found = read_people("Ann - 7\nBo - ?\nCy - B+\nDi: n/a")
    assert [person.name for person in found.people] == ["Ann", "Bo", "Cy", "Di"]
    assert any("“B+” is not a rating" in note.message for note in found.notes)


def test_known_players_on_an_unnumbered_line_are_not_doubted():
    notes = read_people("1. Ann\n2. Bo\n3. Cy\nDi, Ed", known=["Di", "Ed"]).notes
    assert [note.message for note in notes] == ["This line was read as 2 people."]
