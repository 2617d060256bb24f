from collections import namedtuple
from datetime import timedelta
from itertools import groupby
from random import Random

import pytest
from django.core.exceptions import ValidationError

from squads.engine.calibration import Bin
from squads.results.calibration import judged
from squads.results.records import Records
from squads.results.services.seasons import start_season
from squads.results.standings import player_results, standings
from tests.squads.results.scenes import START, play

MONTHS_LATER = 24 * 60


def table(member, season=None):
    return [(row.place, row.name, str(row.record), row.is_inactive) for row in standings(member, season)]


Game = namedtuple("Game", "team_a team_b outcome played_at")


def test_level_players_share_a_place_and_absent_ones_are_marked(member, players):
    ana, ben, cy, dee, *_ = players
    play(member, [ana, ben], [cy, dee])
    assert [place for place, *_ in table(member)] == [1, 1, 3, 3]
    play(member, [ana], [cy], None, hour=MONTHS_LATER)
    assert table(member) == [
        (1, "Ana", "1–0–1", False),
        (2, "Cy", "0–1–1", False),
        (3, "Ben", "1–0", True),
        (4, "Dee", "0–1", True),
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


def test_form_movement_and_attendance_and_the_inactive_below(member, players):
    ana, ben, cy, dee, *_ = players
    for hour in range(3):
        play(member, [dee], [cy], hour=hour)
    for hour, winner in enumerate([0, 0, None], 24 * 60):
        play(member, [ana], [ben], winner, hour=hour)
    for hour in range(24 * 67, 24 * 67 + 5):  # Past midnight, and still one session.
        play(member, [ben], [ana, cy], hour=hour)
    rows = standings(member, None)
    assert [(row.name, row.place, row.movement, row.sessions) for row in rows] == [
        ("Ben", 1, 1, 2),
        ("Ana", 2, -1, 2),
        ("Cy", 3, 1, 2),
        ("Dee", 4, -1, 1),
    ]
    assert (rows[3].is_inactive, rows[3].attendance, rows[3].record.form) == (True, 1 / 3, ("win",) * 3)


def test_runs_form_and_sessions_agree_with_counting_by_hand():
    dice = Random(1)
    for _ in range(50):
        history, verdicts, days, day = [], [], set(), 0
        for _ in range(dice.randrange(30)):
            day += dice.random() < 0.4
            outcome, player = dice.choice([1.0, 1.0, 0.0, 0.5]), dice.choice([1, 1, 2])
            history.append(Game((player,), (3,), outcome, START + timedelta(days=day)))
            if player == 1:
                verdicts.append({1.0: "win", 0.0: "loss", 0.5: "tie"}[outcome])
                days.add(day)
        records = Records(history)
        runs = [len(list(run)) for verdict, run in groupby(verdicts) if verdict == "win"]
        own = records.of(1)
        assert (own.form, own.longest_winning_run) == (tuple(verdicts[-5:]), max(runs, default=0))
        assert records.sessions_of(own.played) == len(days)
