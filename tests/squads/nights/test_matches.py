"""An evening of three or more teams."""

import pytest
from django.core.exceptions import ValidationError

from squads.draws.services.saved import move_player, reroll
from squads.draws.splits import Move
from squads.nights.evening import Evening
from squads.nights.recap import recap_of
from squads.nights.services import games, nights
from squads.nights.services.matches import record_match
from squads.profiles.services.erasing import erase_player
from tests.conftest import api_of
from tests.squads.nights.helpers import in_club, mark, page_of, play, press, rated, tag, teams
from tests.squads.nights.test_api import CLUB, call, start


@pytest.fixture
def host(club, admin):
    return in_club(club, admin)


@pytest.fixture
def players(host):
    return rated(host, range(1, 19))


@pytest.fixture
def night(host, players):
    night = nights.start_night(host, players[:17], team_count=3, team_size=5)
    games.next_game(host, night)
    return night


def bibs(night):
    [revision] = Evening(night).revisions
    return {player: name for name, team in zip(revision.team_names, teams(revision), strict=True) for player in team}


def credited(result):
    return {player for side in result.sides for player in side.players}


def test_everyone_has_a_bib_all_evening_and_new_teams_must_be_asked_for(host, players, night):
    before = bibs(night)
    assert (before.keys(), set(before.values())) == (set(players[:17]), {"Blue", "Red", "Green"})
    assert "extra player" not in page_of(host, night).text
    for _ in range(4):
        record_match(host, night, None)
        assert not games.next_game(host, night).is_new
    assert bibs(night) == before
    assert "Next game" not in page_of(host, night).text
    assert "<h1>Game 5</h1>" in press(host, night, "night-games", new_teams="").text
    assert bibs(night) != before


def test_new_teams_before_any_match_skip_the_old_ones(host, night):
    before = bibs(night)
    games.new_teams(host, night)
    assert (bibs(night) != before, Evening(night).game_number) == (True, 1)


def test_the_page_takes_a_tap_or_a_score_once_and_keeps_the_table(host, night):
    behind = Evening(night).version
    assert "Next: Blue v Green" in page_of(host, night).text
    press(host, night, "night-matches", team_a=0, team_b=1, winner=1)
    assert "moved on" in press(host, night, "night-matches", seen=behind, team_a=0, team_b=1, winner=0).text
    matches = press(host, night, "night-matches", team_a=0, team_b=2, score_a=1, score_b=3).context["overview"].matches
    assert matches.names_on == ["Red", "Green"]
    assert [(name, row.points) for name, row in matches.table] == [("Green", 3), ("Red", 3), ("Blue", 0)]
    recap = recap_of(night)
    assert [(game.number, game.verdict) for game in recap.games] == [(1, "Red won"), (2, "Green won 3–1")]
    assert recap.tables == [matches.table]


def test_each_match_credits_those_who_played_it(host, players, night):
    before = bibs(night)
    leaver = next(player for player, bib in before.items() if bib == "Blue")
    first = record_match(host, night, 0)
    mark(host, night, leaver, has_left=True)
    nights.check_in(host, night, [players[17]])
    assert f"{players[17]}</strong> joins {bibs(night)[players[17]]}" in page_of(host, night).text
    later = credited(record_match(host, night, 0)) | credited(record_match(host, night, 1))
    assert leaver in credited(host.league.results.get(pk=first.pk))
    assert later == set(players) - {leaver}
    assert sum(before.get(player, bib) != bib for player, bib in bibs(night).items()) <= 1


def test_someone_who_comes_back_has_their_own_bib_again(host, players, night):
    before = bibs(night)
    for player in (each for each in before if list(before.values()).count(before[each]) == 6):
        mark(host, night, player, has_left=True)
        mark(host, night, player, has_left=False)
        assert bibs(night) == before


def test_a_late_keeper_joins_the_team_that_has_none(host, players):
    keepers = [players[0], players[1], players[17]]
    tag(host.league, keepers, "keeper")
    night = nights.start_night(host, players[:15], team_count=3)
    games.next_game(host, night)
    nights.check_in(host, night, keepers[2:])
    assert len({bibs(night)[keeper] for keeper in keepers}) == 3
    assert record_match(host, night, 0).on_pitch


def test_an_erased_player_is_credited_no_further(host, night):
    gone = next(player for player, bib in bibs(night).items() if bib == "Blue")
    erase_player(gone)
    assert gone not in credited(record_match(host, night, 0))


def test_between_matches_two_can_swap_but_the_teams_are_not_rerolled(host, night):
    record_match(host, night, 0)
    [revision] = Evening(night).revisions
    one, other = (team[0] for team in teams(revision)[:2])
    move_player(host, revision.sheet, Move(one.pk, other.pk))
    assert bibs(night)[one] == "Red"
    with pytest.raises(ValidationError, match="have a result"):
        reroll(host, revision.sheet)


def test_too_few_for_the_teams_is_said_and_two_teams_can_play_on(host, players):
    night = nights.start_night(host, players[:3], team_count=3)
    games.next_game(host, night)
    record_match(host, night, 0)
    mark(host, night, players[0], has_left=True)
    with pytest.raises(ValidationError, match="Too few"):
        record_match(host, night, None)
    nights.set_format(host, night, team_count=2)
    assert len(play(host, night).teams) == 2


def test_winner_stays_on_by_rest(host, players):
    api = api_of(host)
    night = start(api, CLUB, players[:16], team_count=3, fixtures="winner_stays", fresh=False)
    game = call(api, "post", f"{night}games/", status=201)
    asked = call(api, "get", night)
    assert (asked["matches"]["on"], asked["matches"]["next"], asked["asks_about_extra_player"]) == ([0, 1], [2], True)
    state = call(api, "post", f"{night}matches/", {"winner": 1, "scores": [0, 2], "seen": asked["version"]}, 201)
    assert (state["matches"]["on"], state["matches"]["table"][0]["name"], state["game"]) == ([1, 2], "Red", 2)
    call(api, "post", f"{night}matches/", {"winner": 1, "seen": asked["version"]}, 400)
    assert "winner" in call(api, "post", f"{night}matches/", {"winner": 0}, 400)
    settled = call(api, "post", f"{night}extra-player/", {"extra_player": "rotates"})
    assert settled["matches"]["teams"] == state["matches"]["teams"]
    assert call(api, "post", f"{night}games/")["id"] == game["id"]
    assert call(api, "post", f"{night}games/", {"new_teams": True}, 201)["id"] != game["id"]
    assert call(api, "get", f"{night}recap/")["tables"][0][0]["points"] == 3
