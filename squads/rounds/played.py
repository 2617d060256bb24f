"""Rounds that a caller has played and sends back by name, since nothing was stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from rosters.files.cells import clean
from rosters.files.problems import quoted
from squads.draws.options import Options
from squads.draws.splits import given_split
from squads.engine.draws import DrawError, Entrant
from squads.engine.rounds import MAX_PEOPLE
from squads.rounds.plans import Round

MAX_LEAVERS = MAX_PEOPLE


class NamedRound(TypedDict):
    teams: list[list[str]]
    substitutes: list[str]


def played_rounds(people: Sequence[Entrant], options: Options, rounds: Sequence[NamedRound]) -> list[Round]:
    """Whoever is not among the `people` has left, and gets an id after theirs."""
    everyone = list(people)
    known = {person.name.casefold(): place for place, person in enumerate(people)}
    plain = replace(options, mix=(), not_alone=(), spread_positions=False, captains="none")

    def id_of(name: str) -> int:
        if not (name := clean(name)):
            raise DrawError("A name is blank.")
        if name.casefold() not in known:
            if len(everyone) == len(people) + MAX_LEAVERS:
                raise DrawError(f"At most {MAX_LEAVERS} people can have left.")
            known[name.casefold()] = len(everyone)
            everyone.append(Entrant(name))
        return known[name.casefold()]

    def read(number: int, one: NamedRound) -> Round:
        place: dict[int, int] = {}
        groups: list[list[int]] = []
        for names in (*one["teams"], one["substitutes"]):
            groups.append([])
            for name in names:
                if (each := id_of(name)) in place:
                    raise DrawError(f"{quoted(name)} is in round {number} twice.")
                groups[-1].append(place.setdefault(each, len(place)))
        return Round(given_split([everyone[each] for each in place], plain, [], groups[:-1]), list(place))

    return [read(number, one) for number, one in enumerate(rounds, 1)]
