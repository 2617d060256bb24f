"""What a scoreboard tells the learner: how far one team was ahead, and who did more than their team-mates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from squads.engine.lineups.facts import ROLES
from squads.engine.performance import Figure, StatLine, performances
from squads.engine.priors import Key

# The logarithm of the ratio of the teams' gold, times this, measures the lead in logits to within the noise.
LOGITS_PER_GOLD, LEAD_NOISE = 8.0, 1.5
# A player's score, times this, measures how much stronger they are than their team-mates, but only loosely.
LOGITS_PER_SCORE, EDGE_NOISE = 0.5, 2.0
EDGE_FIGURES = (Figure.GOLD, Figure.DAMAGE, Figure.KDA)
# Hardly any game is won with over twice the gold, so a slip in a file counts for no more.
MOST_GOLD_RATIO = 2.0


class Margins(NamedTuple):
    """In logits. `lead` is team A's. A team's `edges` are its players' over one another, in its order, or empty."""

    lead: float
    edges: tuple[Sequence[float], Sequence[float]] = ((), ())


def margins(teams: Sequence[Sequence[Key]], lines: Sequence[Sequence[tuple[Key | None, StatLine]]]) -> Margins | None:
    """`lines` are each side's, and a stranger's has no key. None unless all ten seats have their gold."""
    golds = [[line.gold for _, line in side if line.gold] for side in lines]
    if any(len(side) != len(ROLES) for side in (*lines, *golds)):
        return None
    ratio = min(max(sum(golds[0]) / sum(golds[1]), 1 / MOST_GOLD_RATIO), MOST_GOLD_RATIO)
    return Margins(LOGITS_PER_GOLD * math.log(ratio), (_edges(teams[0], lines[0]), _edges(teams[1], lines[1])))


def _edges(team: Sequence[Key], lines: Sequence[tuple[Key | None, StatLine]]) -> Sequence[float]:
    played = performances([line for _, line in lines], EDGE_FIGURES) or []
    scores = {key: each.score for (key, _), each in zip(lines, played, strict=False)}
    if not all(key in scores for key in team):
        return ()
    mean = math.fsum(scores[key] for key in team) / len(team)
    return tuple(LOGITS_PER_SCORE * (scores[key] - mean) for key in team)
