"""Each player's figures, summed over a set of games.

Summing thousands of scoreboards is slow, and a set of games is usually much like one that has been summed before.
So only the games in which the two differ are gone through.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from rosters.files.figures import NUMBERS
from squads.honours.figures import GameFigures, Line

MIN_GAMES_FOR_AN_AVERAGE = 5
AVERAGE_DIGITS = {"kills": 1, "assists": 1, "damage": 0, "vision": 0}
TOTALS_KEPT = 8
MIN_GAMES_KEPT = 50  # A night is quickly summed, and would only push out a season.


@dataclass(frozen=True)
class Totals:
    games: frozenset[GameFigures] = frozenset()
    standouts: Counter[int] = field(default_factory=Counter)
    # By player and figure: its sum, and the games that have it.
    sums: Counter[tuple[int, str]] = field(default_factory=Counter)
    counts: Counter[tuple[int, str]] = field(default_factory=Counter)
    # By a champion as files spell it and whether it won, and then also by its player.
    picks: Counter[tuple[str, bool]] = field(default_factory=Counter)
    picks_by: Counter[tuple[str, bool, int]] = field(default_factory=Counter)
    # By figure: the games that hold its highest value.
    record_games: dict[str, set[GameFigures]] = field(default_factory=dict)

    def changed_to(self, games: frozenset[GameFigures]) -> "Totals":
        totals = Totals(
            games, self.standouts.copy(), self.sums.copy(), self.counts.copy(), self.picks.copy(), self.picks_by.copy()
        )
        added = games - self.games
        totals._add(added, 1)
        totals._add(self.games - games, -1)
        for key in NUMBERS:
            standing = games & self.record_games.get(key, set())
            contenders = standing | added if standing else games
            highest = max((game.highest.get(key, 0) for game in contenders), default=0)
            totals.record_games[key] = {game for game in contenders if game.highest.get(key, 0) == highest}
        return totals

    def averages(self) -> dict[str, dict[int, float]]:
        """By figure and player. Each figure counts over the games that have it."""
        averages: dict[str, dict[int, float]] = defaultdict(dict)
        for (pk, key), games in self.counts.items():
            if games < MIN_GAMES_FOR_AN_AVERAGE:
                continue
            if key in AVERAGE_DIGITS:
                averages[key][pk] = round(self.sums[pk, key] / games, AVERAGE_DIGITS[key])
            elif key == "takedowns":
                averages["kda"][pk] = round(self.sums[pk, key] / max(self.sums[pk, "deaths"], 1), 1)
        return averages

    def _add(self, games: Iterable[GameFigures], sign: int) -> None:
        lines: dict[int, list[Line]] = defaultdict(list)
        for game in games:
            if game.standout:
                self.standouts[game.standout.player_id] += sign
            for line in game.lines:
                if line.player_id:
                    lines[line.player_id].append(line)
                    if line.champion:
                        self.picks[line.champion, line.side == game.winner] += sign
                        self.picks_by[line.champion, line.side == game.winner, line.player_id] += sign
        for pk, own in lines.items():
            for key, values in _known_values(own):
                self.sums[pk, key] += sign * sum(values)
                self.counts[pk, key] += sign * len(values)


def _known_values(lines: Collection[Line]) -> Iterator[tuple[str, list[int]]]:
    columns = dict(zip(Line._fields, zip(*lines, strict=True), strict=True))
    for key in AVERAGE_DIGITS:
        yield key, [value for value in columns[key] if value is not None]
    scores = [
        kda for kda in zip(columns["kills"], columns["deaths"], columns["assists"], strict=True) if None not in kda
    ]
    yield "takedowns", [kills + assists for kills, _, assists in scores]
    yield "deaths", [deaths for _, deaths, _ in scores]


class Ledger:
    """The totals that a league has asked for lately."""

    def __init__(self) -> None:
        self._kept = list[Totals]()

    def totals_of(self, games: frozenset[GameFigures]) -> Totals:
        nearest = min([Totals(), *self._kept], key=lambda totals: len(totals.games ^ games))
        if nearest.games == games:
            return nearest
        totals = nearest.changed_to(games)
        if len(games) >= MIN_GAMES_KEPT:
            is_superseded = len(nearest.games ^ games) < MIN_GAMES_KEPT
            others = [each for each in self._kept if not (is_superseded and each is nearest)]
            self._kept = [totals, *others][:TOTALS_KEPT]
        return totals
