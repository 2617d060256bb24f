import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters.players.services.ratings import mean_ratings
from squads.draws.options import MAX_REMEMBERED_SEATS, Options
from squads.draws.quick import QuickDraw
from squads.draws.splits import draw_split
from squads.engine.draws import Apart, Entrant, Pin, Spread, Together
from tests.conftest import browser_of
from tests.squads.draws.conftest import ONE_TO_TEN, draw_on_page, partition, quick_form


def act(client, action, page, **fields):
    return client.post(reverse(f"quick-{action}"), {"state": page.context["state"], **fields})


def test_a_visitors_draw_touches_no_database_and_leaves_no_trace(client, caplog):
    caplog.set_level("DEBUG")
    page = act(client, "move", act(client, "reroll", draw_on_page(client)), person=0)
    assert page.context["summary"]["substitutes"][0]["name"] == "Ann"
    assert set(client.cookies) == {"csrftoken"}
    assert "Ann" not in caplog.text


def test_rerolls_on_the_page_never_repeat(client):
    pages = [draw_on_page(client)]
    for _ in range(5):
        pages.append(act(client, "reroll", pages[-1]))
    assert len({partition(page.context["summary"]) for page in pages}) == 6
    assert {page.context["summary"]["gap"] for page in pages} == {0.2}
    assert "The sixth draw" in pages[-1].text


def test_the_history_of_rerolls_is_bounded():
    quick = QuickDraw.of(draw_split([Entrant(str(number)) for number in range(5000)], Options(teams=2)))
    for _ in range(12):
        quick = quick.rerolled()
    assert len(quick.shown) * 5000 == MAX_REMEMBERED_SEATS


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "2 teams of 4 and 1 team of 3"),
        ({}, "Make it 2 teams of 5 and 1 substitute"),
        ({"substitutes": "on"}, "<strong>2 teams of 5 and 1 substitute"),
        ({"by": "teams", "count": 12}, "11 people cannot fill 12 teams"),
        ({"count": ""}, "How many: This field is required"),
        ({"apart": "Ann, Zed"}, "Keep apart: “Zed” is not in the list"),
        ({"pins": "Ann"}, "a name and a team’s number"),
        ({"pins": "Ann, 4"}, "there are 3 teams"),
    ],
)
def test_sizes_and_problems_are_shown_beforehand(client, fields, words):
    form = quick_form(text=f"{ONE_TO_TEN}\nKim", by="size", count=5) | fields
    assert words in client.post(reverse("quick-preview"), form).text


def test_rules_are_read_as_people_type_them(client):
    text = '"Smith, John", 3\nTom & Jerry, 4, #keeper\nAnn, 5, #keeper\nBo 2, 6'
    page = draw_on_page(
        client,
        text=text,
        together="smith, john and Tom & Jerry\n\n",
        apart='Ann + "Smith, John";',
        pins="Bo 2 to team 2\nAnn,2",
        spread="#Keeper, keeper",
    )
    rules = QuickDraw.unpack(page.context["state"]).split.rules
    assert rules == [Together((0, 1)), Apart((0, 2)), Pin(3, 1), Pin(2, 1), Spread("keeper")]


def test_a_move_keeps_names_and_captains_and_tells_the_gap(client):
    page = draw_on_page(client, text="Ann, 70\nBo, 60\nCy, 40\nDi, 30\nEd, 50\nFlo, 50", captains="random")
    page = act(client, "rename", page, team_names="Bibs\r\n")
    before = page.context["summary"]["teams"]
    mover = next(player for player in before[0]["players"] if not player["captain"])
    summary = act(client, "move", page, person=mover["id"], team=1).context["summary"]
    assert [(team["name"], len(team["players"])) for team in summary["teams"]] == [("Bibs", 2), ("Team 2", 4)]
    assert summary["gap"] == pytest.approx(abs((150 - mover["rating"]) / 2 - (150 + mover["rating"]) / 4))
    for old, new in zip(before, summary["teams"], strict=True):
        assert [p for p in old["players"] if p["captain"]] == [p for p in new["players"] if p["captain"]]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"person": 0}, "cannot be left empty"),
        ({"person": 7, "team": 0}, "not in this draw"),
        ({"person": 0, "team": 2}, "only 2 teams"),
        ({"person": 0, "swap_with": 0}, "changes nothing"),
        ({"team": 0}, "Pick a name"),
        ({"person": 0, "swap_with": 1, "state": "stale"}, "draw again"),
    ],
)
def test_a_refused_move_leaves_the_teams_on_the_page(client, fields, words):
    reply = act(client, "move", draw_on_page(client, text="Ann\nBo"), **fields)
    assert (words in reply.text, reply["HX-Retarget"]) == (True, "#refusal")


def test_names_stay_text(client):
    page = draw_on_page(client, text="<b>{Ann}</b>\nBo")
    assert "<b>" not in page.text
    assert "&lt;b&gt;{Ann}&lt;/b&gt;" in page.text


@pytest.mark.parametrize(
    ("content", "text", "words"),
    [
        ("\ufeffName\tRating\r\nEmma\t7\r\nEmma\t5".encode(), "Emma, 7\nEmma (2), 5", "Line 3"),
        (b"Ann,7\nBo,7,5", "Ann,7\nBo,7,5", "Line 2"),
        (b"x" * (2**21 + 1), None, "2 MB"),
        (b"", None, "empty"),
    ],
    ids=["repeat", "fault", "large", "empty"],
)
def test_an_upload_is_previewed_in_the_box(client, content, text, words):
    reply = client.post(reverse("quick-upload"), {"file": SimpleUploadedFile("a.csv", content), "encoding": "cp949"})
    assert (reply.context.get("text"), words in reply.text) == (text, True)


def test_visitors_are_rate_limited_but_typing_costs_no_draws(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"visitor_draw": (2, 10**9)}
    assert [client.post(reverse("quick-preview"), quick_form()).status_code for _ in range(3)] == [200, 200, 429]
    assert [draw_on_page(client).status_code for _ in range(3)] == [200, 200, 429]


def test_a_quick_draw_is_saved_as_a_roster_once(organiser, club):
    client = browser_of(organiser)
    rules = {"together": "Ann, Bo", "pins": "Cy, 2", "spread": "keeper"}
    page = draw_on_page(client, text="Ann, 7, #keeper\nBo\nCy, 0\nDi", **rules)
    for _ in range(2):
        act(client, "save", page, league="club", roster="Tuesday")
    roster = club.rosters.get()
    assert [(p.name, mean_ratings(club).get(p.pk), p.tags) for p in roster.players.all()] == [
        ("Ann", 7, ["keeper"]),
        ("Bo", None, []),
        ("Cy", 0, []),
        ("Di", None, []),
    ]
    found = [(rule.kind, [p.name for p in rule.players.all()], rule.team, rule.tag) for rule in roster.rules.all()]
    assert found == [("together", ["Ann", "Bo"], None, ""), ("pin", ["Cy"], 1, ""), ("spread", [], None, "keeper")]


def test_only_a_rated_leagues_admins_save_rosters(client, club, admin, member, outsider):
    page = draw_on_page(client)
    tries = [(member, "club"), (outsider, "club"), (admin, "rift")]
    replies = [act(browser_of(who), "save", page, league=slug, roster="A") for who, slug in tries]
    assert [reply.status_code for reply in replies] == [403, 404, 404]
    assert act(client, "save", page, league="club", roster="A")["HX-Redirect"] == reverse("login")
    assert not club.players.exists()
