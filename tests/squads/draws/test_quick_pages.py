import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from rosters.players.services.ratings import mean_ratings
from squads.draws.options import MAX_REMEMBERED_SEATS, Options
from squads.draws.quick import QuickDraw
from squads.draws.splits import draw_split
from squads.engine.draws import Apart, Entrant, Pin, Spread, Together
from squads.models import Share
from tests.conftest import browser_of
from tests.guards.crawl import Markup
from tests.squads.draws.conftest import ONE_TO_TEN, draw_on_page, partition, quick_form


def act(client, action, page, **fields):
    """With the form as it was last sent, but for these fields."""
    return client.post(
        reverse(f"quick-{action}"), {**page.wsgi_request.POST.dict(), "state": page.context["state"], **fields}
    )


def workbook(rows):
    book, content = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def names(players):
    return [player["name"] for player in players]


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
        quick = quick.rerolled(quick.split.people, quick.split.options, [])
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
        ("\ufeffName;Mark;Id\nEmma;7;1".encode(), "Name;Mark;Id\nEmma;7;1", ""),
        (workbook([["Class 7"], ["Name", "Mark"], ["Emma", 7.5]]), "Class 7\t\nName\tMark\nEmma\t7.5", ""),
        (b"x" * (2**21 + 1), None, "2 MB"),
        (b"", None, "empty"),
    ],
    ids=["text", "workbook", "large", "empty"],
)
def test_an_upload_lands_whole_in_the_box(client, content, text, words):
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


def test_saving_a_roster_again_asks_and_then_replaces_its_rules(organiser, club):
    client = browser_of(organiser)
    page = draw_on_page(client)
    act(client, "save", page, league="club", roster="Tuesday", together="Ann, Bo")
    again = {"league": "club", "roster": "tuesday", "together": "", "apart": "Ann, Bo"}
    asked = act(client, "save", page, **again)
    assert "delete “Keep together: Ann, Bo”" in asked.text
    assert club.rules.get().kind == "together"
    act(client, "save", page, **again, seen=asked.context["plan"].version)
    assert club.rules.get().kind == "apart"


def test_only_a_rated_leagues_admins_save_rosters(client, club, admin, member, outsider):
    page = draw_on_page(client)
    tries = [(member, "club"), (outsider, "club"), (admin, "rift")]
    replies = [act(browser_of(who), "save", page, league=slug, roster="A") for who, slug in tries]
    assert [reply.status_code for reply in replies] == [403, 404, 404]
    assert act(client, "save", page, league="club", roster="A").status_code == 401
    assert not club.players.exists()


def test_a_reroll_takes_the_edits_and_keeps_the_teams_names(client):
    page = act(client, "rename", draw_on_page(client, seed=""), team_names="Bibs")
    page = act(client, "reroll", page, text=f"{ONE_TO_TEN}\nKim, 5\nLou, 5", together="Ida, Jo")
    summary = page.context["summary"]
    assert (summary["draw_number"], summary["teams"][0]["name"]) == (1, "Bibs")
    assert {"Kim", "Lou"} < frozenset.union(*partition(summary))
    assert any({"Ida", "Jo"} < team for team in partition(summary))
    assert act(client, "reroll", page).context["summary"]["draw_number"] == 2


def test_a_reroll_with_a_faulty_edit_says_so_and_leaves_the_teams(client):
    reply = act(client, "reroll", draw_on_page(client), apart="Ann, Zed")
    assert (reply["HX-Reswap"], "“Zed” is not in the list" in reply.text) == ("none", True)


def test_a_roster_is_saved_with_the_edits_and_attributes(organiser, club):
    client = browser_of(organiser)
    page, edited = draw_on_page(client), "Name, Rating, House\nKim, 5, Oak\nLou, 6, Elm\nMo, 7, Oak"
    assert (
        "is not in the list" in act(client, "save", page, league="club", roster="A", text=edited, apart="Kim, Bo").text
    )
    act(client, "save", page, league="club", roster="A", text=edited, apart="Kim, Mo")
    roster = club.rosters.get()
    assert [(p.name, p.tags) for p in roster.players.all()] == [
        ("Kim", ["house: oak"]),
        ("Lou", ["house: elm"]),
        ("Mo", ["house: oak"]),
    ]
    assert [player.name for player in roster.rules.get().players.all()] == ["Kim", "Mo"]


@pytest.mark.parametrize("action", ["share", "save"])
def test_a_double_tap_is_done_once(organiser, action):
    client = browser_of(organiser)
    page = draw_on_page(client)
    [form] = [each for each in Markup(page.content).forms if each.attributes.get("hx-post") == f"/quick/{action}/"]
    first, second = (act(client, action, page, **dict(form.hidden), league="club", roster="A") for _ in range(2))
    assert (second.content, second.get("HX-Redirect")) == (first.content, first.get("HX-Redirect"))
    assert Share.objects.count() + organiser.league.rosters.count() == 1


