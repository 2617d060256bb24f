"""What could be said of two players' history, as team-mates or as opponents."""

from collections.abc import Iterator

from squads.honours.lanes import MIN_MEETINGS
from squads.lineups.oracle import citations as cite
from squads.lineups.oracle.findings import Citation, Stat
from squads.lineups.oracle.player_remarks import BEYOND_LUCK, GAMES_TO_JUDGE, GAMES_TO_QUOTE, LEANING, surprise
from squads.lineups.oracle.scouting import SeatedPlayer
from squads.lineups.oracle.writing import Remark

REGULAR_DUO_GAMES = 10
LANE_INTEREST = 1.2
# Among so many pairs some record is bound to look striking, so it must do more to be news.
ANY_PAIR_DISCOUNT = 0.8


def records_together(a: SeatedPlayer, b: SeatedPlayer, fewest: int) -> Iterator[Citation]:
    if a.queued_with(b)[1] >= fewest:
        yield cite.wins_together(a, b)
    if (in_house := a.records.together(a.id, b.id)).games >= fewest:
        yield cite.in_house_wins(Stat.IN_HOUSE_TOGETHER, in_house, a, b)


def luck_of(record: Citation) -> float:
    return surprise(int(record.value), record.sample)


def on_duo(a: SeatedPlayer, b: SeatedPlayer) -> Iterator[Remark]:
    """A record together that leans one way, or that of a regular duo."""
    for record in records_together(a, b, GAMES_TO_QUOTE):
        is_regular = record.stat == Stat.WINS_TOGETHER and record.sample >= REGULAR_DUO_GAMES
        if (luck := abs(luck_of(record))) >= LEANING or is_regular:
            yield Remark("pair.record", 1 + luck, a=a, b=b, record=record)


def on_allies(a: SeatedPlayer, b: SeatedPlayer) -> Iterator[Remark]:
    for record in records_together(a, b, GAMES_TO_JUDGE):
        if (luck := luck_of(record)) >= BEYOND_LUCK:
            yield Remark("history.allies", ANY_PAIR_DISCOUNT * luck, a=a, b=b, record=record)


def on_lane(a: SeatedPlayer, b: SeatedPlayer) -> Iterator[Remark]:
    """Their own meetings in this role. It is what happened, not a forecast, so it need not be beyond luck."""
    meetings = cite.latest(a.lanes.meetings(a.id, b.id, a.role))
    if meetings.games >= MIN_MEETINGS and meetings.wins + meetings.losses:
        a, b = (a, b) if meetings.net >= 0 else (b, a)
        topic = "history.lane_lead" if meetings.net else "history.lane_level"
        interest = LANE_INTEREST + abs(surprise(meetings.wins, meetings.wins + meetings.losses))
        yield Remark(topic, interest, a=a, b=b, record=cite.lane_wins(a, b), where=a.words.where)


def on_opponents(a: SeatedPlayer, b: SeatedPlayer) -> Iterator[Remark]:
    if a.role == b.role:
        yield from on_lane(a, b)
    if (games := a.queued_with(b)[1]) >= REGULAR_DUO_GAMES:
        interest = 1.3 + 1.5 * games / a.stats.games
        yield Remark("history.split", interest, a=a, b=b, games=cite.games_together(a, b))
    meetings = cite.latest(a.records.against(a.id, b.id))
    luck = abs(surprise(meetings.wins, meetings.wins + meetings.losses))
    if meetings.games >= GAMES_TO_QUOTE and luck >= BEYOND_LUCK:
        ahead, behind = (a, b) if meetings.net > 0 else (b, a)
        record = cite.in_house_wins(Stat.IN_HOUSE_AGAINST, a.records.against(ahead.id, behind.id), ahead, behind)
        interest = luck if a.role == b.role else ANY_PAIR_DISCOUNT * luck
        yield Remark("history.rivalry", interest, a=ahead, b=behind, record=record)
