"""Make the teams as even and as fresh as they can be made at no cost in rules, repeats or turns.

The cost is the squared deviation of each team's value, plus the `recent` meetings of each pair of team-mates.
"""

import numpy as np

from .rules import Floats, Ints
from .schedule import Schedule

MOVERS = 64
TOLERANCE = 1e-12


def relabelled(seats: Ints, ratings: Floats, recent: Floats, kind: Ints, averaged: bool, work: int) -> Ints:
    """Two people of one `kind` exchange their places in every round, which evens even a plan with no swap to spare."""
    people = len(ratings)
    member = np.zeros((people + 1, seats.shape[0] * seats.shape[1]))
    member[seats.reshape(member.shape[1], -1), np.arange(member.shape[1])[:, None]] = 1
    shares = (member[:-1] / (member[:-1].sum(axis=0) if averaged else 1)).reshape(people, *seats.shape[:2])
    shares = (shares - shares.mean(axis=2, keepdims=True)).reshape(people, -1)
    # The squared deviations of all teams add up to rating @ overlap @ rating. Rounding hides how the sums were ordered.
    overlap = (shares @ shares.T).round(9)
    distance = overlap.diagonal()[:, None] + overlap.diagonal() - 2 * overlap
    holder, has_history = np.arange(people), bool(recent.any())
    together = member[:-1] @ member[:-1].T * (1 - np.eye(people))
    for _ in range(work // (30 + people**2 // (25 if has_history else 100))):
        rating = ratings[holder]
        pull, rise = (overlap * rating).sum(axis=1), rating - rating[:, None]
        changes = rise * (2 * (pull[:, None] - pull) + rise * distance)
        if has_history:
            held = recent[np.ix_(holder, holder)]
            stale = together @ held  # [place, holder]: the cost of that holder in that place
            changes += stale + stale.T - stale.diagonal()[:, None] - stale.diagonal() + 2 * together * held
        changes *= kind[:, None] == kind
        one, other = divmod(int(changes.argmin()), people)
        if changes[one, other] > -TOLERANCE:
            break
        holder[[one, other]] = holder[[other, one]]
    return np.append(holder, people)[seats]


def even_out(
    schedule: Schedule, ratings: Floats, recent: Floats, averaged: bool, work: int, random: np.random.Generator
) -> None:
    """Swap within each round while that adds no repeat and lowers the cost."""
    score, idle, has_history = schedule.score(), 0, bool(recent.any())
    recent = np.pad(recent, ((0, 1), (0, 0)))
    for step in range(work // (schedule.step_work(1, MOVERS) + schedule.people)):
        number = step % schedule.rounds
        _, movers, costs = schedule.swap_costs(np.array([number]), MOVERS, random, "balance")
        share = 1 / schedule.sizes[number] if averaged else np.ones(schedule.seats.shape[1])
        values = np.append(ratings, 0)[schedule.seats[number]].sum(axis=1) * share
        team_of, rise = schedule.team_of[number], ratings - ratings[movers, None]
        off = (values - values.mean())[team_of]
        gain, loss = rise * share[team_of[movers], None], rise * share[team_of]
        changes = gain * (2 * off[movers, None] + gain) + loss * (loss - 2 * off) - (gain - loss) ** 2 / len(values)
        if has_history:
            stale = recent[schedule.seats[number]].sum(axis=1)[team_of]  # [place, person]: meetings with its team
            joined = stale.T[movers] + stale[movers] - 2 * recent[movers]
            changes += joined - stale.diagonal()[movers, None] - stale.diagonal()
        changes[costs > 0] = 0
        row, other = divmod(int(changes.argmin()), schedule.people)
        idle += 1
        if changes[row, other] < -TOLERANCE:
            schedule.swap(number, movers[row], other)
            if (after := schedule.score()) <= score:
                score, idle = after, 0
            else:  # equal squares can hide one more repeat
                schedule.swap(number, movers[row], other)
        if idle >= schedule.rounds * -(-schedule.people // MOVERS):
            break
