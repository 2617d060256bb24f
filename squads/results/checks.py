"""What every game must satisfy, however it reaches the league."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from rosters.files.results import MAX_GAMES
from rosters.models import League
from squads.models import Result

MAX_SIDE = 100
MAX_SCORE = 1_000_000
EARLIEST = datetime(1900, 1, 1, tzinfo=UTC)
# Clocks and time zones may be a little out.
FUTURE_ALLOWED = timedelta(days=1)

Scores = tuple[float, float] | None


def require_room(league: League, newcomers: int) -> None:
    if league.results.count() + newcomers > MAX_GAMES:
        raise ValidationError(f"A league holds {MAX_GAMES:,} results at most.")


def check_sides(first: Sequence[object], second: Sequence[object]) -> None:
    if not (0 < len(first) <= MAX_SIDE and 0 < len(second) <= MAX_SIDE):
        raise ValidationError({"teams": f"Each team needs from 1 to {MAX_SIDE} players."})
    if len({*first, *second}) < len(first) + len(second):
        raise ValidationError({"teams": "A player cannot be in a game twice."})


def check_result(result: Result) -> None:
    if not EARLIEST <= result.played_at <= timezone.now() + FUTURE_ALLOWED:
        raise ValidationError({"played_at": "A game cannot be dated in the future, or before 1900."})
    if result.winner is None and result.lineup:
        raise ValidationError({"winner": "A line-up's game cannot end in a tie."})
    if result.scores is None:
        return
    if not all(0 <= score <= MAX_SCORE for score in result.scores):
        raise ValidationError({"scores": f"A score is a number from 0 to {MAX_SCORE:,}."})
    # Level scores can still have a winner, after a shoot-out.
    if leader(result.scores) not in (None, result.winner):
        raise ValidationError({"scores": "The team with the higher score must be the winner."})


def leader(scores: tuple[float, float]) -> int | None:
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])
