"""What importing a file would change. Nothing here is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import assert_never

from django.db import models
from django.template.defaultfilters import date
from django.utils import timezone

from rosters.common.wording import listed
from rosters.files import Note
from rosters.files.results import ResultsColumn
from rosters.models import League, Player
from rosters.models.players import MAX_ENTERED_RANK
from rosters.players.services import players as player_service
from rosters.players.services.players import name_key
from rosters.tokens import digest
from squads.models import Result
from squads.results.checks import require_room
from squads.results.exporting import ERASED_FILE_NAME
from squads.results.imports.games import Comparison, Listed
from squads.results.imports.matching import Matching
from squads.results.imports.names import Names, Someone

# One import names and corrects so many. The next goes on from there.
MOST_DIFFERENCES = 100


class OnDifference(models.TextChoices):
    LEAVE = "leave", "Keep what is here"
    CORRECT = "correct", "Correct to what the file says"
    ADD = "add", "Add as other games"


@dataclass(frozen=True)
class Difference:
    """`game` is the file's label, and `result` the id of the game that is here."""

    game: str
    line: int
    result: int
    changes: list[str]


@dataclass(frozen=True)
class ImportSummary:
    """Each of the file's games is added, already here, corrected, or differs and is left."""

    added: int
    already_here: int
    corrected: int
    differing: int
    undated: int
    given_figures: int
    new_players: list[str]
    renamed_players: dict[str, str]
    differences: list[Difference]
    version: str
    columns: Sequence[ResultsColumn] = ()
    notes: Sequence[Note] = ()


class Plan:
    def __init__(self, league: League, games: Sequence[Listed], on_difference: OnDifference) -> None:
        self.league, self.league_version, self.names = league, league.version, Names(league)
        self.matching = matching = Matching(league, games, self.names)
        named = matching.changed[:MOST_DIFFERENCES]
        self.additions, self.corrections = self._chosen(games, on_difference)
        self.completions = [
            found for found in matching.lacking_figures() if found in self.corrections or self._agrees(found)
        ]
        self.newcomers: dict[Someone, Player] = {}
        self._renamed: dict[str, str] = {}
        for game in self.additions:
            self._seat(game, self.names.who(chain(*game.teams)))
        for found in self.corrections:
            self._seat(found.listed, list(chain(*found.teams)))
        self._require_room()

        differences = [self._described(found) for found in named]
        stamps = [found.stored.game.stamp for found in named]
        self.summary = ImportSummary(
            added=len(self.additions),
            already_here=len(games) - len(matching.new) - len(matching.changed),
            corrected=len(self.corrections),
            differing=len(matching.new) + len(matching.changed) - len(self.additions) - len(self.corrections),
            undated=sum(game.minute is None for game in self.additions),
            given_figures=len(self.completions),
            new_players=[player.name for player in self.newcomers.values() if not player.is_erased],
            renamed_players=self._renamed,
            differences=differences,
            version=digest(repr([[game.result.fingerprint for game in matching.new], differences, stamps])),
        )

    def _chosen(self, games: Sequence[Listed], choice: OnDifference) -> tuple[list[Listed], list[Comparison]]:
        new, changed = self.matching.new, self.matching.changed
        match choice:
            case OnDifference.LEAVE:
                return new, []
            case OnDifference.CORRECT:
                return new, changed[:MOST_DIFFERENCES]
            case OnDifference.ADD:
                wanted = {*new, *(found.listed for found in changed)}
                return [game for game in games if game in wanted], []
            case _:
                assert_never(choice)

    def _agrees(self, found: Comparison) -> bool:
        seated = {someone for team in found.stored.teams for someone in team}
        return not found.differences and set(self.names.who(chain(*found.listed.teams))) == seated

    def _seat(self, game: Listed, people: Sequence[Someone]) -> None:
        """Notes the names that are new, each with the first rank that the file gives it, and those that are old."""
        if len(set(people)) < len(people):
            twice = next(someone for someone in people if people.count(someone) > 1)
            raise game.refusal(
                f"Two names in this game are, or were, {self._name(twice, game)}’s. "
                "If one is somebody else, add them as a player first."
            )
        seats = chain(*(team.players for team in game.source.teams))
        keys = list(chain(*game.teams))
        for key, someone, (name, rank, _) in zip(keys, self.names.who(keys), seats, strict=True):
            if someone not in people:
                continue
            if isinstance(someone, int):
                player = self.names.players[someone]
                if player.former_names and key != name_key(player.name):
                    self._renamed[name] = player.name
                continue
            if key not in self.newcomers:
                is_erased = bool(ERASED_FILE_NAME.fullmatch(name))
                self.newcomers[key] = Player(league=self.league, name=name, is_erased=is_erased)
            if self.league.is_lol and rank is not None and self.newcomers[key].entered_rank is None:
                self.newcomers[key].entered_rank = min(rank, MAX_ENTERED_RANK)

    def _require_room(self) -> None:
        require_room(self.league, len(self.additions))
        if self.newcomers:  # Former players count here, since the learner's memory grows with everyone who has played.
            erased = sum(player.is_erased for player in self.names.players.values())
            player_service.require_room(self.league, len(self.newcomers) + erased)

    def _described(self, found: Comparison) -> Difference:
        game, here, changes = found.listed, found.stored.game, []
        for label, team, before in zip(found.stored.names, found.teams, found.stored.teams, strict=True):
            came, went = self._others(team, before, game), self._others(before, team, game)
            if came and went:
                changes.append(f"{label} has {came} in place of {went}")
            elif came or went:
                changes.append(f"{label} also has {came}" if came else f"{label} is without {went}")
        if found.has_other_outcome:
            now = _outcome(found.stored.names, found.winner, found.scores or (None, None))
            changes.append(f"{now} (here: {_outcome(found.stored.names, found.stored.winner, here.scores)})")
        if found.has_other_time:
            changes.append(f"Played on {_time(game.result.played_at)} (here: {_time(here.played_at)})")
        return Difference(game.source.key, game.source.line, here.id, changes)

    def _others(self, people: Iterable[Someone], known: Sequence[Someone], game: Listed) -> str:
        others = [self._name(someone, game) for someone in people if someone not in known]
        return listed(others) if others else ""

    def _name(self, someone: Someone, game: Listed) -> str:
        if isinstance(someone, int):
            return self.names.players[someone].name if someone in self.names.players else Player.ERASED_NAME
        name = next(seat.name for team in game.source.teams for seat in team.players if name_key(seat.name) == someone)
        return f"{name} (a new player)"


def _outcome(names: tuple[str, str], winner: int | None, scores: tuple[float | None, float | None]) -> str:
    return str(Result(name_a=names[0], name_b=names[1], winner=winner, score_a=scores[0], score_b=scores[1]))


def _time(moment: datetime) -> str:
    return date(timezone.localtime(moment), "j M Y, H:i")
