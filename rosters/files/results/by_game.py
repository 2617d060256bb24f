"""Results with a row for each game, such as "Date, Team 1, Team 2, Score"."""

import re
from collections import Counter
from collections.abc import Sequence

from rosters.files import words
from rosters.files.grid import Row
from rosters.files.problems import RowError, quoted
from rosters.files.results.columns import SIDE_WORDS, Columns, Side, cell_at
from rosters.files.results.games import LOSS, TIE, WIN, Games, TeamRows, read_score

BETWEEN_NAMES = re.compile(r"[,;/|\u3001\uff0c]| [&+] | and ")
BOTH_SCORES = re.compile(r"(\d{1,9}(?:\.\d)?) ?[-–—:xX×] ?(\d{1,9}(?:\.\d)?)")


class GameLines:
    def __init__(self, columns: Columns, games: Games, rows: Sequence[Row]) -> None:
        self._columns, self._games = columns, games
        self._on_date: Counter[str] = Counter()
        self.parted_at_spaces = ""
        cells = (cell_at(row, index) for row in rows for side in columns.sides for index in side.names)
        self._listed = {name.casefold() for cell in cells if BETWEEN_NAMES.search(cell) for name in _split(cell)}

    def add(self, row: Row) -> None:
        columns = self._columns
        key, date = columns.cell(row, "game") or columns.cell(row, "id"), columns.cell(row, "date")
        self._on_date[date] += 1
        game = self._games.start(key or str(self._on_date[date]), row.line)
        game.date, game.has_id = date or None, bool(key)
        teams = [TeamRows((side.players and cell_at(row, side.team)) or side.label) for side in columns.sides]
        game.teams = {str(place): team for place, team in enumerate(teams)}
        for side, team in zip(columns.sides, teams, strict=True):
            for index in side.names:
                for name in self._names(cell_at(row, index), side):
                    self._games.add_player(game, team, name)
            if not team.players:
                raise RowError(f"{quoted(team.label)} has no players.")
            team.score = read_score(cell_at(row, side.score))
        self._read_result(row, teams)

    def _names(self, cell: str, side: Side) -> list[str]:
        """Spaces part names only in a file that has no commas for it, or between names that it lists elsewhere."""
        if side.is_one_a_cell and len(side.names) > 1:
            return [cell] if cell else []
        if BETWEEN_NAMES.search(cell) or side.is_one_a_cell or cell.casefold() in self._listed:
            return _split(cell)
        spaced = cell.split()
        if not self._listed and len(spaced) > 1:
            self.parted_at_spaces = self.parted_at_spaces or cell
        return spaced if not self._listed or all(name.casefold() in self._listed for name in spaced) else [cell]

    def _read_result(self, row: Row, teams: Sequence[TeamRows]) -> None:
        first, second = teams
        for name in ("score", "won", "winner"):
            text = self._columns.cell(row, name)
            if scores := BOTH_SCORES.fullmatch(text):
                first.score, second.score = float(scores[1]), float(scores[2])
            elif text and name == "score":
                raise RowError(
                    f"{quoted(text)} is not a score. Write both teams' like 3-1, in a cell formatted as text."
                )
            elif text:
                first.outcome = self._outcome(text, row, teams)
        if self._columns.sides[0].has_won and (first.score is None or first.score != second.score):
            first.outcome = WIN
        if first.outcome is None and None in (first.score, second.score):
            raise RowError("The game has no result. Give its winner or its score, or delete the row.")

    def _outcome(self, text: str, row: Row, teams: Sequence[TeamRows]) -> float:
        """The first team's, from a cell that names the winner by its heading, its number or its players."""
        named = {name.casefold() for name in _split(text)}
        for outcome, side, team in zip((WIN, LOSS), self._columns.sides, teams, strict=True):
            is_players = named and named <= {player.name.casefold() for player in team.players}
            if is_players or text.casefold() in (team.label.casefold(), cell_at(row, side.names[0]).casefold()):
                return outcome
        if words.which(text, "tie"):
            return TIE
        parts = re.findall(r"\d+|[^\W\d]+", words.fold(text.removesuffix(".0")))
        parts = [
            words.which(part, "home", "away") or part
            for part in parts
            if not words.which(part, "team", "win", "person")
        ]
        place = (SIDE_WORDS | {"h": 0}).get(parts[0]) if len(parts) == 1 else None
        if parts == ["a"] and teams[1].label == "Away":
            place = 1
        if place is None:
            raise RowError(f"{quoted(text)} names neither team. Write 1, 2 or tie.")
        return (WIN, LOSS)[place]


def _split(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, BETWEEN_NAMES.split(cell))))
