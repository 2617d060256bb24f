"""Finds which of a file's games the league has already. Sure signs come first, and no game is matched twice."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice

from rosters.models import League
from rosters.players.services.players import name_key
from rosters.tokens import digest, link_token
from squads.models import ResultChange
from squads.results.imports.games import Comparison, Listed, Stored, stored_games
from squads.results.imports.names import Names, Someone

# Of the games that share a sign, as every week's "game 1" does, only so many of the latest are compared.
MOST_CANDIDATES = 20


class Matching:
    """`changed` holds the matched games that differ, and `new` those without a match."""

    def __init__(self, league: League, games: Sequence[Listed], names: Names) -> None:
        self.stored, self._games, self._names = stored_games(league), games, names
        self._matches: dict[Listed, Stored] = {}
        self._changed: dict[Listed, Comparison] = {}
        self._by_identity()
        self._as_imported_by_first_release(league)
        self._by_time()
        self.source_file = self._by_rest_of_file()
        self._by_label_alone()
        self.new = [game for game in games if game not in self._matches]
        self.changed = [self._changed[game] for game in games if game in self._changed]

    def lacking_figures(self) -> list[Comparison]:
        """The matched games whose figures only the file has."""
        pairs = [(game, stored) for game, stored in self._matches.items() if stored.digest is None and game.has_figures]
        return [self._changed.get(game) or Comparison(game, stored, self._names) for game, stored in pairs]

    def _by_identity(self) -> None:
        self._match_unchanged(lambda game: game.result.fingerprint)
        self._match(lambda game: game.uid, lambda stored: stored.uid)
        # A replay's game. Those of a file are known by more than their figures.
        self._match(lambda game: game.digest, lambda stored: not stored.fingerprint and stored.digest)

    def _as_imported_by_first_release(self, league: League) -> None:
        """It kept no label, only a fingerprint that leaves out a dated game's outcome. The log has that."""
        if all(stored.source_key or not stored.fingerprint for stored in self.stored):
            return

        def as_listed(game: Listed) -> str:
            return _first_fingerprint(game, game.teams, game.result.winner)

        def was_listed_as_stored(found: Comparison) -> bool:
            players, stored = self._names.players, found.stored
            teams = [[name_key(players[pk].name) for pk in team if pk in players] for team in stored.teams]
            return _first_fingerprint(found.listed, teams, stored.winner) == stored.fingerprint

        imports = league.result_changes.filter(action=ResultChange.Action.IMPORTED)
        outcomes = set(imports.values_list("result__fingerprint", "detail"))
        self._match_unchanged(lambda game: (mark := as_listed(game), str(game.result)) in outcomes and mark)
        self._match(as_listed, lambda stored: stored.fingerprint)

        def match_by_team(side: int) -> None:
            self._match(
                lambda game: frozenset(self._names.who(game.teams[side])),
                lambda stored: not stored.source_key and frozenset(stored.teams[side]),
                was_listed_as_stored,
            )

        for side in (0, 1):  # One mended name leaves the other team whole.
            match_by_team(side)

    def _by_time(self) -> None:
        """With the same teams, or with the label that an export or an import gave the game."""

        def label_and_time(game: Listed) -> Hashable:
            return game.minute and (game.key, game.minute)

        def teams_and_time(game: Listed) -> Hashable:
            return game.minute and (_meeting(map(self._names.who, game.teams)), game.minute)

        self._match(teams_and_time, _teams_and_time, lambda found: not found.differences)
        self._match(label_and_time, lambda stored: (_id_label(stored), stored.minute), _shares_half)
        self._match(label_and_time, lambda stored: (stored.source_key, stored.minute), _shares_half)
        self._match(teams_and_time, _teams_and_time)
        # Without ids, a row that was put in has renumbered the rest of its day.
        self._match(lambda game: not game.source.has_id and game.minute, lambda stored: stored.minute, _is_near)

    def _by_rest_of_file(self) -> str:
        """If most of this is an export or an earlier file, its labels mean what they did there. Names the file."""
        pairs = self._matches.items()
        labelled = [stored for game, stored in pairs if game.key == stored.source_key]
        exported = sum(_id_label(stored) == game.key != stored.source_key for game, stored in pairs)
        if exported and self._is_most(exported, _id_label):
            self._match(lambda game: game.key, _id_label, _shares_half)
        for source_file, count in Counter(stored.source_file for stored in labelled).most_common(1):

            def label(stored: Stored, source_file: str = source_file) -> str:
                return stored.source_key if stored.source_file == source_file else ""

            if self._is_most(count, label):
                self._match(lambda game: game.key, label)
                return source_file
        return link_token()

    def _by_label_alone(self) -> None:
        """Files without dates often all start at game 1, so most games with a known label must be nearly the same."""
        before = dict(self._matches), dict(self._changed)
        self._match(
            lambda game: not game.minute and game.key,
            lambda stored: stored.source_key,
            _is_near,
        )
        alike = sum(game.key == stored.source_key for game, stored in self._matches.items())
        if not self._is_most(alike, lambda stored: stored.source_key):
            self._matches, self._changed = before

    def _is_most(self, count: int, label_of: Callable[[Stored], str]) -> bool:
        """Whether so many are half or more of the file's games that have one of these labels."""
        labels = set(map(label_of, self.stored))
        return 2 * count >= sum(game.key in labels for game in self._games)

    def _match_unchanged(self, fingerprint_of: Callable[[Listed], Hashable]) -> None:
        """The file says what it said before, so whatever has been corrected here since then stands."""
        free = self._free_by(lambda stored: stored.fingerprint)
        for game in self._unmatched():
            if twins := free.get(fingerprint_of(game)):
                self._matches[game] = twins.popitem()[0]

    def _match(
        self,
        sign_of: Callable[[Listed], Hashable],
        sign_of_stored: Callable[[Stored], Hashable],
        accepts: Callable[[Comparison], bool] = lambda found: True,
    ) -> None:
        """Match games that have the same sign, where they have one: first those that agree, then the nearest."""
        free = self._free_by(sign_of_stored)
        for must_agree in (True, False) if free else ():
            for game in self._unmatched():
                candidates, nearest = free.get(sign_of(game), {}), None
                for stored in islice(reversed(candidates), MOST_CANDIDATES):
                    found = Comparison(game, stored, self._names)
                    if accepts(found) and (nearest is None or found.differences < nearest.differences):
                        nearest = found
                        if not found.differences:
                            break
                if nearest and not (must_agree and nearest.differences):
                    self._matches[game] = nearest.stored
                    del candidates[nearest.stored]
                    if nearest.differences:
                        self._changed[game] = nearest

    def _unmatched(self) -> list[Listed]:
        """Last first, as the candidates are."""
        return [game for game in reversed(self._games) if game not in self._matches]

    def _free_by(self, sign_of: Callable[[Stored], Hashable]) -> dict[Hashable, dict[Stored, None]]:
        taken = set(self._matches.values())
        free: dict[Hashable, dict[Stored, None]] = defaultdict(dict)
        for stored in self.stored if len(self._matches) < len(self._games) else ():
            if stored not in taken and (sign := sign_of(stored)):
                free[sign][stored] = None
        return free


def _shares_half(found: Comparison) -> bool:
    return 2 * found.other_names <= found.seats


def _is_near(found: Comparison) -> bool:
    return found.other_names <= 1


def _teams_and_time(stored: Stored) -> Hashable:
    return _meeting(stored.teams), stored.minute


def _id_label(stored: Stored) -> str:
    return str(stored.game.id)


def _meeting(teams: Iterable[Iterable[Someone]]) -> Hashable:
    return frozenset(map(frozenset, teams))


def _first_fingerprint(game: Listed, teams: Iterable[Iterable[str]], winner: int | None) -> str:
    names = [sorted(team) for team in teams]
    winners = None if winner is None else names[winner]
    return digest(json.dumps([game.source.key, sorted(names), str(game.source.played_at or winners)]))
