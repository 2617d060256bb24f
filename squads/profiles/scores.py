"""A player's scores as pages and calls show them."""

from typing import NamedTuple

from rosters.models import League, Player
from squads.engine.lineups import calibrated, classic
from squads.engine.lineups.facts import PlayerFacts
from squads.engine.lineups.model import Part, Placement
from squads.results.strengths import learned_facts

CALIBRATED, CLASSIC = League.Scoring.CALIBRATED, League.Scoring.CLASSIC
# Strength is the number that the standings and the odds use, whichever model makes a league's teams.
NAMES: dict[str, str] = {CALIBRATED: "Strength", CLASSIC: "Classic score"}


class Column(NamedTuple):
    """One role under one model. A score that is taken from another role's has no parts."""

    role: str
    score: float
    kind: str
    uncertainty: float
    parts: tuple[Part, ...]


class Breakdown(NamedTuple):
    model: League.Scoring
    score: float
    uncertainty: float
    roles: list[Column]

    @property
    def name(self) -> str:
        return NAMES[self.model]

    @property
    def rows(self) -> list[tuple[Part, list[Part | None]]]:
        """Each part across the roles, after one of them for its label and weight."""
        sample = max((column.parts for column in self.roles), key=len)
        return [
            (part, [column.parts[place] if column.parts else None for column in self.roles])
            for place, part in enumerate(sample)
        ]


def facts_for(player: Player) -> PlayerFacts:
    league = player.league
    if player.pk not in learned_facts(league):  # added since the league was loaded
        league.refresh_from_db(fields=["version"])
    return learned_facts(league)[player.pk]


def headline_score(facts: PlayerFacts, model: str) -> float:
    """One number for a player: Calibrated's overall strength, or the Classic score of their main role."""
    if model == CALIBRATED:
        return calibrated.strength(facts)
    return next(seat.score for seat in classic.candidate(facts).seats if seat.kind in ("main", "guess"))


def breakdowns(facts: PlayerFacts, first: str) -> list[Breakdown]:
    both = [
        Breakdown(
            CALIBRATED,
            headline_score(facts, CALIBRATED),
            calibrated.overall(facts).uncertainty,
            [_calibrated_column(facts, seat) for seat in calibrated.candidate(facts).seats],
        ),
        Breakdown(
            CLASSIC,
            headline_score(facts, CLASSIC),
            0,
            [_classic_column(facts, seat) for seat in classic.candidate(facts).seats],
        ),
    ]
    return sorted(both, key=lambda breakdown: breakdown.model != first)


def _calibrated_column(facts: PlayerFacts, seat: Placement) -> Column:
    parts = calibrated.score(facts, seat.role).parts
    return Column(seat.role, seat.score, seat.kind, seat.uncertainty, parts)


def _classic_column(facts: PlayerFacts, seat: Placement) -> Column:
    found = classic.guess(facts) if seat.kind == "guess" else classic.score(facts, seat.role)
    return Column(seat.role, seat.score, seat.kind, 0, found.parts if found else ())
