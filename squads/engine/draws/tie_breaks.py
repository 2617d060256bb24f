"""Among equally balanced splits, prefer one that spreads the stars and the unrated.

The search runs again with those groups as spreads, and only a split with no larger gap is accepted,
so a tie-break never costs balance or a rule.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .budget import Budget
from .problem import Best, Split
from .rules.backtracking import place
from .rules.conflicts import Option
from .rules.constraints import team_numbers
from .rules.layout import Group
from .search import Search


def stars_and_unrated(ratings: Sequence[float | None], teams: int) -> list[Group]:
    """The stars are the strongest, as many as there are teams; a tie is left out whole unless it is for first."""
    given = sorted((rating for rating in ratings if rating is not None), reverse=True)
    cut = given[teams] if len(given) > teams else -1
    stars = (
        person for person, rating in enumerate(ratings) if rating is not None and (rating > cut or rating == given[0])
    )
    unrated = (person for person, rating in enumerate(ratings) if rating is None)
    return [group for group in (tuple(stars), tuple(unrated)) if len(group) > 1]


def break_ties(search: Search, groups: list[Group], budget: Budget) -> Split:
    """Spread each group in turn, if that can be done while those before it stay spread."""
    layout, best, sizes = search.option.layout, search.best, search.problem.sizes
    teams = best.teams
    for done, group in enumerate(groups):
        stricter = replace(layout, spreads=[*layout.spreads, group])
        if not _is_spread(group, teams) and budget.left > 0:
            attempt = budget.part(budget.left // (len(groups) - done))
            placement = place(stricter, sizes, search.random, attempt)
            if placement.complete:
                gap = search.problem.gap(teams)
                equal = Best(gap + 1, best.shown)
                option = Option(stricter, placement.filled(sizes, search.random))
                replace(search, option=option, best=equal).run(gap, attempt)
                teams = equal.teams or teams
        if _is_spread(group, teams):
            layout = stricter
    return teams


def _is_spread(group: Group, teams: Split) -> bool:
    team_of = team_numbers(teams)
    counts = Counter(team_of[person] for person in group)
    return max(counts.values()) - min(counts[team] for team in range(len(teams))) <= 1
