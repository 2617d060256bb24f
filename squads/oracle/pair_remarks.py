"""What could be said of two players' history, as team-mates or as opponents."""

from collections.abc import Iterator

from squads.oracle import citing
from squads.oracle.findings import Citation, Stat
from squads.oracle.scouting import Scouted
from squads.oracle.solo_remarks import BEYOND_LUCK, GAMES_TO_JUDGE, GAMES_TO_QUOTE, LEANING, surprise
from squads.oracle.writing import Remark

GAMES_FOR_A_RECORD = 3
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


def on_duo(a: Scouted, b: Scouted) -> Iterator[Remark]:
    """The record of two who share a lane, or the lack of one."""
    records = list(records_together(a, b, GAMES_FOR_A_RECORD))
    for record in records:
        weight, luck = record.sample / REGULAR_DUO_GAMES, luck_of(record)
        if record.sample < GAMES_TO_QUOTE:
            yield Remark("together.early", 1 + weight, record=record)
        else:
            topic = "together.even" if abs(luck) < LEANING else "together.good" if luck > 0 else "together.poor"
            yield Remark(topic, 3 + weight + abs(luck), record=record)
    if records:
        return
    if (in_house := a.records.together(a.id, b.id)).games:
        yield Remark("together.few", games=citing.in_house_games_together(in_house, a, b))
    else:
        games = citing.games_together(a, b)
        yield Remark("together.few" if games.value else "together.never", games=games)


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
