"""Tournament-code games, from a mock of Riot."""

import json
import re

import pytest
import responses

from riot_sync.models import Account, Participation
from rosters.leagues.services.leagues import update_league
from tests.riot_sync.conftest import synced
from tests.squads.scoreboards.files import TEN, Game

OURS, THEIRS, HELD_BACK = "EUW1_1", "EUW1_2", "EUW1_3"


@pytest.fixture
def riot(league, ten, settings):
    """All ten played in two games, of which Riot gives out one. Five played in a third."""
    settings.RIOT_API_URL, settings.RIOT_API_KEY = "http://127.0.0.1:1/{route}", "RGAPI-test"
    for account in Account.objects.all():
        account.update(puuid=account.game_name, platform="euw1")

    def listing(request):
        codes = [HELD_BACK, OURS, *[THEIRS] * any(f"/{name}/" in request.url for name in TEN[:5])]
        return 200, {}, json.dumps(codes if "type=tourney" in request.url else [])

    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        mock.add_callback("GET", re.compile(".*/ids"), listing)
        mock.get(re.compile(".*/entries/"), json=[])
        mock.get(re.compile(".*/region/"), json={"region": "euw1"})
        mock.get(re.compile(f".*/{OURS}"), body=Game().match())
        mock.get(re.compile(f".*/{HELD_BACK}"), status=404)
        yield mock


def fetched(riot):
    return sorted(code for call in riot.calls for code in re.findall(r"EUW1_\d", call.request.url))


def test_the_sync_records_the_games_that_are_mostly_the_leagues_and_fetches_each_once(league, riot):
    update_league(league, reads_tournament_games=True)
    assert [synced(league).state for _ in range(2)] == ["done", "done"]
    assert league.results.get().scoreboard.lines.filter(player__isnull=False).count() == 10
    assert (fetched(riot), Participation.objects.count()) == ([OURS, HELD_BACK, HELD_BACK], 0)


def test_it_does_not_look_unless_the_league_says_so(league, riot):
    assert synced(league).state == "done"
    assert not any("tourney" in call.request.url for call in riot.calls)
