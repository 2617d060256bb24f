"""How many play on each team, and who sits out."""

from random import Random

from .request import DrawError, DrawRequest, Pin, Sizes, named_in


def plan_sizes(count: int, teams: int | None = None, size: int | None = None, substitutes: bool = False) -> Sizes:
    """Sizes for a number of `teams` or a team `size`; with `substitutes`, teams are full and the rest sit out."""
    if count < 2:
        raise DrawError("A draw needs at least two people.")
    if teams is None and size is not None:
        teams = _teams_of(size, count, substitutes)
    elif teams is None or size is not None:
        raise DrawError("Give either the number of teams or the people per team.")
    if teams < 2:
        raise DrawError("A draw needs at least two teams.")
    if teams > count:
        raise DrawError(f"{count} people cannot fill {teams} teams. Add people or ask for fewer teams.")
    smaller, left_over = divmod(count, teams)
    if substitutes:
        full = size or smaller
        return Sizes((full,) * teams, count - full * teams)
    return Sizes((smaller + 1,) * left_over + (smaller,) * (teams - left_over))


def _teams_of(size: int, count: int, substitutes: bool) -> int:
    if size < 1:
        raise DrawError("A team needs at least one person.")
    teams = count // size if substitutes else -(-count // size)
    if teams < 2:
        raise DrawError(f"{count} people do not make two teams of {size}. Add people or ask for smaller teams.")
    return teams


def players_by_lot(request: DrawRequest, random: Random) -> list[int]:
    """Who plays. Ratings have no say; people named in rules sit out last, and the pinned last of all."""
    people = list(range(len(request.entrants)))
    if request.sizes.substitutes:
        named = {person for rule in request.rules for person in named_in(rule)}
        pinned = {rule.person for rule in request.rules if isinstance(rule, Pin)}
        random.shuffle(people)
        people.sort(key=lambda person: (person in pinned, person in named))
    return sorted(people[request.sizes.substitutes :])
