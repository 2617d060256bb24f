"""Counting the votes for a game's best player. Only winners are ever named, and never who voted for whom."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, QuerySet

from squads.models import Result, Vote


class Poll(NamedTuple):
    winners: list[int]  # Players with equally many votes share the honour.
    votes_each: int
    votes_cast: int


def polls_of(results: QuerySet[Result]) -> dict[int, Poll]:
    """By the id of each result that has a vote."""
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    votes = Vote.objects.filter(result__in=results.order_by()).values_list("result", "player").annotate(Count("pk"))
    for result, player, count in votes:
        counts[result][player] = count
    return {result: _poll(by_player) for result, by_player in counts.items()}


def _poll(counts: dict[int, int]) -> Poll:
    most = max(counts.values())
    return Poll([player for player, count in counts.items() if count == most], most, sum(counts.values()))
