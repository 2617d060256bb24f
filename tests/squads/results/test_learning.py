"""A history that is too long to learn under the lock. Tests run in a transaction, as a write does."""

import pytest

from squads.results import strengths
from squads.results.learning import QUICK_GAMES, learn
from squads.results.services import recording
from squads.results.services.importing import import_results
from tests.conftest import api_of, browser_of
from tests.squads.results.scenes import play

LONG_HISTORY = "game,team,player,won,date\n" + "".join(
    f"{game},a,Ana,{game % 2},2001-01-01\n{game},b,Ben,{1 - game % 2},\n" for game in range(QUICK_GAMES + 2)
)


@pytest.fixture
def ana(admin, players):
    import_results(admin, LONG_HISTORY)
    return players[0]


def test_under_the_lock_a_new_game_is_learned_but_a_changed_past_waits(league, admin, players, ana):
    def strength():
        return strengths.learned_facts(league)[ana.pk].learned

    learn(league)
    before = strength()
    play(admin, [ana], players[1:2])
    after_win = strength()
    assert after_win > before
    recording.void(admin, league.results.first())
    assert strength() == after_win
    learn(league)
    assert strength() != after_win


def test_a_request_that_cannot_wait_is_asked_to_come_back(admin, ana, monkeypatch):
    monkeypatch.setattr(learn, "last", lambda league: None)  # as in a process that has just started
    page, call = browser_of(admin).get("/leagues/rift/standings/"), api_of(admin).get("/api/v1/leagues/rift/standings/")
    assert [(reply.status_code, reply["Retry-After"]) for reply in (page, call)] == [(503, "2")] * 2
    assert (page["Refresh"], "reload itself" in page.text) == ("2", True)
    assert "being worked out" in call.json()["detail"]
