"""The JSON that a line-up's revision keeps. Seats 0 to 4 are Blue and 5 to 9 Red, in role order; the bench follows.

Stored line-ups must open in every later release: add fields with defaults, and migrate any other change.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from squads.engine.lineups.facts import PlayerFacts
from squads.engine.lineups.lineup import Cause, CompromiseKind
from squads.engine.lineups.model import Part, SeatKind
from squads.models import Revision

TEAM_NAMES = ("Blue", "Red")

ChangeKind = Literal["model", "locks", "rules", "rank", "games", "wishes", "results"]


class Inputs(Struct):
    model: str
    facts: list[PlayerFacts]  # By seat, with the seat's number as the key.
    locks: dict[int, str]
    together: list[list[int]]
    apart: list[list[int]]
    is_provisional: bool


class Compromise(Struct):
    kind: CompromiseKind
    seats: list[int]
    role: str | None
    cause: Cause | Literal["lobbies"] | None = None  # Of a broken rule. "lobbies": part of it has no seat here.


class Alternative(Struct):
    seats: list[int]  # Who would sit in seats 0 to 9.
    objective: float
    gap: float
    odds: float
    is_best: bool = False  # The search's own choice, which is on offer once the teams have been changed by hand.


class SecondOpinion(Struct):
    model: str
    totals: tuple[float, float]
    objective: float


class Change(Struct):
    """One reason why the same players got other teams than last time."""

    kind: ChangeKind
    seats: list[int] = []


class Outcome(Struct):
    totals: tuple[float, float]
    spreads: tuple[float, float]
    objective: float
    parts: list[Part]
    seat_kinds: list[SeatKind]
    compromises: list[Compromise]
    second_opinion: SecondOpinion
    valid_count: int | None  # None when the teams were set by hand or repaired.
    alternatives: list[Alternative]
    earlier_sheet: int | None = None
    earlier_revision: int = 1
    changes: list[Change] = []


def inputs_of(revision: Revision) -> Inputs:
    return msgspec.convert(revision.inputs, Inputs, str_keys=True)


def outcome_of(revision: Revision) -> Outcome:
    return msgspec.convert(revision.outcome, Outcome)


def as_json(value: Struct) -> object:
    return msgspec.to_builtins(value, str_keys=True, order="deterministic")
