from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from squads.engine.calibration import Bin
from squads.results.calibration import judged
from squads.results.services.seasons import start_season
from squads.results.standings import player_results, standings
from tests.squads.results.scenes import START, play

MONTHS_LATER = 24 * 60


def table(member, season=None):
    return [(row.place, row.name, str(row.record), row.is_inactive) for row in standings(member, season)]


def test_level_players_share_a_place_and_absent_ones_are_marked(member, players):
    ana, ben, cy, dee, *_ = players
    play(member, [ana, ben], [cy, dee])
    play(member, [ana], [cy], None, hour=MONTHS_LATER)
    assert table(member) == [
        (1, "Ana", "1–0–1", False),
        (1, "Ben", "1–0", True),
        (3, "Cy", "0–1–1", False),
        (3, "Dee", "0–1", True),
    ]


def test_an_old_season_reads_as_it_ended(league, member, players):
    spring = start_season(league, "Spring", START)
    play(member, players[:1], players[1:2])
    final_strength = standings(member, spring)[0].strength
    summer = start_season(league, "Summer", START + timedelta(hours=MONTHS_LATER))
    assert table(member, summer) == []
    play(member, players[:1], players[1:2], 1, hour=MONTHS_LATER)
    assert table(member, spring) == [(1, "Ana", "1–0", False), (2, "Ben", "0–1", False)]
    assert standings(member, spring)[0].strength == final_strength
    assert table(member, summer)[0] == (1, "Ben", "1–0", False)


@pytest.mark.parametrize(("name", "starts_at"), [("SPRING", None), ("Summer", START)])
def test_seasons_differ_in_name_and_start(league, name, starts_at):
    start_season(league, "Spring", START)
    with pytest.raises(ValidationError, match="season"):
        start_season(league, name, starts_at)


def test_partners_and_rivals_need_a_few_games_and_more_games_weigh_more(member, players):
    ana, ben, cy, dee, eli, fay = players
    for partner, rival, winners in [(ben, eli, [0] * 3), (cy, fay, [0] * 9 + [1] * 2), (dee, ben, [0] * 2)]:
        for winner in winners:
            play(member, [ana, partner], [rival], winner)
    found = player_results(member, ana)
    assert [(other.name, str(record)) for other, record in found.partners] == [("Cy", "9–2"), ("Ben", "3–0")]
    assert [other.name for other, _ in found.rivals] == ["Eli", "Fay"]


@pytest.mark.parametrize(
    ("games", "observed", "verdict"),
    [(49, 0.1, "too_few"), (100, 0.52, "matched"), (100, 0.5, "too_bold"), (100, 0.7, "too_cautious")],
)
def test_odds_are_faulted_only_beyond_luck(games, observed, verdict):
    assert judged(Bin(0.5, 1, games, predicted=0.6, observed=observed)).verdict == verdict
