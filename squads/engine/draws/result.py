"""What a draw answers: the teams, what is proven about them and every compromise made."""

from dataclasses import dataclass
from enum import StrEnum

from .request import Rule, Teams

NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


class Cause(StrEnum):
    TOO_MANY_FOR_TEAM = "too_many_for_team"
    TOO_FEW_TEAMS = "too_few_teams"
    SITS_OUT = "sits_out"
    ONLY_ONE = "only_one"
    ODD_ONE_OUT = "odd_one_out"
    CONFLICT = "conflict"
    NOT_FOUND = "not_found"
    BY_HAND = "by_hand"


REASON_TEXTS = {
    Cause.TOO_MANY_FOR_TEAM: "{people} cannot fit a team of {limit}",
    Cause.TOO_FEW_TEAMS: "{people} cannot be kept apart in {limit} teams",
    Cause.SITS_OUT: "someone it needs has to sit out",
    Cause.ONLY_ONE: "only one of them plays",
    Cause.ODD_ONE_OUT: "teams of these sizes always leave one of them alone",
    Cause.CONFLICT: "it cannot hold along with other rules",
    Cause.NOT_FOUND: "no split was found that keeps it along with the other rules",
    Cause.BY_HAND: "these teams do not keep it",
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a rule is broken. Where the cause is a count, `people` is that count and `limit` what it exceeds."""

    cause: Cause
    people: int = 0
    limit: int = 0

    @property
    def text(self) -> str:
        """A clause such as "six cannot fit a team of five"."""
        spell = max(self.people, self.limit) < len(NUMBER_WORDS)
        people, limit = (NUMBER_WORDS[number] if spell else number for number in (self.people, self.limit))
        return REASON_TEXTS[self.cause].format(people=people, limit=limit)


@dataclass(frozen=True, slots=True)
class BrokenRule:
    rule: Rule
    reason: Reason
    conflicts_with: tuple[Rule, ...] = ()


class Reroll(StrEnum):
    EQUAL = "equal"  # a new split, at least as balanced as the best one shown, or in a fresh draw an even one
    NONE_LEFT = "none_left"  # proven: every split as good has been shown, so this is the next best
    NONE_FOUND = "none_found"  # the search found no other as good, so this is the next best that it found


@dataclass(frozen=True, slots=True)
class Draw:
    """No split of these players that breaks as few rules has a gap below `lower_bound`."""

    teams: Teams
    substitutes: tuple[int, ...]
    values: tuple[float, ...]  # each team's average or total; zeros when nobody is rated
    gap: float
    lower_bound: float
    optimal: bool
    broken_rules: tuple[BrokenRule, ...] = ()
    rules_proven: bool = True  # no split breaks fewer rules
    gap_without_rules: float | None = None  # only for a balanced draw with rules
    reroll: Reroll | None = None  # only for a re-roll
    repeated: bool = False  # the re-roll found no new split at all, so this one has been shown before
    best_gap: float | None = None  # only for a fresh balanced draw: the smallest gap found, fresh or not
