from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from rosters.models import Membership, Player
from squads.engine.nights.lobbies import Shape, shape_of
from squads.engine.nights.memory import Claim, claims_to_play
from squads.engine.nights.rotation import PastTurn, Turn
from squads.models import Night, Revision
from squads.models.nights import MAX_ROUNDS
from squads.nights.evening import Evening
from squads.results.strengths import draw_ratings

ONE_EVENING = timedelta(hours=12)


class PlannedTeams(NamedTuple):
    publish: Callable[[], Revision]  # Call it under the lock.
    solve_seconds: float = 0.0


class Place(NamedTuple):
    team: int
    role: str = ""


@dataclass(frozen=True)
class RepairOption:
    """Teams that could take the place of those that someone has left."""

    places: Mapping[int, Place]  # By player id.
    gap: float
    odds: float | None
    publish: Callable[[], Revision]


class Format(ABC):
    """Plans the teams of one round of a night. Whoever is `resting` is listed on the sheet's bench."""

    def __init__(self, member: Membership, evening: Evening, number: int) -> None:
        self.member, self.league, self.evening, self.number = member, member.league, evening, number

    @cached_property
    def shape(self) -> Shape:
        night = self.evening.night
        several = night.lobbies != Night.Lobbies.SINGLE and night.allows_lobbies
        return shape_of(len(self.evening.present), self.lobby_seats(), several=several)

    @cached_property
    def strengths(self) -> dict[int, float]:
        """Of everyone present. The unrated count as average."""
        ratings = draw_ratings(self.league)
        average = fmean([ratings[pk] for pk in self.evening.present if pk in ratings] or [0])
        return {pk: ratings.get(pk, average) for pk in self.evening.present}

    @cached_property
    def seed(self) -> int:
        """For this round's lots. It moves on from day to day, or the same people would sit out first every week."""
        night = self.evening.night
        earlier_nights = self.league.nights.filter(started_at__lt=night.when - ONE_EVENING).count()
        return MAX_ROUNDS * earlier_nights + self.number

    @cached_property
    def claims(self) -> dict[int, Claim]:
        """Earlier nights say who opens on the bench. After that, only tonight's turns count."""
        if any(each.counts for each in self.evening.before(self.number)):
            return {}
        nights = [[PastTurn(each.playing, each.resting) for each in night] for night in self.evening.earlier_nights]
        return claims_to_play(nights, self.evening.present)

    def by_claims(self, turn: Turn) -> Turn:
        return turn.decided_by(self.claims) if turn.either and self.claims else turn

    def turn(self) -> Turn:
        evening = self.evening
        return evening.rotation(self.number).turn(evening.present, self.shape.seats, evening.volunteers(self.number))

    def bench_notes(self, revision: Revision) -> list[str]:
        """What the revision does not say for itself about rules that lack someone who sits out."""
        return []

    @abstractmethod
    def lobby_seats(self) -> int: ...

    @abstractmethod
    def for_one_lobby(self, turn: Turn) -> Turn:
        """The turn, settled as far as the search for teams needs it to be."""

    @abstractmethod
    def main_roles(self) -> Mapping[int, str]: ...

    @abstractmethod
    def plan_best(self, turn: Turn, resting: Sequence[Player]) -> PlannedTeams: ...

    @abstractmethod
    def plan_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> PlannedTeams: ...

    @abstractmethod
    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        """The repair with the fewest moves and a full redraw, unless too few are left for either."""
