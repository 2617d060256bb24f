"""Every kind of rule as a limit on how many of its people one team may have."""

from collections.abc import Sequence
from typing import assert_never

import numpy as np
from numpy.typing import NDArray

from squads.engine.draws import Apart, DrawRequest, NotAlone, Pin, Rule, Spread, Together

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Quotas:
    """A team's count of a rule's people lies from `low` to `high`, and is either zero or at least `quorum`."""

    def __init__(self, draw: DrawRequest, rules: Sequence[Rule], playing: Flags) -> None:
        people, teams = len(draw.entrants), len(draw.sizes.teams)
        self.covers = np.zeros((people + 1, len(rules)))  # the last row is an empty seat
        self.low, self.high, self.quorum = np.zeros((3, len(playing), teams, len(rules)))
        self.high += people
        self.block = blocks_of(draw, rules)
        for index, rule in enumerate(rules):
            covered = _covered_by(rule, draw)
            self.covers[covered, index] = 1
            count = playing[:, covered].sum(axis=1, keepdims=True)
            match rule:
                case Together():
                    self.quorum[..., index] = count
                case Apart():
                    self.high[..., index] = 1
                case Pin(team=team):
                    self.low[:, team, index] = count[:, 0]
                case Spread():
                    self.low[..., index], self.high[..., index] = count // teams, -(-count // teams)
                case NotAlone():
                    self.quorum[..., index] = 2
                case _:
                    assert_never(rule)
        self.count = len(rules)
        self.kind = np.unique(self.covers[:-1], axis=0, return_inverse=True)[1].ravel()  # alike under every rule

    def breaches(self, counts: Floats, rounds: Ints) -> Floats:
        """How many people each team is from keeping each rule, given its `counts[round, team, rule]`."""
        outside = np.maximum(self.low[rounds] - counts, counts - self.high[rounds])
        return np.maximum(np.maximum(outside, np.minimum(counts, self.quorum[rounds] - counts)), 0)

    def swap_changes(self, counts: Floats, number: int, team_of: Ints, movers: Ints) -> Floats:
        """The change in one round's breaches if each of the movers swapped with each person."""
        now, more, fewer = self.breaches(counts + np.array([0, 1, -1])[:, None, None], np.array([number]))
        inside = self.covers[:-1]
        gains, losses = (more - now)[team_of] * (1 - inside), (fewer - now)[team_of] * inside
        mine = np.hstack([losses[movers], inside[movers], gains[movers], 1 - inside[movers]])
        changes: Floats = np.einsum("ar,br->ab", mine, np.hstack([1 - inside, gains, inside, losses]))
        return changes


def blocks_of(draw: DrawRequest, rules: Sequence[Rule]) -> Ints:
    """A number for each person, the same for those whom the rules keep together."""
    pins = [rule for rule in rules if isinstance(rule, Pin)]
    groups = [list(rule.people) for rule in rules if isinstance(rule, Together) and rule.people]
    groups += [[pin.person for pin in pins if pin.team == team] for team in {pin.team for pin in pins}]
    block = np.arange(len(draw.entrants))
    for group in groups:
        block[np.isin(block, block[group])] = block[group].min()
    return block


def needs_of(draw: DrawRequest) -> tuple[Flags, Ints]:
    """`covers[person, rule]`, and how many of each rule's people must play for it to hold."""
    covers = np.zeros((len(draw.entrants), len(draw.rules)), bool)
    for index, rule in enumerate(draw.rules):
        covers[_covered_by(rule, draw), index] = True
    needed = {Together: 0, Apart: 0, Pin: 1, Spread: len(draw.sizes.teams), NotAlone: 2}
    return covers, np.minimum(covers.sum(axis=0), np.array([needed[type(rule)] for rule in draw.rules], np.int64))


def _covered_by(rule: Rule, draw: DrawRequest) -> list[int]:
    if isinstance(rule, Together | Apart):
        return sorted(set(rule.people))
    if isinstance(rule, Pin):
        return [rule.person]
    return [person for person, entrant in enumerate(draw.entrants) if rule.tag in entrant.tags]
