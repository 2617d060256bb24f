import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from rosters.groups.services.rules import add_rule
from rosters.models import Rule
from squads.draws.entrants import DRAWN_AT_RANDOM
from squads.draws.options import Options
from squads.draws.revisions import summary_for as draw_summary
from squads.draws.services.saved import make_draw
from squads.models import RoundsPlan
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.rounds import services
from squads.rounds.queries import load_plan, summary_for
from squads.rounds.services import plan_in_league, replan
from squads.rounds.summaries import by_person
from tests.conftest import api_of, browser_of
from tests.squads.draws.conftest import NAMES, options_form
from tests.squads.rounds.helpers import groups, names_in, pairs_in

THREES, PAIRS = Options(size=3, seed=1), Options(size=2, seed=1, mode="random")


@pytest.fixture
def saved(organiser, players):
    """Everyone but Jo."""
    return plan_in_league(organiser, players[:9], THREES, 3)[0]


def read(member, saved):
    return summary_for(member, load_plan(saved.league, saved.pk))


def test_rest_plans_a_roster_under_the_leagues_rules_and_plans_again(organiser, roster, players):
    add_rule(organiser.league, Rule.Kind.TOGETHER, players[:2])
    api, path = api_of(organiser), "/api/v1/leagues/club/rounds/"
    made = api.post(path, {"roster": roster.pk, "size": 2, "rounds": 3}, format="json").json()
    assert pairs_in(*made["rounds"]).count(("Ann", "Bo")) == 3
    change = {"after": 1, "leaving": [players[1].pk], "revision": 1}
    again = api.post(f"{path}{made['id']}/replan/", change, format="json").json()
    assert (again["rounds"][0], again["revision"], again["repeats"]) == (made["rounds"][0], 2, 0)
    assert names_in(again["rounds"][2]) == set(NAMES) - {"Bo"}
    assert api.get(f"{path}{made['id']}/").json() == again
    assert "revision" in api.post(f"{path}{made['id']}/replan/", change, format="json").json()
    assert [each["id"] for each in api.get(path).json()["results"]] == [made["id"]]
    assert [event.kind for event in organiser.league.events.all()] == ["rounds.planned"] * 2


def test_recent_teams_and_plans_are_steered_clear_of(organiser, players):
    drawn = draw_summary(organiser, make_draw(organiser, players, PAIRS).revision)
    first, second = (read(organiser, plan_in_league(organiser, players, PAIRS, 2)[0])["rounds"] for _ in range(2))
    pairs = pairs_in(drawn, *first, *second)
    assert len(pairs) == len(set(pairs))


def test_hidden_ratings_stay_hidden(client, organiser, pupil, players):
    add_rule(organiser.league, Rule.Kind.APART, players[:4])
    saved = plan_in_league(organiser, players[:9], Options(size=3, captains="strongest"), 2)[0]
    assert "1371" in browser_of(organiser).get(saved.get_absolute_url()).text
    replies = [
        browser_of(pupil).get(saved.get_absolute_url()),
        browser_of(pupil).get(reverse("rounds-csv", args=["club", saved.pk]), {"ratings": "on"}),
        api_of(pupil).get(f"/api/v1/leagues/club/rounds/{saved.pk}/"),
        client.get(saved.get_public_path()),
        client.get(reverse("rounds-wall", args=[saved.token])),
    ]
    for reply in replies:
        assert "Ann" in reply.text
        assert not any(
            word in reply.text for word in ("1371", "Captain", "(captain)", '"captain":true', "apart", "Gap")
        )
    assert "A rule is broken in 2 rounds." in replies[0].text
    assert DRAWN_AT_RANDOM in read(pupil, plan_in_league(pupil, players, Options(size=2), 2)[0])["notes"]
    with pytest.raises(ValidationError, match="sees the ratings"):
        plan_in_league(pupil, players, Options(teams=2, measure="total"), 2)


def test_erased_players_keep_their_places_without_a_name_until_the_next_change(organiser, saved, players):
    for player in players[:2]:
        erase_player(player)
    assert "Ann" not in str(RoundsPlan.objects.values().get())
    assert [person.name for person in by_person(read(organiser, saved))].count("Former player") == 2
    replan(organiser, saved, 1)
    assert ["Former player" in names_in(one) for one in read(organiser, saved)["rounds"]] == [True, False, False]


def test_a_merged_player_hands_their_places_over(organiser, saved, players):
    with pytest.raises(ValidationError, match="one plan of rounds"):
        merge_players(players[0], players[1])
    before = by_person(read(organiser, saved))[0]
    merge_players(players[0], players[9])
    assert by_person(read(organiser, saved))[-1] == before._replace(name="Jo")


def test_a_change_that_is_overtaken_is_made_again_from_the_other(organiser, saved, players, monkeypatch):
    search = services.make_plan

    def overtaken(*args, **options):
        monkeypatch.undo()
        replan(organiser, saved, 1, leaving=players[:1])
        return search(*args, **options)

    monkeypatch.setattr(services, "make_plan", overtaken)
    replan(organiser, saved, 2, arriving=players[9:])
    assert names_in(read(organiser, saved)["rounds"][2]) == set(NAMES[1:])


def test_the_page_keeps_a_change_that_was_typed_on_an_old_plan(organiser, saved, players):
    browser, change = browser_of(organiser), {"after": 2, "arriving": [players[9].pk], "revision": 1}
    replan(organiser, saved, 1, leaving=players[:1])
    before = read(organiser, saved)
    page = browser.post(saved.get_absolute_url(), change)
    assert "Someone has just changed these rounds" in page.text
    assert (page.context["replan"]["arriving"].value(), read(organiser, saved)) == ([str(players[9].pk)], before)
    browser.post(saved.get_absolute_url(), change | {"revision": 2})
    assert ["Jo" in names_in(one) for one in read(organiser, saved)["rounds"]] == [False, False, True]


def test_the_page_plans_for_those_who_are_ticked(pupil, players):
    browser, path = browser_of(pupil), reverse("new-night", args=["club"])
    form = options_form(players=[player.pk for player in players[:6]], rounds=2, way="rounds")
    assert "Rounds: Ensure this value" in browser.post(path, form | {"rounds": 99}).text
    rounds = browser.post(path, form, follow=True).context["summary"]["rounds"]
    assert [(names_in(one), len(groups(one))) for one in rounds] == [(set(NAMES[:6]), 2)] * 2
    assert "6 people · 2 rounds" in browser.get(reverse("rounds-plans", args=["club"])).text
