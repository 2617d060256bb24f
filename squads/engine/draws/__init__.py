"""Rated and random draws: people, sizes, rules and a seed in; teams, the gap and what is proven out."""

from .captains import captains
from .drawing import draw, evaluate
from .names import NAME_STYLES, team_names
from .request import (
    Apart,
    DrawError,
    DrawRequest,
    Entrant,
    Measure,
    NotAlone,
    Pin,
    Rule,
    Sizes,
    Spread,
    Teams,
    Together,
    Turns,
)
from .result import BrokenRule, Cause, Draw, Reason, Reroll
from .sizes import plan_sizes
from .top_heavy import top_heavy

__all__ = [
    "NAME_STYLES",
    "Apart",
    "BrokenRule",
    "Cause",
    "Draw",
    "DrawError",
    "DrawRequest",
    "Entrant",
    "Measure",
    "NotAlone",
    "Pin",
    "Reason",
    "Reroll",
    "Rule",
    "Sizes",
    "Spread",
    "Teams",
    "Together",
    "Turns",
    "captains",
    "draw",
    "evaluate",
    "plan_sizes",
    "team_names",
    "top_heavy",
]
