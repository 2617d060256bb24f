"""Whether an exchange of players keeps the rules that a split keeps."""

from collections import Counter

from squads.engine.draws.problem import Split

from .layout import Layout


class Headcounts:
    """How many of each spread's people each team has."""

    def __init__(self, layout: Layout, teams: Split) -> None:
        self.layout = layout
        self.counts = Counter(
            (spread, number)
            for number, team in enumerate(teams if layout.spreads else ())
            for person in team
            for spread in layout.spreads_of.get(person, ())
        )

    def exchange(self, source: int, leaving: list[int], target: int, coming: list[int]) -> bool:
        """Count this exchange as made, unless it would break a rule."""
        flow: dict[int, int] = {}
        for movers, sign in ((leaving, 1), (coming, -1)):
            for person in movers:
                if any(mate not in movers for mate in self.layout.block_of.get(person, ())):
                    return False
                for spread in self.layout.spreads_of.get(person, ()):
                    flow[spread] = flow.get(spread, 0) + sign
        if not all(self._allows(spread, source, target, net) for spread, net in flow.items()):
            return False
        for spread, net in flow.items():
            self.counts[spread, source] -= net
            self.counts[spread, target] += net
        return True

    def _allows(self, spread: int, source: int, target: int, net: int) -> bool:
        here, there = self.counts[spread, source], self.counts[spread, target]
        if spread in self.layout.paired:
            return 1 not in (here - net, there + net)
        # Counts differ by one at most, so they stay even only if they stay as they are or change places.
        return net in (0, here - there)
