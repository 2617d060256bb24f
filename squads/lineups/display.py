"""A stored line-up in words and rows, for pages, REST and chat alike."""

from dataclasses import dataclass
from functools import cached_property

from rosters.common.wording import listed
from rosters.models import Player
from squads.engine.lineups import calibrated
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE
from squads.lineups import stored
from squads.models import Revision, Seat

SEAT_LABELS = {"off-role": "off-role", "offered": "offered role", "autofill": "autofill", "guess": "guess"}
COMPROMISES = {
    "lock": "{names} could not be locked to {role}, which has only two seats.",
    "together": "{names} could not be kept together.",
    "apart": "{names} could not be kept apart.",
    "refused": "{names} has to play {role}, a role they refuse.",
    "autofill": "{names} is autofilled to {role}, with hardly any games there.",
}
HAND_COMPROMISES = COMPROMISES | {
    "lock": "{names} is not in {role}, the role they were locked to.",
    "together": "{names} are not kept together.",
    "apart": "{names} are not kept apart.",
    "refused": "{names} plays {role}, a role they refuse.",
}
CHANGES = {
    "model": "The other model was used.",
    "locks": "The role locks are different.",
    "rules": "The league's rules changed.",
    "rank": "Ranks moved for {names}.",
    "games": "New games were counted for {names}.",
    "wishes": "Stated roles changed for {names}.",
    "results": "The league's results have moved their scores since.",
}


@dataclass(frozen=True)
class ShownSeat:
    seat: Seat
    kind: str

    @property
    def label(self) -> str:
        return SEAT_LABELS.get(self.kind, "")

    @property
    def is_past_the_scale(self) -> bool:
        return not 0 <= round(self.seat.score or 0) <= 100

    @property
    def score(self) -> int:
        return round(calibrated.display(self.seat.score or 0))


@dataclass(frozen=True)
class ShownAlternative:
    alternative: stored.Alternative
    teams: tuple[list[Player], list[Player]]


class ShownLineUp:
    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.outcome = stored.outcome_of(revision)

    @property
    def model(self) -> str:
        return str(self.revision.inputs["model"])

    @property
    def is_provisional(self) -> bool:
        return bool(self.revision.inputs["is_provisional"])

    @property
    def is_optimal(self) -> bool:
        return self.outcome.valid_count is not None

    @property
    def is_past_the_scale(self) -> bool:
        return any(each.is_past_the_scale for team in self.teams for each in team)

    @cached_property
    def teams(self) -> tuple[list[ShownSeat], list[ShownSeat]]:
        seats = list(map(ShownSeat, self.revision.seating, self.outcome.seat_kinds))
        return seats[:TEAM_SIZE], seats[TEAM_SIZE:]

    @property
    def lanes(self) -> list[tuple[ShownSeat, ShownSeat]]:
        return list(zip(*self.teams, strict=True))

    @cached_property
    def compromises(self) -> list[str]:
        wording = COMPROMISES if self.is_optimal else HAND_COMPROMISES
        return [
            wording[each.kind].format(names=self.names(each.seats), role=(each.role or "").lower())
            for each in self.outcome.compromises
        ]

    @cached_property
    def changes(self) -> list[str]:
        return [CHANGES[each.kind].format(names=each.seats and self.names(each.seats)) for each in self.outcome.changes]

    @cached_property
    def alternatives(self) -> list[ShownAlternative]:
        return [
            ShownAlternative(each, (self.players(each.seats[:TEAM_SIZE]), self.players(each.seats[TEAM_SIZE:PLAYERS])))
            for each in self.outcome.alternatives
        ]

    def players(self, seats: list[int]) -> list[Player]:
        return [self.revision.seating[number].player for number in seats]

    def names(self, seats: list[int]) -> str:
        return listed(self.players(seats))
