from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from rosters.models import Membership, Player
from squads.engine.nights.lobbies import Shape, shape_of
from squads.engine.nights.rotation import Turn
from squads.models import Night, Revision
from squads.models.nights import MAX_ROUNDS
from squads.nights.evening import Evening
from squads.results.strengths import draw_ratings

ONE_EVENING = timedelta(hours=12)


class PublishedTeams(NamedTuple):
    revision: Revision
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
    """Makes the teams of one round of a night. Whoever is `resting` is listed on the sheet's bench."""

    def __init__(self, member: Membership, evening: Evening, number: int) -> None:
        self.member, self.league, self.evening, self.number = member, member.league, evening, number

    @cached_property
    def shape(self) -> Shape:
        night = self.evening.night
        several = night.lobbies != Night.Lobbies.SINGLE and (self.league.is_lol or night.team_size is not None)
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

    def turn(self) -> Turn:
        evening = self.evening
        return evening.rotation(self.number).turn(evening.present, self.shape.seats, evening.volunteers(self.number))

    @abstractmethod
    def lobby_seats(self) -> int: ...

    @abstractmethod
    def most_candidates(self, seats: int) -> int:
        """How many players the search for one lobby's teams can choose from."""

    @abstractmethod
    def main_roles(self) -> Mapping[int, str]: ...

    @abstractmethod
    def publish_best(self, turn: Turn, resting: Sequence[Player]) -> PublishedTeams: ...

    @abstractmethod
    def publish_with_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> Revision: ...

    @abstractmethod
    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        """The repair with the fewest moves and a full redraw, unless too few are left for either."""
