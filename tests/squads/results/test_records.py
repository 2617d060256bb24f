from datetime import timedelta
from itertools import takewhile

from hypothesis import given
from hypothesis import strategies as st

from squads.results.history import PlayedResult
from squads.results.records import Records
from tests.squads.results.scenes import START

GAMES = st.lists(st.tuples(st.permutations(range(5)), st.sampled_from([0.0, 0.5, 1.0])), max_size=12)
VERDICTS = {1.0: "win", 0.0: "loss", 0.5: "tie"}
UNUSED = dict.fromkeys(["stamp", "sided", "published_odds", "scores"])


def at(hour):
    return START + timedelta(hours=hour)


@given(GAMES, st.integers(0, 6), st.integers(6, 13))
def test_records_equal_a_plain_count(games, start, end):
    history = [
        PlayedResult(order[:2], order[2:4], outcome, id=100 + hour, played_at=at(hour), **UNUSED)
        for hour, (order, outcome) in enumerate(games)
    ]
    records = Records(history)
    seen = [(game, game.team_a, game.team_b, game.outcome) for game in history if 0 in game.team_a]
    seen += [(game, game.team_b, game.team_a, 1 - game.outcome) for game in history if 0 in game.team_b]
    seen.sort(key=lambda row: row[0].id)
    in_period = records.of(0).among(records.between(at(start), at(end)))
    for record, rows in [
        (records.of(0), seen),
        (records.together(0, 1), [row for row in seen if 1 in row[1]]),
        (records.against(0, 1), [row for row in seen if 1 in row[2]]),
        (in_period, [row for row in seen if at(start) <= row[0].played_at < at(end)]),
    ]:
        outcomes = [row[3] for row in rows]
        assert record.ids == [row[0].id for row in rows]
        assert [record.wins, record.losses, record.ties] == [outcomes.count(outcome) for outcome in VERDICTS]
        run = list(takewhile(outcomes[-1].__eq__, outcomes[::-1])) if outcomes else []
        assert record.streak == ((VERDICTS[run[0]], len(run)) if run else None)
