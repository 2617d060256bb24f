"""Who is here tonight, and what they ask for."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.model import Candidate

TEAM_SIZE = len(ROLES)
PLAYERS = 2 * TEAM_SIZE
MAX_CANDIDATES = 16
MAX_SCORE = 10_000  # Far beyond any model's, and small enough for the search's arithmetic to hold.
REPEATED_TEAM_COST = 12.0  # In points of gap, for each time that the same five were a team before.

# Two teams of keys, each in the order of ROLES.
Seating = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Lobby:
    """Locks, rules, costs and debts may name people who are absent, and do not bind them."""

    candidates: Sequence[Candidate]
    locks: Mapping[str, str] = field(default_factory=dict)
    together: Sequence[Collection[str]] = ()
    apart: Sequence[Collection[str]] = ()
    must_play: Collection[str] = ()
    sidelined: Collection[str] = ()  # Here tonight, but no candidates: it is their turn to rest, or to play elsewhere.
    seat_costs: Mapping[tuple[str, str], float] = field(default_factory=dict)
    pair_costs: Mapping[tuple[str, str], float] = field(default_factory=dict)  # For being on one team.
    role_debts: Mapping[tuple[str, str], int] = field(default_factory=dict)
    stale_splits: Sequence[Sequence[Collection[str]]] = ()
    alternatives: int = 3
    pinned: Mapping[str, tuple[int, str]] = field(default_factory=dict)  # Key to team and role, above all else.

    def __post_init__(self) -> None:
        if not PLAYERS <= len(self.candidates) <= MAX_CANDIDATES:
            raise ValueError(f"A line-up needs {PLAYERS} to {MAX_CANDIDATES} players, not {len(self.candidates)}.")
        [(key, times)] = Counter(candidate.key for candidate in self.candidates).most_common(1)
        if times > 1:
            raise ValueError(f"{key} is in the lobby more than once.")
        if not all(abs(seat.score) <= MAX_SCORE for candidate in self.candidates for seat in candidate.seats):
            raise ValueError(f"Every score must be a number from {-MAX_SCORE:,} to {MAX_SCORE:,}.")
        if unknown := set(self.locks.values()).difference(ROLES):
            raise ValueError(f"Nobody can be locked to {min(unknown)}: it is not a role.")
        if absent := self.sure_to_play.difference(self.by_key):
            raise ValueError(f"{min(absent)} must play but is not in the lobby.")
        if len(self.sure_to_play) > PLAYERS:
            raise ValueError(f"{len(self.sure_to_play)} players must play, but there are only {PLAYERS} seats.")

    @cached_property
    def by_key(self) -> dict[str, Candidate]:
        """The candidates, sorted so that the order in which they were picked cannot matter."""
        return {candidate.key: candidate for candidate in sorted(self.candidates, key=lambda each: each.key)}

    def present(self, group: Collection[str]) -> frozenset[str]:
        return frozenset(key for key in group if key in self.by_key or key in self.sidelined)

    @cached_property
    def sure_to_play(self) -> frozenset[str]:
        return frozenset((*self.must_play, *self.pinned))

    @cached_property
    def stale_teams(self) -> Counter[frozenset[str]]:
        return Counter(frozenset(team) for split in self.stale_splits for team in split)
