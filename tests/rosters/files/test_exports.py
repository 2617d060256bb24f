"""Tables in the layouts of gradebooks, meeting reports, forms and club apps. The names are invented."""

import pytest

from rosters.files import Corrections, Meaning, Person, read_people
from tests.rosters.files.test_people import read, refusal

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (8812),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
Ada Quill,501,u81,aquill,Bio 2,9.00,90.00,80.00
Bram Oke,502,u82,boke,Bio 2,EX,70.00,60.00
Test Student,599,,3f9a,Bio 2,,,0.00"""
MOODLE = """"First name","Last name","ID number",Institution,Department,"Email address","Quiz: One (Real)",\
"Course total (Real)","Last downloaded from this course"
Ada,Quill,,,,aq@example.org,9.00,80.00,1773500000
Bram,Oke,,,,bo@example.org,-,60.00,1773500000"""
CLASSROOM = """Last Name,First Name,Email Address,Overall grade,Essay
Date,,,,14-Mar-26
Points,,,,100
Class average,,,70%,75
Quill,Ada,aq@example.org,80%,90
Oke,Bram,bo@example.org,60%,60"""
BLACKBOARD = """Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\tTotal [Total Pts: 100 Score] |71
Quill\tAda\taquill\t88120\t2026-03-14 10:00:00\tYes\t80.00
Oke\tBram\tboke\t88127\t2026-03-13 09:00:00\tYes\t60.00"""
ZOOM = """Topic,ID,Host,Duration (minutes),Start time,End time,Participants
Quiz club,555 0100 200,Hal Moor,60,03/14/2026 06:00:00 PM,03/14/2026 07:00:00 PM,4

Name (original name),Email,Join time,Leave time,Duration (minutes),Guest,In waiting room
Hal Moor (Host),hm@example.org,03/14/2026 06:00:00 PM,03/14/2026 07:00:00 PM,60,No,No
Ada Quill,,03/14/2026 06:01:00 PM,03/14/2026 06:02:00 PM,1,Yes,Yes
Ada Quill,,03/14/2026 06:02:00 PM,03/14/2026 06:58:00 PM,56,Yes,No
Bram Oke,,03/14/2026 06:04:00 PM,03/14/2026 06:50:00 PM,46,Yes,No"""
TEAMS = """1. Summary
Meeting title\tQuiz club
Attended participants\t3
Start time\t3/14/26, 6:00:00 PM
Meeting duration\t1h 2s

2. Participants
Name\tFirst Join\tLast Leave\tIn-Meeting Duration\tEmail\tParticipant ID (UPN)\tRole
Hal Moor\t3/14/26, 6:00:00 PM\t3/14/26, 7:00:00 PM\t1h\thm@example.org\thm@example.org\tOrganizer
Ada Quill\t3/14/26, 6:01:00 PM\t3/14/26, 6:58:00 PM\t57m\taq@example.org\taq@example.org\tPresenter
Bram Oke (Unverified)\t3/14/26, 6:04:00 PM\t3/14/26, 6:50:00 PM\t46m\t\t\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tDuration\tEmail\tRole
Ada Quill\t3/14/26, 6:01:00 PM\t3/14/26, 6:58:00 PM\t57m\taq@example.org\tPresenter"""
OLD_TEAMS = """Full Name\tUser Action\tTimestamp
Ada Quill\tJoined\t3/14/2026, 6:01:00 PM
Bram Oke\tJoined\t3/14/2026, 6:04:00 PM
Ada Quill\tLeft\t3/14/2026, 6:58:00 PM"""
GOOGLE_FORMS = """Timestamp,Email Address,Team name,Your full name (as on your card),Can you play in goal?
2026/03/02 9:14:05 AM GMT+1,aq@example.org,Owls,Ada Quill,Yes
2026/03/02 9:40:51 AM GMT+1,bo@example.org,Larks,Bram Oke,No"""
MICROSOFT_FORMS = """ID,Start time,Completion time,Email,Name,Last modified time,What's your name?,"Which day?
Pick one"
1,3/2/26 9:14:05,3/2/26 9:15:00,anonymous,,,Ada Quill,Monday
2,3/2/26 9:40:51,3/2/26 9:41:30,anonymous,,,Bram Oke,Friday"""
CLUB_APP = """Thursday training,,
14.03.2026 18:00,,

