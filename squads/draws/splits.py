"""People and options in, named teams out. Pages, REST and the command all draw here. Needs no Django settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Literal

from rosters.files import PeopleList, Status
from rosters.files.attributes import all_tags
from rosters.files.cells import clean
from squads.draws.mixing import mixing_rules, position_rules, with_positions
from squads.draws.options import MAX_TEAM_NAME_LENGTH, Options, splits_remembered
from squads.engine import draws as engine
from squads.engine.draws import Draw, DrawError, DrawRequest, Entrant, Rule, Sizes

Grouping = Sequence[Sequence[int]]
WhyGiven = Literal["by_hand", "repair", "regroup", "rematch"]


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
    given: WhyGiven | None = None  # why these teams were not drawn
    drawn_gap: float | None = None  # the gap before any change by hand
    reserves: Sequence[int] = ()  # the first is the first to play
    implied_rules: Sequence[Rule] = ()  # those that the options add, for attributes and positions
    top_heavy: int | None = None  # the team that is, if any
    solve_seconds: float = field(default=0, compare=False)

    @property
    def all_rules(self) -> list[Rule]:
        return [*self.rules, *self.implied_rules]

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


def entrants(found: PeopleList) -> tuple[list[Entrant], list[int]]:
    """Those who play or may, and the places of the reserves among them."""
    listed = [person for person in found.everyone if person.status is not Status.OUT]
    people = [Entrant(person.name, person.rating, frozenset(all_tags(person))) for person in listed]
    return people, [place for place, person in enumerate(listed) if person.status is Status.RESERVE]


def draw_split(
    people: Sequence[Entrant],
    options: Options,
    rules: Sequence[Rule] = (),
    avoid: Sequence[Grouping] = (),
    *,
    reserves: Sequence[int] = (),
    history: Sequence[Grouping] = (),
    may_balance: bool = True,
) -> Split:
    """Raises DrawError. `avoid` holds the splits already shown and `history` recent games, both oldest first."""
    request = replace(
        draw_request(people, options, rules, options.sizes(len(people), len(reserves)), reserves),
        balanced=may_balance and options.mode == "balanced" and any(person.rating is not None for person in people),
        avoid=avoid[-splits_remembered(len(people)) :],
        history=history,
    )
    started = perf_counter()
    draw = engine.draw(request)
    # Nobody asked for each position by name, so they give way to the rules that somebody did ask for.
    if options.spread_positions and draw.broken_rules:
        asked = [*rules, *mixing_rules(people, options, rules)]
        if broken := sum(each.rule in asked for each in draw.broken_rules):
            without = replace(request, rules=asked)
            if len((other := engine.draw(without)).broken_rules) < broken:
                request, draw = without, other
    solve_seconds = perf_counter() - started
    return replace(
        _named(people, options, rules, request, draw), balanced=request.balanced, solve_seconds=solve_seconds
    )


def draw_request(
    people: Sequence[Entrant], options: Options, rules: Sequence[Rule], sizes: Sizes, reserves: Sequence[int] = ()
) -> DrawRequest:
    """What to ask of the engine. Its rules are these, followed by those that the options imply."""
    rules = [*rules, *mixing_rules(people, options, rules)]
    if options.spread_positions:
        people = with_positions(people)
        rules += position_rules(people, rules)
    balanced = options.mode == "balanced"
    return DrawRequest(
        people, sizes, rules, balanced, options.measure, options.seed, reserves=reserves, head_worth=options.head_worth
    )


def given_split(
    people: Sequence[Entrant],
    options: Options,
    rules: Sequence[Rule],
    teams: Grouping,
    captains: Mapping[int, int] | None = None,
    *,
    reserves: Sequence[int] = (),
) -> Split:
    """Measure teams made by hand. `captains` gives the team that each captain led, and leads on if still in it."""
    if not all(teams):
        raise DrawError("A team cannot be left empty.")
    request = draw_request(people, options, rules, engine.plan_sizes(len(people), len(teams)), reserves)
    split = replace(_named(people, options, rules, request, engine.evaluate(request, teams)), given="by_hand")
    if not (split.captains and captains):
        return split

    def captain(team: int, newly_chosen: int) -> int:
        former = [person for person in teams[team] if person in captains]
        staying = [person for person in former if captains[person] == team]
        return [*staying, *(former if options.captains == "random" else ()), newly_chosen][0]

    return replace(split, captains=[captain(team, new) for team, new in enumerate(split.captains)])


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


def _named(
    people: Sequence[Entrant], options: Options, rules: Sequence[Rule], request: DrawRequest, draw: Draw
) -> Split:
    names = engine.team_names(options.names, len(draw.teams), options.seed)
    chosen = () if options.captains == "none" else engine.captains(draw, people, options.captains, options.seed)
    captains, implied = [person for person in chosen if person is not None], request.rules[len(rules) :]
    split = Split(people, options, rules, draw, names, captains, reserves=request.reserves, implied_rules=implied)
    return replace(split, top_heavy=engine.top_heavy(people, draw.teams)) if split.is_rated else split
