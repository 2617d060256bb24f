"""Groups for many rounds: a draw's people, sizes and rules in; rounds with the fewest repeated pairs out."""

from .history import meetings_in
from .planning import Plan, plan_rounds
from .request import MAX_PEOPLE, MAX_ROUNDS, PastRound, RoundsRequest, check_limits

__all__ = [
    "MAX_PEOPLE",
    "MAX_ROUNDS",
    "PastRound",
    "Plan",
    "RoundsRequest",
    "check_limits",
    "meetings_in",
    "plan_rounds",
]
