"""People and options in, named teams out. Pages, REST and the command all draw here. Needs no Django settings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Literal

from rosters.files import Person
from rosters.files.cells import clean
from squads.draws.options import MAX_TEAM_NAME_LENGTH, Options, splits_remembered
from squads.engine import draws as engine
from squads.engine.draws import Draw, DrawError, DrawRequest, Entrant, Rule

Grouping = Sequence[Sequence[int]]
Given = Literal["by_hand", "repair", "rematch"]


@dataclass(frozen=True)
class Split:
    """Teams, and all that they were made from. People are referred to by their place in `people`."""

    people: Sequence[Entrant]
    options: Options
    rules: Sequence[Rule]
    draw: Draw
    team_names: Sequence[str]
    captains: Sequence[int] = ()
    number: int = 1  # which draw this is; a change by hand is none
    balanced: bool = False
    given: Given | None = None  # why these teams were not drawn
    drawn_gap: float | None = None  # the gap before any change by hand
    solve_seconds: float = field(default=0, compare=False)

    @property
    def is_rated(self) -> bool:
        return any(person.rating is not None for person in self.people)

    def follows(self, earlier: "Split") -> "Split":
        """These teams as the next version of earlier ones, whose names they keep."""
        fits = len(earlier.team_names) == len(self.team_names) and earlier.options.names == self.options.names
        return replace(
            self,
            team_names=earlier.team_names if fits else self.team_names,
            number=earlier.number + (not self.given),
            drawn_gap=(earlier.drawn_gap if earlier.given else earlier.draw.gap) if self.given else None,
        )


def entrants(people: Iterable[Person]) -> list[Entrant]:
    return [Entrant(person.name, person.rating, frozenset(person.tags)) for person in people]


def draw_split(
    people: Sequence[Entrant],
    options: Options,
    rules: Sequence[Rule] = (),
    avoid: Sequence[Grouping] = (),
    *,
    may_balance: bool = True,
) -> Split:
    """Raises DrawError. `avoid` holds the splits already shown, oldest first."""
    sizes = options.sizes(len(people))
    balanced = may_balance and options.mode == "balanced" and any(person.rating is not None for person in people)
    avoid = avoid[-splits_remembered(len(people)) :]
    started = perf_counter()
    draw = engine.draw(DrawRequest(people, sizes, rules, balanced, options.measure, options.seed, avoid))
    solve_seconds = perf_counter() - started
    return replace(_named(people, options, rules, draw), balanced=balanced, solve_seconds=solve_seconds)


def given_split(
    people: Sequence[Entrant], options: Options, rules: Sequence[Rule], teams: Grouping, captains: Sequence[int] = ()
) -> Split:
    """Measure teams made by hand. Captains drawn by lot stay captains where they can."""
    if not all(teams):
        raise DrawError("A team cannot be left empty.")
    request = DrawRequest(people, engine.plan_sizes(len(people), len(teams)), rules, measure=options.measure)
    split = replace(_named(people, options, rules, engine.evaluate(request, teams)), given="by_hand")
    if options.captains != "random":
        return split
    staying = set(captains)
    chosen = [min(staying.intersection(team), default=new) for team, new in zip(teams, split.captains, strict=True)]
    return replace(split, captains=chosen)


def renamed(split: Split, names: Sequence[str]) -> Split:
    """A team whose name is blank or not given keeps the one that it has."""
    if len(names) > len(split.team_names):
        raise DrawError(f"There are {len(names)} names for {len(split.team_names)} teams.")
    given = dict(enumerate(map(clean, names)))
    chosen = [given.get(team) or name for team, name in enumerate(split.team_names)]
    if max(map(len, chosen)) > MAX_TEAM_NAME_LENGTH:
        raise DrawError(f"A team's name can have {MAX_TEAM_NAME_LENGTH} characters at most.")
    if len({name.casefold() for name in chosen}) < len(chosen):
        raise DrawError("Two teams cannot have the same name.")
    return replace(split, team_names=chosen)


@dataclass(frozen=True)
class Move:
    """`person` changes places with `swap_with`, or else goes to `team`. With neither, they sit out."""

    person: int
    swap_with: int | None = None
    team: int | None = None

    def applied(self, teams: Grouping, substitutes: Sequence[int]) -> list[list[int]]:
        place: dict[int, int | None] = dict.fromkeys(substitutes)
        place |= {person: index for index, team in enumerate(teams) for person in team}
        if self.person not in place or (self.swap_with is not None and self.swap_with not in place):
            raise DrawError("That person is not in this draw.")
        if self.team is not None and not 0 <= self.team < len(teams):
            raise DrawError(f"There are only {len(teams)} teams.")
        origin = place[self.person]
        target = self.team if self.swap_with is None else place[self.swap_with]
        if target == origin:
            raise DrawError("That changes nothing: pick someone from another team, or another team.")
        place[self.person] = target
        if self.swap_with is not None:
            place[self.swap_with] = origin
        moved: list[list[int]] = [[] for _ in teams]
        for person, index in place.items():
            if index is not None:
                moved[index].append(person)
        return moved


def _named(people: Sequence[Entrant], options: Options, rules: Sequence[Rule], draw: Draw) -> Split:
    names = engine.team_names(options.names, len(draw.teams), options.seed)
    chosen = () if options.captains == "none" else engine.captains(draw, people, options.captains, options.seed)
    return Split(people, options, rules, draw, names, [person for person in chosen if person is not None])
