"""How many play on each team, and how many sit out."""

from .request import DrawError, Sizes


def plan_sizes(
    count: int, teams: int | None = None, size: int | None = None, substitutes: bool = False, reserves: int = 0
) -> Sizes:
    """Sizes for a number of `teams` or a team `size`; with `substitutes`, teams are full and the rest sit out.

    So many of the people are `reserves`, who play only to fill the teams that the others make.
    """
    if count < 2:
        raise DrawError("A draw needs at least two people.")
    regulars = count - reserves
    if teams is None and size is not None:
        teams = _teams_of(size, count, regulars, substitutes)
    elif teams is None or size is not None:
        raise DrawError("Give either the number of teams or the people per team.")
    if teams < 2:
        raise DrawError("A draw needs at least two teams.")
    if teams > count:
        raise DrawError(f"{count} people cannot fill {teams} teams. Add people or ask for fewer teams.")
    if size:
        playing = min(count, teams * size)
    elif substitutes:
        playing = teams * min(count // teams, max(1, -(-regulars // teams)))
    else:
        playing = max(regulars, teams)
    smaller, left_over = divmod(playing, teams)
    return Sizes((smaller + 1,) * left_over + (smaller,) * (teams - left_over), count - playing)


def _teams_of(size: int, count: int, regulars: int, substitutes: bool) -> int:
    if size < 1:
        raise DrawError("A team needs at least one person.")
    most = count // size if substitutes else -(-count // size)
    if most < 2:
        raise DrawError(f"{count} people do not make two teams of {size}. Add people or ask for smaller teams.")
    # Where regulars may sit out, reserves complete a further team only if most of it would be regulars.
    wanted = (regulars + (size - 1) // 2) // size if substitutes else -(-regulars // size)
    return min(most, max(2, wanted))
