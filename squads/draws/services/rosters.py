"""Keeping a quick draw's list in a league."""

from collections.abc import Sequence

from rosters.files import PeopleList
from rosters.groups.imports.plan import ImportPlan
from rosters.groups.imports.rules import ListedRule
from rosters.models import Membership
from squads.draws.splits import entrants
from squads.draws.stored import StoredRule
from squads.engine.draws import Rule


def plan_roster(member: Membership, found: PeopleList, rules: Sequence[Rule], name: str) -> ImportPlan:
    """Everyone on the list, playing today or not, with ratings, tags and rules. The rules are about its `entrants`."""
    drawn, _ = entrants(found)
    listed = [
        ListedRule(rule.kind, tuple(drawn[place].name for place in rule.people), rule.team, rule.tag)
        for rule in map(StoredRule.of, rules)
    ]
    return ImportPlan(member, found.everyone, name, listed)
