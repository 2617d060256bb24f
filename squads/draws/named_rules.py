"""Rules and teams that are given by name, as a quick draw's are. Needs no Django settings."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from rosters.common.wording import listed_briefly
from rosters.files.cells import clean
from rosters.files.problems import quoted
from squads.draws.options import MAX_RULE_PEOPLE, MAX_RULES
from squads.engine.draws import DrawError, Entrant, Pin, Rule, Spread

BETWEEN_NAMES = re.compile(r"([,;+&]| and )")
MAX_NAME_PIECES = 5
PINNED = re.compile(r"(?P<name>.+?)[ ,;:]+(?:(?:to|on|in) )?(?:team ?)?(?P<team>[0-9]{1,4})", re.IGNORECASE)


class NameIndex:
    """Finds people by name, in any case. Every method raises DrawError, with a hint where it has one."""

    def __init__(self, people: Sequence[Entrant]) -> None:
        self._people = people
        self._places = {person.name.casefold(): place for place, person in enumerate(people)}
        self._tags = {tag for person in people for tag in person.tags}

    def place(self, name: str) -> int:
        key = self._key(name)
        if key in self._places:
            return self._places[key]
        close = [known for known in self._places if key in known.split()] or get_close_matches(key, self._places, 1)
        hint = f" Did you mean {self._people[self._places[close[0]]].name}?" if close else ""
        raise DrawError(f"{quoted(clean(name))} is not in the list.{hint}")

    def teams(self, teams: Iterable[Iterable[str]]) -> list[list[int]]:
        return [[self.place(name) for name in team] for team in teams]

    def group(self, names: Iterable[str]) -> tuple[int, ...]:
        """The people of a rule that keeps them together or apart, in one order: "Bo, Ann" is the rule "Ann, Bo"."""
        people = tuple(sorted(set(map(self.place, names))))
        if not 2 <= len(people) <= MAX_RULE_PEOPLE:
            raise DrawError(f"A rule needs from 2 to {MAX_RULE_PEOPLE} different people.")
        return people

    def pin(self, name: str, team: int, teams: int) -> Pin:
        person = self.place(name)
        if team >= teams:
            raise DrawError(f"{self._people[person].name} is pinned to team {team + 1}, but there are {teams} teams.")
        return Pin(person, team)

    def spread(self, tag: str) -> Spread:
        tag = clean(tag).lower().lstrip("# ")
        if tag not in self._tags:
            known = listed_briefly([f"#{each}" for each in sorted(self._tags)])
            hint = f"The list has {known}." if known else "Add it to a person’s line: “Dana, 7, #keeper”."
            raise DrawError(f"Nobody has the tag {quoted(f'#{tag}')}. {hint}")
        return Spread(tag)

    def names_in(self, line: str) -> list[str]:
        """Split "Ann, Bo and Cy" into names. A known name stays whole, be it "Smith, John"."""
        pieces = BETWEEN_NAMES.split(line, maxsplit=MAX_NAME_PIECES * MAX_RULE_PEOPLE)  # with what lies between
        names, start = [], 0
        while start < len(pieces):
            ends = range(start + 1, min(start + 2 * MAX_NAME_PIECES, len(pieces) + 1), 2)
            end = max((end for end in ends if self._key("".join(pieces[start:end])) in self._places), default=ends[0])
            names.append("".join(pieces[start:end]))
            start = end + 1
        return [name for name in names if name.strip()]

    def _key(self, name: str) -> str:
        key = clean(name).casefold()
        return key if key in self._places else key.strip('"“”')


def read_pin(line: str) -> tuple[str, int]:
    """The name and the team's index in "Dana, 1"."""
    found = PINNED.fullmatch(clean(line))
    if not found or not int(found["team"]):
        raise DrawError(f"Write {quoted(clean(line))} as a name and a team’s number, such as “Dana, 1”.")
    return found["name"], int(found["team"]) - 1


def within_limit(rules: Sequence[Rule]) -> list[Rule]:
    """Each rule once."""
    if len(rules) > MAX_RULES:
        raise DrawError(f"A draw can have {MAX_RULES} rules at most.")
    return list(dict.fromkeys(rules))
