"""Counting the votes for a game's best player. Only winners are ever named, and never who voted for whom."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from rosters.common.caching import per_league
from rosters.models import League
from squads.models import Result, Vote
from squads.results.history import MAX_FETCHED_BY_ID, played_games


class Poll(NamedTuple):
    winners: list[int]  # Players with equally many votes share the honour.
    votes_each: int
    votes_cast: int


class _Count(NamedTuple):
    polls: dict[int, Poll]
    newest_vote: int


class _BallotBox:
    """A vote does not touch the league, so each reader looks for news, and only the polls with news are counted again.

    A changed vote is a new row. One that was taken back leaves no row, and shows as a wrong total.
    """

    def __init__(self, league: League, earlier: "_BallotBox | None") -> None:
        self.stamps: dict[int, str] = {game.id: game.stamp for game in played_games(league)}
        self.count: _Count | None = None
        if earlier and (count := earlier.count):
            changed = [pk for pk, _ in self.stamps.items() ^ earlier.stamps.items()]
            self.count = _Count(_recounted(league, count.polls, changed), count.newest_vote)

    def polls(self, league: League) -> dict[int, Poll]:
        votes = Vote.objects.filter(result__league=league, result__is_voided=False)
        now = votes.aggregate(cast=Count("pk"), newest=Max("pk", default=0))
        polls, newest = self.count or _Count({}, now["newest"])
        if now["newest"] > newest:
            polls = _recounted(league, polls, list(votes.filter(pk__gt=newest).values_list("result", flat=True)))
        if sum(poll.votes_cast for poll in polls.values()) != now["cast"]:
            polls = polls_of(league.results.standing())
        self.count = _Count(polls, now["newest"])
        return polls


@per_league
def _ballot_box(league: League) -> _BallotBox:
    return _BallotBox(league, _ballot_box.last(league))


def league_polls(league: League) -> Mapping[int, Poll]:
    """`polls_of` all the league's standing results."""
    return _ballot_box(league).polls(league)


def _recounted(league: League, polls: dict[int, Poll], results: list[int]) -> dict[int, Poll]:
    if len(results) > MAX_FETCHED_BY_ID:
        return polls_of(league.results.standing())
    others = polls.copy()
    for pk in results:
        others.pop(pk, None)
    return others | polls_of(league.results.standing().filter(pk__in=results))


def is_vote_closed(result: Result) -> bool:
    return result.votes.filter(voter=None).exists()


def polls_of(results: QuerySet[Result]) -> dict[int, Poll]:
    """By the id of each result that has a vote."""
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    votes = Vote.objects.filter(result__in=results.order_by()).values_list("result", "player").annotate(Count("pk"))
    for result, player, count in votes.order_by("result", "player"):
        counts[result][player] = count
    return {result: _poll(by_player) for result, by_player in counts.items()}


def _poll(counts: dict[int, int]) -> Poll:
    most = max(counts.values())
    return Poll([player for player, count in counts.items() if count == most], most, sum(counts.values()))
