import pytest
from django.core.exceptions import ValidationError

from rosters.leagues.services.members import link_player
from rosters.players.services.players import add_player
from squads.honours.services import vote
from squads.models import Tally, Vote
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.services import recording
from tests.conftest import api_of, browser_of
from tests.squads.honours.scenes import add_scoreboard, ordinary
from tests.squads.lifecycle.archives import exported, imported, unzipped
from tests.squads.results.scenes import play


def rest(result, tail=""):
    return f"/api/v1{result.get_absolute_url()}{tail}"


def honours(member, result):
    return api_of(member).get(rest(result, "honours/")).json()


def voted_best(member, result):
    found = honours(member, result)
    return [player["name"] for player in found["voted_best"]], found["votes_cast"]


def test_a_results_address_is_for_reading_and_correcting_is_a_tap_away(member, ten):
    result = play(member, ten[:5], ten[5:])
    page = browser_of(member).get(result.get_absolute_url()).text
    assert "<h1>Blue won</h1>" in page
    assert 'name="winner"' not in page
    assert f'href="{result.get_absolute_url()}correct/"' in page
    assert [each["strength_change"] > 0 for each in honours(member, result)["players"]] == [True] * 5 + [False] * 5


def test_changes_in_strength_are_hidden_with_the_ratings(club_member, admin, club_ten):
    result = play(club_member, club_ten[:5], club_ten[5:])
    assert {each["strength_change"] for each in honours(club_member, result)["players"]} == {None}
    shown = [
        '<small class="number' in browser_of(each).get(result.get_absolute_url()).text for each in (club_member, admin)
    ]
    assert shown == [False, True]


def test_an_erased_player_has_no_change_in_strength(member, ten):
    result = play(member, ten[:5], ten[5:])
    erase_player(ten[9])
    everyone = browser_of(member).get(result.get_absolute_url()).context["story"].everyone
    assert [each.player.name for each in everyone if each.strength_change is None] == ["Former player"]


def test_each_player_has_one_vote_that_they_can_change_or_take_back(member, admin, ten):
    result = play(member, ten[:5], ten[5:])
    for player in ten[2], ten[7]:
        page = browser_of(member).post(f"{result.get_absolute_url()}vote/", {"player": player.pk}, follow=True)
    assert "Change your vote for Hal" in page.text
    api_of(admin).put(rest(result, "vote/"), {"player": ten[0].pk}, format="json")
    assert voted_best(member, result) == (["Ana", "Hal"], 2)
    assert api_of(member).put(rest(result, "vote/"), {"player": None}, format="json").json() == {"player": None}
    assert voted_best(member, result) == (["Ana"], 1)


def test_a_vote_is_refused_with_its_cause(member, admin, owner, ten):
    result = play(member, [ten[0]], ten[5:])

    def refusal(voter, player):
        reply = api_of(voter).put(rest(result, "vote/"), {"player": player.pk}, format="json")
        assert reply.status_code == 400
        return reply.text

    assert "for yourself" in refusal(member, ten[0])
    assert "Cy did not play" in refusal(member, ten[2])
    assert "Only those who played" in refusal(admin, ten[5])
    assert "Only those who played" in refusal(owner, ten[5])
    recording.void(member, result)
    assert "voided" in refusal(member, ten[5])
    assert not Vote.objects.exists()


@pytest.mark.parametrize(
    ("seat", "figures", "reason"),
    [
        (4, {"vision": 140}, "a vision score of 140"),
        (0, {"damage": 45_000}, "45,000 damage to champions"),
        (1, {"deaths": 0}, "a K/D/A of 5/0/9"),
    ],
)
def test_any_role_can_be_best_by_the_numbers(member, ten, seat, figures, reason):
    a_loser = {"kills": 30, "damage": 90_000, "gold": 25_000}
    result = add_scoreboard(play(member, ten[:5], ten[5:]), ordinary(seat8=a_loser, **{f"seat{seat}": figures}))
    best = honours(member, result)["best_by_numbers"]
    assert (best["player"]["id"], best["reason"]) == (ten[seat].pk, reason)
    assert reason in browser_of(member).get(result.get_absolute_url()).text


