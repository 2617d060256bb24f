"""A stored line-up in words and rows, for pages, REST and chat alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import assert_never

from django.template.loader import render_to_string

from rosters.common.caching import per_league
from rosters.common.wording import listed
from rosters.models import League, Player
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE
from squads.engine.lineups.model import SeatKind
from squads.lineups import stored
from squads.models import Revision, Seat


@dataclass(frozen=True)
class ShownSeat:
    seat: Seat
    kind: SeatKind

    @property
    def label(self) -> str:
        match self.kind:
            case "main":
                return ""
            case "offered":
                return "offered role"
            case "off-role" | "autofill" | "guess":
                return self.kind
            case _:
                assert_never(self.kind)

    @property
    def score(self) -> int:
        return round(self.seat.score or 0)

    @cached_property
    def html(self) -> str:
        return render_to_string("squads/lineups/seat.html", {"each": self, "league": self.seat.revision.sheet.league})


@dataclass(frozen=True)
class ShownLane:
    blue: ShownSeat
    red: ShownSeat

    @property
    def user_ids(self) -> tuple[int | None, int | None]:
        return self.blue.seat.player.user_id, self.red.seat.player.user_id

    @cached_property
    def html(self) -> str:
        return render_to_string("squads/lineups/lane.html", {"lane": self})


@dataclass(frozen=True)
class ShownAlternative:
    alternative: stored.Alternative
    teams: tuple[list[Player], list[Player]]


class ShownLineUp:
    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.outcome = stored.outcome_of(revision)
        self.model: str = revision.inputs["model"]
        self.is_provisional: bool = revision.inputs["is_provisional"]

    @property
    def is_optimal(self) -> bool:
        return self.outcome.valid_count is not None

    @property
    def is_restored(self) -> bool:
        return self.is_optimal and self.revision.reason == Revision.Reason.BY_HAND

    @cached_property
    def teams(self) -> tuple[list[ShownSeat], list[ShownSeat]]:
        seats = list(map(ShownSeat, self.revision.seating, self.outcome.seat_kinds))
        return seats[:TEAM_SIZE], seats[TEAM_SIZE:]

    @cached_property
    def lanes(self) -> list[ShownLane]:
        return [ShownLane(blue, red) for blue, red in zip(*self.teams, strict=True)]

    @cached_property
    def odds_html(self) -> str:
        return render_to_string("parts/odds.html", {"odds": self.revision.odds, "names": self.revision.team_names})

    @cached_property
    def compromises(self) -> list[str]:
        return [self.compromise_text(each) for each in self.outcome.compromises]

    @cached_property
    def changes(self) -> list[str]:
        return [self.change_text(each) for each in self.outcome.changes]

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

    def compromise_text(self, compromise: stored.Compromise) -> str:
        names, role = self.names(compromise.seats), (compromise.role or "").lower()
        match compromise.kind:
            case "lock" if self.is_optimal:
                return f"{names} could not be locked to {role}, which has only two seats."
            case "lock":
                return f"{names} is not in {role}, the role they were locked to."
            case "together" | "apart":
                return self.broken_rule_text(compromise)
            case "refused":
                return f"{names} {'has to play' if self.is_optimal else 'plays'} {role}, a role they refuse."
            case "autofill":
                return f"{names} is autofilled to {role}, with hardly any games there."
            case _:
                assert_never(compromise.kind)

    def broken_rule_text(self, rule: stored.Compromise) -> str:
        names, benched = self.names(rule.seats), [number for number in rule.seats if number >= PLAYERS]
        broken = f"{names} are not kept {rule.kind}"
        if benched and rule.kind == "together":
            broken += f" ({self.names(benched)} {'sits' if len(benched) == 1 else 'sit'} out)"
        match rule.cause:
            case None:
                return f"{broken}."
            case "lobbies":
                return f"Someone who should be kept together with {names} sits out or plays in another lobby."
            case "size":
                reason = "a team has only five seats" if rule.kind == "together" else "there are only two teams"
            case "turns":
                reason = "fair turns on the bench come first"
            case "repair":
                reason = "everyone who stayed keeps their seat"
            case "locks":
                reason = "the role locks come first"
            case "rules":
                reason = "keeping this rule would break another"
            case "hand":
                reason = "these teams were chosen by hand"
            case _:
                assert_never(rule.cause)
        return f"{broken}, because {reason}."

    def change_text(self, change: stored.Change) -> str:
        match change.kind:
            case "model":
                return "The other model was used."
            case "locks":
                return "The role locks are different."
            case "rules":
                return "The league's rules changed."
            case "rank":
                return f"Ranks moved for {self.names(change.seats)}."
            case "games":
                return f"New games were counted for {self.names(change.seats)}."
            case "wishes":
                return f"Stated roles changed for {self.names(change.seats)}."
            case "results":
                return "The league's results have moved their strengths since."
            case _:
                assert_never(change.kind)


@per_league
def shown_lineup(league: League, revision: Revision) -> ShownLineUp:
    """Ten people open the same teams. A revision never changes, so they share its seats and its words."""
    shown = ShownLineUp(revision)
    del revision.inputs  # It is most of the memory, and Django would load it again if asked.
    return shown