Status,Name,Phone
Going,Ada Quill,+47 555 01 000
Going,Bram Oke,+47 555 01 001
Waiting list,Cleo Ash,
Not going,Dov Ray,
Unanswered,Eli Fenn,"""


@pytest.mark.parametrize("text", [CANVAS, MOODLE, CLASSROOM, BLACKBOARD], ids=lambda text: text[:25])
def test_a_gradebook_gives_its_pupils_and_their_totals(text):
    assert read(text) == [("Ada Quill", 80), ("Bram Oke", 60)]


@pytest.mark.parametrize(
    "text",
    [
        *(ZOOM, TEAMS, TEAMS.encode("utf-16"), OLD_TEAMS, GOOGLE_FORMS, MICROSOFT_FORMS, CLUB_APP),
        "Legal Forename,Legal Surname,Parent name,UPN\nAda,Quill,Pat Quill,A81\nBram,Oke,Kim Oke,A82",
        "Marca temporal,¿Cuál es tu nombre?\n2/3/2026 9:14:05,Ada Quill\n2/3/2026 9:40:51,Bram Oke",
        "Timestamp,Who is signing up?\n3/2/2026 9:14:05,Ada Quill\n3/2/2026 9:40:51,Bram Oke",
        "3/2/2026 9:14:05,Ada Quill,Monday\n3/2/2026 9:40:51,Bram Oke,Monday",
        "Position,Player's name\nKeeper,Ada Quill\nWing,Bram Oke",
        "Nom;Prénom\nQuill;Ada\nOke;Bram",
        "Name;Vorname\nQuill;Ada\nOke;Bram",
        "Cognome;Nome\nQuill;Ada\nOke;Bram",
        "Nome,Sobrenome\nAda,Quill\nBram,Oke",
        "Lp.;Nazwisko;Imię\n1;Quill;Ada\n2;Oke;Bram",
        "Sıra No;ADI;SOYADI\n1;Ada;Quill\n2;Bram;Oke",  # noqa: RUF001
        "번호,이름\n1,Ada Quill\n2,Bram Oke",
        "タイムスタンプ,お名前を入力してください\n2026/03/02 9:14:05,Ada Quill\n2026/03/02 9:40:51,Bram Oke",
        "序号,学生姓名\n1,Ada Quill\n2,Bram Oke",
        "Jogadores\nAda Quill\nBram Oke",
        "Teilnehmer\nAda Quill\nBram Oke",
        "What is your name?\nAda Quill\nBram Oke",
        "Name,2026-03-02,2026-03-09\nAda Quill,x,\nBram Oke,,x",
        "Name,Type\nAda Quill,Student\nBram Oke,Student\nHal Moor,Teacher",
        "Name,Role\nAda Quill,StudentEnrollment\nBram Oke,StudentEnrollment\nHal Moor,TeacherEnrollment",
        "Student\nPoints Possible\nAda Quill\nBram Oke\nTest Student",
        "Student Name,Grade Level\nAda Quill,7\nBram Oke,8",
        "Timestamp,Which night?,Sign here\n3/2/2026 9:14,Early,Ada Quill\n3/2/2026 9:15,Late,Bram Oke",
        "Name,Role\nHal Moor,Teacher\nAda Quill,Student\nBram Oke,Student\nIda Penn,TA",
    ],
    ids=lambda text: str(text)[:25],
)
def test_the_people_are_found(text):
    assert read(text) == [("Ada Quill", None), ("Bram Oke", None)]


def test_every_line_is_a_person_or_left_out_with_a_reason():
    found = read_people(ZOOM)
    assert [(each.line, each.reason) for each in found.left_out] == [
        (1, "a title above the header"),
        (2, "a title above the header"),
        (5, "staff"),
        (7, "somebody who joined again"),
    ]


def test_a_status_column_says_who_plays():
    found = read_people(CLUB_APP)
    assert [person.name for person in (*found.reserves, *found.out)] == ["Cleo Ash", "Dov Ray", "Eli Fenn"]


def test_parts_of_names():
    assert read("Apellido paterno,Apellido materno,Nombre\nSoto,Rey,Alba")[0][0] == "Alba Soto Rey"
    assert read("Achternaam;Tussenvoegsel;Roepnaam\nBerg;van der;Jet")[0][0] == "Jet van der Berg"
    assert read("Nombre,Apellidos\nMartina,Martin")[0][0] == "Martina Martin"
    assert read("姓,名\n山田,太郎\n李,明") == [("山田 太郎", None), ("李明", None)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Test 2\nAnn,85%\nBo,60%",
        "Name,Grade\nAnn,85\nBo,60",
        "Timestamp,Name,How would you rate your skill?\n3/2/2026 9:14,Ann,85\n3/2/2026 9:15,Bo,60",
        "Name,Skill level\nAnn,85 - Expert\nBo,60 - Fair",
        "Spelare;Betyg\nAnn;85\nBo;60",
        "Ann\tF\t85\nBo\tM\t60",
    ],
)
def test_ratings_under_other_headings(text):
    assert read(text) == [("Ann", 85), ("Bo", 60)]


def test_short_categories_are_attributes_and_the_rest_is_named():
    found = read_people(
        "Name,Team,Gender,Level,Student ID,Email\nAnn,Owls,F,B1,88120,a@example.org\nBo,Larks,M,A2,88127,"
    )
    assert found.people[0] == Person(
        "Ann", None, ("f",), attributes=(("Gender", "F"), ("Team", "Owls"), ("Level", "B1"))
    )
    assert [column.meaning for column in found.columns] == [
        "name",
        "attribute",
        "tags",
        "attribute",
        "unused",
        "unused",
    ]
    assert "The columns “Student ID”, “Email” were not used." in [note.message for note in found.notes]


@pytest.mark.parametrize("heading", ["ID", "SIS User ID", "Membership", "Phone"])
def test_an_id_is_never_advised_as_a_rating(heading):
    (note,) = read_people(f"Name,{heading}\nAnn,88120\nBo,70433").notes
    assert "ating" not in note.message


def test_with_only_ids_they_are_the_names():
    text = "Timestamp,Student ID,Favourite animal\n3/2/2026 9:14,88120,Otter\n3/2/2026 9:15,70433,Lynx"
    assert read(text) == [("88120", None), ("70433", None)]


def test_league_columns():
    text = "Summoner,Current rank,Primary role,Secondary role\nElm#EUW,Plat 4,Jungle,top/mid"
    assert read_people(text, lol=True).people == (
        Person("Elm", riot_ids=("Elm#EUW",), main_role="JUNGLE", rank_points=1600, other_roles=("TOP", "MID")),
    )
    (elm,) = read_people("Game name,Tagline,Tier,Division\nElm,#EUW,Gold,II", lol=True).people
    assert elm == Person("Elm", riot_ids=("Elm#EUW",), rank_points=1400)
    assert read_people("Name,Position\nAnn,Mid").people[0].tags == ("mid",)


def test_columns_can_be_named_by_heading_or_number():
    told = Corrections(columns={"quiz 1 (8812)": "rating", "4": Meaning.NAME, "Section": "unused"}, lines={6: True})
    found = read_people(CANVAS, corrections=told)
    assert found.people == (Person("aquill", 9), Person("boke"), Person("3f9a"))
    assert read("Ann,7,5\nBo,6,4", corrections=Corrections(columns={"3": "rating"})) == [("Ann", 5), ("Bo", 4)]


def test_naming_one_part_of_the_name_keeps_the_other():
    assert read("Name,Clan\nAda,Quill", corrections=Corrections(columns={"Clan": "last_name"})) == [("Ada Quill", None)]


def test_a_row_taken_for_the_header_can_be_put_in():
    assert len(read("Student;Mark\nAnn;Lee", corrections=Corrections(lines={1: True}))) == 2


@pytest.mark.parametrize(
    ("told", "words"),
    [
        (Corrections(columns={"Height": "rating"}), "no column “Height”"),
        (Corrections(columns={"1": "boss"}), "cannot be “boss”"),
        (Corrections(people={"Ann": "late"}), "Nobody can be “late”"),
        (Corrections(lines={"first": True}), "by its number"),
    ],
)
def test_a_wrong_correction_is_named(told, words):
    assert words in str(refusal("Name,Age\nAnn,7", corrections=told))


def test_the_present_rank_counts_rather_than_the_peak():
    (person,) = read_people("Name,Peak Rank,Current Rank\nAnn,Diamond 2,Gold 4", lol=True).people
    assert person.rank_points == 1200


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [("Tu viens samedi ?", "Oui", "Non"), ("Kommst du Freitag?", "Ja", "Nein"), ("¿Vienes el lunes?", "Sí", "No")],
)
def test_a_form_asks_who_comes_in_any_language(question, yes, no):
    found = read_people(f"Name,{question}\nAnn,{yes}\nBo,{no}")
    assert [person.name for person in found.out] == ["Bo"]


def test_a_shirt_number_is_not_advised_as_a_rating():
    notes = read_people("Name,Shirt Number\nAnn,7\nBo,19\nCy,4").notes
    assert [note.message for note in notes] == ["The column “Shirt Number” was not used."]


def test_a_teachers_preview_user_is_left_out():
    found = read_people("Last Name,First Name,Username\nVenn,Orla,ov\nMarl_PreviewUser,Hedda,hm_previewuser")
    assert ([person.name for person in found.people], len(found.left_out)) == (["Orla Venn"], 1)
