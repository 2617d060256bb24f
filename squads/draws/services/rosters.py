"""Keeping a quick draw's list in a league."""

from collections.abc import Sequence
from dataclasses import replace

from rosters.common.access import locked
from rosters.files import PeopleList
from rosters.files.attributes import all_tags
from rosters.groups.services.rosters import import_people
from rosters.groups.services.rules import add_rule
from rosters.models import Membership, Roster
from rosters.players.services.players import name_key, players_by_name
from squads.draws.splits import entrants
from squads.draws.stored import StoredRule
from squads.engine.draws import Rule


def save_as_roster(member: Membership, found: PeopleList, rules: Sequence[Rule], name: str) -> Roster:
    """Everyone on the list, playing today or not, with ratings, tags and rules. The rules are about its `entrants`."""
    people = [replace(person, tags=all_tags(person)) for person in found.everyone]
    drawn, _ = entrants(found)
    with locked(member):
        roster = import_people(member, people, name).roster
        assert roster is not None
        known = players_by_name(member.league)
        for rule in map(StoredRule.of, rules):
            players = [known[name_key(drawn[place].name)] for place in rule.people]
            add_rule(member.league, rule.kind, players, roster, rule.team, rule.tag)
    return roster
