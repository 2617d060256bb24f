"""Wins and losses of players and pairs.

A set of games is an integer whose bit n stands for the league's nth game, so a pair's record takes a few
bitwise operations however long the history is.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from rosters.common.caching import per_league
from rosters.models import League
from squads.results.history import PlayedResult, played_games

Verdict = Literal["win", "loss", "tie"]

FORM_GAMES = 5
# Games closer than this are one session, whether or not they were run as a night, and past midnight too.
SESSION_BREAK = timedelta(hours=8)


class Streak(NamedTuple):
    verdict: Verdict
    length: int

    def __str__(self) -> str:
        plural = "losses" if self.verdict == "loss" else f"{self.verdict}s"
        return f"{self.length} {self.verdict if self.length == 1 else plural}"


@dataclass(frozen=True)
class Record:
    history: Sequence[PlayedResult] = field(repr=False, compare=False)
    won: int
    lost: int
    tied: int

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}" + (f"–{self.ties}" if self.ties else "")

    @property
    def played(self) -> int:
        return self.won | self.lost | self.tied

    @property
    def wins(self) -> int:
        return self.won.bit_count()

    @property
    def losses(self) -> int:
        return self.lost.bit_count()

    @property
    def ties(self) -> int:
        return self.tied.bit_count()

    @property
    def games(self) -> int:
        return self.played.bit_count()

    @property
    def net(self) -> int:
        return self.wins - self.losses

    @property
    def win_rate(self) -> float | None:
        """A tie counts as half a win."""
        return (self.wins + self.ties / 2) / self.games if self.played else None

    @property
    def ids(self) -> list[int]:
        """The results behind the record, oldest first."""
        ids, rest = [], self.played
        while rest:
            place = rest.bit_length() - 1
            ids.append(self.history[place].id)
            rest ^= 1 << place
        return ids[::-1]

    @property
    def last_played_at(self) -> datetime | None:
        return self.history[self.played.bit_length() - 1].played_at if self.played else None

    @property
    def streak(self) -> Streak | None:
        """The run of like results that ends with the latest game. Its games are the last of `ids`."""
        by_verdict: dict[Verdict, int] = {"win": self.won, "loss": self.lost, "tie": self.tied}
        verdict = max(by_verdict, key=by_verdict.__getitem__)
        broken_at = (self.played ^ by_verdict[verdict]).bit_length()
        return Streak(verdict, (by_verdict[verdict] >> broken_at).bit_count()) if self.played else None

    @property
    def form(self) -> tuple[Verdict, ...]:
        """The last few results, oldest first."""
        form: list[Verdict] = []
        rest = self.played
        while rest and len(form) < FORM_GAMES:
            game = 1 << rest.bit_length() - 1
            form.append("win" if self.won & game else "loss" if self.lost & game else "tie")
            rest ^= game
        return tuple(reversed(form))

    @property
    def longest_winning_run(self) -> int:
        gaps = (1 << self.played.bit_length()) - 1 ^ self.played
        longest, run_ends = 0, self.won
        while run_ends:  # Each end moves on to the next game that was played, as a carry runs through the gap.
            longest, run_ends = longest + 1, ((run_ends << 1) + gaps) & self.won
        return longest

    def among(self, games: int) -> "Record":
        return Record(self.history, self.won & games, self.lost & games, self.tied & games)


class Records:
    """Players go by id. Someone who has not played has an empty record."""

    def __init__(self, history: Sequence[PlayedResult], earlier: "Records | None" = None) -> None:
        """With `earlier` records of the first part of this history, only the rest is gone through."""
        self.history = history
        known = len(earlier.history) if earlier else 0
        sides = earlier._sides if earlier else {}
        on_a = defaultdict(int, {player: a for player, (a, _) in sides.items()})
        on_b = defaultdict(int, {player: b for player, (_, b) in sides.items()})
        by_outcome = dict(earlier._by_outcome) if earlier else {1.0: 0, 0.0: 0, 0.5: 0}
        for place, game in enumerate(history[known:], known):
            bit = 1 << place
            by_outcome[game.outcome] |= bit
            for player in game.team_a:
                on_a[player] |= bit
            for player in game.team_b:
                on_b[player] |= bit
        a_won, b_won, tied = by_outcome.values()
        self._by_outcome: dict[float, int] = by_outcome
        self._sides: dict[int, tuple[int, int]] = {
            player: (on_a[player], on_b[player]) for player in sorted({*on_a, *on_b})
        }
        self._records = {
            player: Record(history, a & a_won | b & b_won, a & b_won | b & a_won, (a | b) & tied)
            for player, (a, b) in self._sides.items()
        }
        self._empty = Record(history, 0, 0, 0)

    @property
    def players(self) -> list[int]:
        """Everyone who has played, erased players included."""
        return list(self._records)

    def of(self, player: int) -> Record:
        return self._records.get(player, self._empty)

    def together(self, player: int, partner: int) -> Record:
        (a, b), (other_a, other_b) = self._sides.get(player, (0, 0)), self._sides.get(partner, (0, 0))
        return self.of(player).among(a & other_a | b & other_b)

    def against(self, player: int, rival: int) -> Record:
        """The wins are the first player's."""
        (a, b), (other_a, other_b) = self._sides.get(player, (0, 0)), self._sides.get(rival, (0, 0))
        return self.of(player).among(a & other_b | b & other_a)

    def between(self, start: datetime | None, end: datetime | None) -> int:
        """The games from `start` until just before `end`, for `Record.among`."""
        first = bisect_left(self.history, start, key=lambda game: game.played_at) if start else 0
        stop = bisect_left(self.history, end, key=lambda game: game.played_at) if end else len(self.history)
        return (1 << stop) - (1 << first)

    @cached_property
    def sessions(self) -> list[int]:
        """The games of each time that the league met, oldest first."""
        breaks = [
            place
            for place, (earlier, later) in enumerate(pairwise(self.history), 1)
            if later.played_at - earlier.played_at >= SESSION_BREAK
        ]
        return [(1 << stop) - (1 << first) for first, stop in pairwise([0, *breaks, len(self.history)])]

    def sessions_of(self, games: int) -> int:
        """How many sessions these games fall in."""
        # Adding ones to all but a session's last game carries into that bit if any of the others is set.
        others = (1 << len(self.history)) - 1 ^ self._session_ends
        return (((games & others) + others | games) & self._session_ends).bit_count()

    @cached_property
    def _session_ends(self) -> int:
        return sum(1 << session.bit_length() - 1 for session in self.sessions if session)


@per_league
def league_records(league: League) -> Records:
    games, outdated = played_games(league), league_records.last(league)
    is_continued = outdated is not None and outdated.history == games[: len(outdated.history)]
    return Records(games, outdated if is_continued else None)
