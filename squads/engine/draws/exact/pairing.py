"""The exact answer, without rules, when no team has more than two people.

Pairing the strongest with the weakest, and so on inwards, makes the top pair as low and the bottom pair as high as
they can be. Those who play alone can be taken to be neighbours in rating: someone ranked between two of them can
change places with one or the other and leave every team within the same range. So it is enough to try each such run.
"""

from collections.abc import Sequence

import numpy as np

from squads.engine.draws.problem import Ints, Problem, Split


def best_pairs(problem: Problem, people: Sequence[int]) -> Split:
    """`people` is everybody, in the order that settles ties."""
    order = np.array(sorted(people, key=problem.weights.__getitem__))
    weights = np.array(problem.weights)[order]
    alone = problem.sizes.count(1)
    pairs = len(problem.sizes) - alone

    def folded(row: Ints, start: int) -> tuple[Ints, Ints, Ints]:
        paired = np.concatenate((row[:start], row[start + alone :]))
        return row[start : start + alone], paired[:pairs], paired[::-1][:pairs]

    def gap(start: int) -> int:
        singles, weaker, stronger = folded(weights, start)
        values = np.concatenate((singles * problem.factor(1), (weaker + stronger) * problem.factor(2)))
        return int(values.max() - values.min())

    singles, weaker, stronger = folded(order, min(range(2 * pairs + 1 if alone else 1), key=gap))
    teams: Split = np.column_stack((weaker, stronger)).tolist()
    return teams + [[person] for person in singles.tolist()]
