"""A plan as people and programs get it: the JSON of REST and the command, which pages, text and CSV show too.

Needs no Django settings.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypedDict, cast

from rosters.common.wording import counted, listed_briefly
from rosters.files import write_csv
from squads.draws import summaries as draws
from squads.draws.summaries import Board
from squads.rounds.plans import Plan, Round

SITS_OUT = "Sits out"


class PlanSummary(TypedDict):
    """Share links store this, so keys keep their names."""

    rounds: list[Board]
    played: int
    repeats: int
    repeated_pairs: int
    optimal: bool
    verdict: str
    seed: int
    notes: list[str]


class Itinerary(NamedTuple):
    """One person's team in each round. It is blank while they are away."""

    name: str
    rating: float | None
    teams: list[str]


def with_ratings(one: Round) -> draws.Summary:
    return draws.summarise(one.split, ids=one.ids)


def summarise(plan: Plan, describe: Callable[[Round], draws.Summary] = with_ratings) -> PlanSummary:
    """`describe` decides what may be seen of a round."""
    outcome = plan.outcome
    described = (describe(one).items() for one in plan.rounds)
    boards = [{key: value for key, value in one if key in Board.__annotations__} for one in described]
    return PlanSummary(
        rounds=cast(list[Board], boards),
        played=outcome.played,
        repeats=outcome.repeats,
        repeated_pairs=outcome.repeated_pairs,
        optimal=outcome.optimal,
        verdict=verdict(plan),
        seed=plan.options.seed,
        notes=[*_comings_and_goings(plan.rounds), *outcome.notes],
    )


def summarise_list(plan: Plan) -> PlanSummary:
    """For REST and the command, where people have names and no ids."""
    return summarise(plan, lambda one: draws.summarise(one.split))


def verdict(plan: Plan) -> str:
    """How many pairs meet twice, claiming no more than the search proved."""
    outcome, pairs = plan.outcome, plan.outcome.repeated_pairs
    who = f"{counted(pairs, 'pair')} {'meets' if pairs == 1 else 'meet'}" if pairs else "No pair meets"
    more = f"twice or more, with {outcome.repeats:,} repeats in all"
    words = [f"{who} {'twice' if outcome.repeats == pairs else more}."]
    if outcome.repeats_by_rule:
        words.append("That counts those whom a rule keeps together.")
    if outcome.optimal:
        rules = " with these rules" if outcome.repeats_by_rule else ""
        played = ", given the rounds played" if pairs and outcome.played else ""
        words.append(f"This is the best possible{rules}{played}.")
    elif pairs:
        words.append("The search found no plan with fewer, but there may be one.")
    return " ".join(words)


def by_person(summary: PlanSummary) -> list[Itinerary]:
    """In alphabetical order. Erased players share a name, so people go by id."""
    people: dict[int, Itinerary] = {}
    for number, one in enumerate(summary["rounds"]):
        groups = [*((team["name"], team["players"]) for team in one["teams"]), (SITS_OUT, one["substitutes"])]
        for name, players in groups:
            for player in players:
                if player["id"] not in people:
                    people[player["id"]] = Itinerary(
                        player["name"], player.get("rating"), [""] * len(summary["rounds"])
                    )
                people[player["id"]].teams[number] = f"{name} (captain)" if player["captain"] else name
    return sorted(people.values(), key=lambda person: person.name.casefold())


def as_text(summary: PlanSummary, *, ratings: bool) -> str:
    return "\n\n".join(
        f"ROUND {number}\n\n{draws.as_text(one, ratings=ratings)}" for number, one in enumerate(summary["rounds"], 1)
    )


def as_csv(summary: PlanSummary, *, ratings: bool) -> str:
    """A row for each person, and a column for each round."""
    header = ["Name", *["Rating"] * ratings, *(f"Round {number + 1}" for number in range(len(summary["rounds"])))]
    return write_csv([header, *([name, *[rating] * ratings, *teams] for name, rating, teams in by_person(summary))])


def _comings_and_goings(rounds: Sequence[Round]) -> list[str]:
    def missing_from(other: Round, one: Round) -> str:
        there = set(other.ids)
        return listed_briefly(
            [person.name for each, person in zip(one.ids, one.split.people, strict=True) if each not in there]
        )

    notes = []
    for number, (before, after) in enumerate(pairwise(rounds), 1):
        if left := missing_from(after, before):
            notes.append(f"{left} left after round {number}.")
        if came := missing_from(before, after):
            notes.append(f"{came} arrived for round {number + 1}.")
    return notes
