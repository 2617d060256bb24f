import csv
import io

import pytest
from django.urls import reverse

from squads.models import Share
from squads.rounds.quick import QuickRounds
from tests.conftest import browser_of
from tests.squads.draws.conftest import quick_form
from tests.squads.rounds.helpers import groups, names_in, pairs_in

pytestmark = pytest.mark.django_db


def planned(client, **fields):
    return client.post(reverse("quick-rounds"), quick_form(**{"by": "size", "count": 2, "rounds": 3} | fields))


def act(client, action, page, **fields):
    return client.post(reverse(f"quick-rounds-{action}"), {"state": page.context["state"], **fields})


def test_someone_who_leaves_and_comes_back_has_their_rating_and_rules_again(client):
    first = planned(client, together="Ann, Bo", pins="Cy, 5")
    away = act(client, "replan", first, after=1, leaving=[0, 9])
    assert "A pin was left out" in away.text
    summary = act(client, "replan", away, after=2, arriving="ann\nZoe, 3").context["summary"]
    one, two, three = summary["rounds"]
    assert [groups(one), groups(two)] == [groups(each) for each in away.context["summary"]["rounds"][:2]]
    assert one == first.context["summary"]["rounds"][0]
    assert (names_in(one) - names_in(two), names_in(three) - names_in(two)) == ({"Ann", "Jo"}, {"Ann", "Zoe"})
    assert ("Ann", "Bo") in pairs_in(three)
    assert {player["name"]: player["rating"] for team in three["teams"] for player in team["players"]}["Ann"] == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"leaving": [0]}, "Say when"),
        ({"after": 1, "arriving": "Bo"}, "Already here: Bo"),
        ({"after": 1, "leaving": list(range(9))}, "at least two people"),
        ({"after": 1, "state": "forged"}, "can no longer be read"),
    ],
)
def test_a_refused_change_leaves_the_rounds_on_the_page(client, fields, words):
    reply = act(client, "replan", planned(client), **fields)
    assert reply["HX-Retarget"] == "#refusal"
    assert words in reply.text


def test_the_csv_has_a_row_a_person_and_runs_no_formula(client):
    page = planned(client, text="=SUM(A1) x, 3\nBo, 4\nCy, 5\nDi, 6\nEd, 7", substitutes="on", rounds=5)
    header, first, *rest = csv.reader(io.StringIO(act(client, "csv", page).content.decode("utf-8-sig")))
    assert header == ["Name", "Round 1", "Round 2", "Round 3", "Round 4", "Round 5"]
    assert first[0] == "'=SUM(A1) x"
    assert [row.count("Sits out") for row in (first, *rest)] == [1] * 5
    assert "Bo,4" in act(client, "csv", page, ratings="on").text


@pytest.mark.parametrize("ratings", [{}, {"ratings": "on"}])
def test_a_share_link_has_every_view_and_no_tag_or_rule(member, ratings):
    client = browser_of(member)
    page = planned(client, text="Ann, 1371, #shy\nBo, 1471\nCy, 1571\nDi, 1671", apart="Ann, Bo, Cy")
    act(client, "share", page, **ratings)
    share = Share.objects.get()
    assert ("1371" in str(share.summary), share.has_ratings) == (bool(ratings), bool(ratings))
    assert not any(word in str(share.summary) for word in ("shy", "apart"))
    assert "By person" in client.get(share.get_absolute_url()).text
    assert "Round 3 of 3" in client.get(reverse("share-wall", args=[share.token])).text
    assert "3 rounds of 2 teams" in client.get(reverse("shares")).text


CLASS = "Name,Gender,Rating\nAnn,F,1\nBo,M,2\nCy,F,3\nDi,M,4"


def test_an_arrival_typed_as_a_row_of_the_list_has_its_attributes(client):
    page = act(client, "replan", planned(client, text=CLASS), after=1, arriving="Noor, F\n\nOli\tm\t7\nPia, 3")
    arrived = [(each.name, each.rating, each.tags) for each in QuickRounds.unpack(page.context["state"]).people[4:]]
    assert arrived == [("Noor", None, {"gender: f"}), ("Oli", 7, {"gender: m"}), ("Pia", 3, set())]


def test_a_broken_rule_about_an_attribute_is_said_in_words(client):
    page = planned(client, text=CLASS, mix=["gender"], not_alone=["gender"])
    assert "“nobody is the only f (gender) in a team”" in page.text
    assert "#gender" not in page.text