@pytest.mark.parametrize("how", ["random", "strongest"])
def test_swapping_a_captain_unseats_no_other(client, how):
    for seed in range(4):
        page = draw_on_page(client, captains=how, seed=seed)
        teams = page.context["summary"]["teams"]
        for own, other in ((0, 1), (1, 0)):
            [captain], [rival] = ([p for p in teams[side]["players"] if p["captain"]] for side in (own, other))
            mate = next(player for player in teams[other]["players"] if not player["captain"])
            after = act(client, "move", page, person=captain["id"], swap_with=mate["id"]).context["summary"]["teams"]
            assert [p["name"] for p in after[other]["players"] if p["captain"]] == [rival["name"]]
            assert sum(player["captain"] for player in after[own]["players"]) == 1


@pytest.mark.parametrize("asked", [{"spread": "#keeper"}, {"spread_positions": "on"}])
def test_each_side_gets_a_keeper_and_its_card_shows_it(client, asked):
    text = f"{ONE_TO_TEN}\nKim, 2, #keeper\nLou, 3, #keeper\nMo, 4\nNed, 5"
    for seed in range(8):
        page = draw_on_page(client, text=text, by="size", count=5, substitutes="on", seed=seed, **asked)
        summary = page.context["summary"]
        assert [[p["positions"] for p in t["players"] if "positions" in p] for t in summary["teams"]] == [
            [["keeper"]]
        ] * 2
        assert summary["verdict"] == "This is the best possible for those who play with these rules."
        assert page.text.count(">keeper</span>") == 2


def test_reserves_are_substitutes_in_their_order(client):
    page = draw_on_page(client, text="1. Ann\n2. Bo\n3. Cy\n4. Di\n\nReserves:\nZoe\nEd\n\nOut:\nFlo")
    assert names(page.context["summary"]["substitutes"]) == ["Zoe", "Ed"]
    assert "4 people, 2 reserves, 1 out" in page.text
    assert names(act(client, "reroll", page).context["summary"]["substitutes"]) == ["Zoe", "Ed"]


def test_the_panel_is_folded_for_a_clean_list_and_short_for_a_long_one(client):
    text = "\n".join(f"Pupil {chr(0x4E00 + place)}, {place % 10}" for place in range(5000))
    page = client.post(reverse("quick-preview"), quick_form(text=text))
    assert '<details class="reading small">' in page.text
    assert "5,000 people, 5,000 rated" in page.text
    assert (page.text.count("Leave out</button>"), "And 4,900 more." in page.text) == (100, True)


def test_corrections_change_what_is_drawn(client):
    text = "Name, Rating, Maths\nPoints Possible, 10, 20\nAnn, 1, 12\nBo, 2, 14\nCy, 3, 16"
    assert "Line 2, left out as" in client.post(reverse("quick-preview"), quick_form(text=text)).text
    told = {"columns": {"2": "unused", "3": "rating"}, "lines": {"2": True}, "people": {"Cy": "out"}}
    summary = draw_on_page(client, text=text, corrections=json.dumps(told)).context["summary"]
    drawn = {player["name"]: player["rating"] for team in summary["teams"] for player in team["players"]}
    assert drawn == {"Points Possible": 20, "Ann": 12, "Bo": 14}
    assert "Corrections: They cannot be read" in draw_on_page(client, corrections='{"lines": 3}').text


def test_an_unreadable_cell_never_refuses_a_random_draw(client):
    text = "Name\tRating\nAnn\t1,500\nBo\tabsent\nCy\t7.5\nDi\t2,5"
    assert "summary" not in draw_on_page(client, text=text).context
    assert len(draw_on_page(client, text=text, mode="random").context["summary"]["teams"]) == 2


def test_totals_are_offered_only_beside_an_uneven_result(client):
    assert "Balance by totals" not in draw_on_page(client).text
    page = draw_on_page(client, text="Ann, 9\nBo, 5\nCy, 4")
    assert "Balance by totals" in page.text
    assert frozenset({"Ann"}) in partition(act(client, "reroll", page, measure="total").context["summary"])


def test_the_wall_of_a_quick_draw_has_no_ratings_and_stores_nothing(client):
    page = act(client, "wall", draw_on_page(client, text="Ann, 1371, #beginner\nBo, 1471"), ratings="on")
    words = Markup(page.content).words
    assert [word in words for word in ("Ann", "Add a QR code", "1371", "beginner")] == [True, True, False, False]
