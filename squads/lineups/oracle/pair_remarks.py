"""What could be said of two players' history, as team-mates or as opponents."""

from collections.abc import Iterator

from squads.lineups.oracle import citing
from squads.lineups.oracle.findings import Citation, Stat
from squads.lineups.oracle.scouting import Scouted
from squads.lineups.oracle.solo_remarks import BEYOND_LUCK, GAMES_TO_JUDGE, GAMES_TO_QUOTE, LEANING, surprise
from squads.lineups.oracle.writing import Remark

REGULAR_DUO_GAMES = 10
# Among so many pairs some record is bound to look striking, so it must do more to be news.
ANY_PAIR_DISCOUNT = 0.8


def records_together(a: Scouted, b: Scouted, fewest: int) -> Iterator[Citation]:
    if a.queued_with(b)[1] >= fewest:
        yield citing.wins_together(a, b)
    if (in_house := a.records.together(a.id, b.id)).games >= fewest:
        yield citing.in_house_wins(Stat.IN_HOUSE_TOGETHER, in_house, a, b)


def luck_of(record: Citation) -> float:
    return surprise(int(record.value), record.sample)


def on_duo(a: Scouted, b: Scouted) -> list[Remark]:
    """All that two partners have played together, the longer record first."""
    records = sorted(records_together(a, b, 1), key=lambda record: -record.sample)
    if not records:
        return [Remark("together.never", games=citing.games_together(a, b))]
    longer, *shorter = records
    also = [Remark("together.also", record=citing.as_tally(record)) for record in shorter]
    if longer.sample < GAMES_TO_QUOTE:
        return [Remark("together.early", record=citing.as_tally(longer)), *also]
    luck = luck_of(longer)
    topic = "together.even" if abs(luck) < LEANING else "together.good" if luck > 0 else "together.poor"
    return [Remark(topic, record=longer), *also]


def on_allies(a: Scouted, b: Scouted) -> Iterator[Remark]:
    for record in records_together(a, b, GAMES_TO_JUDGE):
        if (luck := luck_of(record)) >= BEYOND_LUCK:
            yield Remark("factor.allies", ANY_PAIR_DISCOUNT * luck, both=(a, b), team=a.team, record=record)


def on_opponents(a: Scouted, b: Scouted) -> Iterator[Remark]:
    if (games := a.queued_with(b)[1]) >= REGULAR_DUO_GAMES:
        interest = 1.3 + 1.5 * games / a.stats.games
        yield Remark("factor.split", interest, both=(a, b), games=citing.games_together(a, b))
    meetings = citing.latest(a.records.against(a.id, b.id))
    if meetings.games < GAMES_TO_QUOTE:
        return
    luck, share_a_lane = abs(surprise(meetings.wins, meetings.wins + meetings.losses)), a.role == b.role
    if luck >= BEYOND_LUCK:
        topic, interest = "factor.rivalry", luck if share_a_lane else ANY_PAIR_DISCOUNT * luck
    elif share_a_lane and luck < LEANING:
        topic, interest = "lane.close_rivalry", 1.0
    else:
        return
    ahead, behind = (a, b) if meetings.net >= 0 else (b, a)
    record = citing.in_house_wins(Stat.IN_HOUSE_AGAINST, a.records.against(ahead.id, behind.id), ahead, behind)
    yield Remark(topic, interest, a=ahead, b=behind, both=(a, b), record=record)
