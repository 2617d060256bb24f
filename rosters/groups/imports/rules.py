"""Rules that come with a list. They take the place of what the roster said about its people before."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

from rosters.groups.services.rules import PAIRINGS, rules_for
from rosters.models import League, Roster, Rule
from rosters.players.services.players import name_key


class ListedRule(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()
    team: int | None = None
    tag: str = ""

    @classmethod
    def of(cls, rule: Rule) -> Self:
        return cls(rule.kind, tuple(player.name for player in rule.players.all()), rule.team, rule.tag)

    @property
    def people(self) -> frozenset[str]:
        return frozenset(map(name_key, self.names))

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.people, self.team, self.tag

    def contradicts(self, other: "ListedRule") -> bool:
        shared = len(self.people & other.people)
        if self.kind == other.kind == Rule.Kind.PIN:
            return shared > 0 and self.team != other.team
        return shared > 1 and {self.kind, other.kind} == set(PAIRINGS)

    def __str__(self) -> str:
        label = Rule.Kind(self.kind).label if self.team is None else f"Pin to team {self.team + 1}"
        return f"{label}: {', '.join(self.names)}{self.tag}"


def compare_rules(
    league: League, roster: Roster | None, listed: Sequence[ListedRule], people: Collection[str]
) -> tuple[list[ListedRule], list[Rule]]:
    """The rules to add, and those to delete. One of the league's, or about somebody else, goes only if it clashes."""
    stored = {rule: ListedRule.of(rule) for rule in rules_for(league, roster)}
    stored_keys, listed_keys = {each.key for each in stored.values()}, {each.key for each in listed}
    added = [each for each in listed if each.key not in stored_keys]

    def is_outdated(rule: Rule, old: ListedRule) -> bool:
        is_covered = rule.roster_id is not None and all(key in people for key in old.people)
        return old.key not in listed_keys and (is_covered or any(map(old.contradicts, listed)))

    return added, [rule for rule, old in stored.items() if is_outdated(rule, old)]