def test_a_note_and_goals_are_saved_as_seen(club_member, admin, club_ten):
    result = play(club_member, club_ten[:2], club_ten[2:4])
    ana, ben = (f"points-{player.pk}" for player in club_ten[:2])
    client, path = browser_of(club_member), result.get_absolute_url()
    seen = client.get(path).context["form"]["seen"].value()
    theirs = {"note": "Rain <b>", "points": [{"player": club_ten[1].pk, "points": 1}]}
    assert api_of(admin).patch(rest(result), theirs, format="json").json()["points"] == theirs["points"]

    page = client.post(path, {"seen": seen, "note": "Sun", ana: 3, ben: ""}).text
    assert "Someone has just changed this to “Rain &lt;b&gt;”" in page
    page = client.post(path, {"seen": seen, "note": "", ana: 3, ben: ""}, follow=True).text
    assert all(text in page for text in ("Rain &lt;b&gt;", "scored 3", "scored 1"))
    assert result.changes.first().detail == "goals or points changed"


@pytest.mark.parametrize(
    ("tallies", "cause"),
    [([(9, 1)], "Jo did not play"), ([(0, 1), (0, 2)], "twice"), ([(0, -1)], "greater than"), ([(0,)], "their points")],
)
def test_bad_goals_change_nothing(club_member, club_ten, tallies, cause):
    result = play(club_member, club_ten[:2], club_ten[2:4])
    points = [dict(zip(("player", "points"), (club_ten[seat].pk, *rest), strict=False)) for seat, *rest in tallies]
    reply = api_of(club_member).patch(rest(result), {"winner": 1, "note": "x", "points": points}, format="json")
    assert reply.status_code == 400
    assert cause in reply.text
    result.refresh_from_db()
    assert (result.winner, result.note, Tally.objects.count()) == (0, "", 0)


def test_a_league_moves_with_its_counts_of_votes_and_without_the_voters(member, ten, site_admin):
    vote(member, play(member, ten[:5], ten[5:]), ten[3])
    content = exported(member.league)
    assert unzipped(content)["tables/votes.jsonl"].startswith(b'["result","player"]')
    heir = imported(site_admin, content).memberships.get()
    players, result = list(heir.league.players.all()), heir.league.results.get()
    link_player(heir, players[0])
    with pytest.raises(ValidationError, match="closed when the league moved"):
        vote(heir.league.memberships.get(), result, players[3])
    recording.correct(heir, result, teams=[players[:4], players[5:9]])
    page = browser_of(heir).get(result.get_absolute_url()).text
    assert "Dee<small>1 of 1 vote" in page
    assert "Who gets your vote?" not in page


def test_votes_and_goals_follow_a_merge_and_go_with_an_erasure_or_a_correction(club_member, club_ten):
    ana, ben, cy, dee, eli, *_ = club_ten
    result = play(club_member, [ana, ben], [cy, dee, eli])
    for voter, player in (ana, cy), (cy, ben), (dee, ana), (ben, eli), (eli, ana):
        result.votes.create(voter=voter, player=player)
        result.tallies.create(player=voter, points=1)

    def left():
        votes = result.votes.values_list("voter__name", "player__name")
        return set(votes), set(result.tallies.values_list("player__name", flat=True))

    recording.correct(club_member, result, teams=[[ana, ben], [cy, dee]])
    zed = merge_players(cy, add_player(club_member.league, "Zed"))
    assert left() == ({("Ana", "Zed"), ("Zed", "Ben"), ("Dee", "Ana")}, {"Ana", "Ben", "Zed", "Dee"})
    erase_player(zed)
    assert left() == ({("Dee", "Ana")}, {"Ana", "Ben", "Dee"})
    assert "Former player</button>" not in browser_of(club_member).get(result.get_absolute_url()).text
