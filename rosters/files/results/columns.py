"""What the columns of a results file hold. It has a row for each player in each game, or a row for each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rosters.files import words
from rosters.files.cells import unguard
from rosters.files.grid import Row
from rosters.files.results.figures import HEADINGS

MAX_COLUMNS = 500
UID_HEADING = "evensides_id"
ASIDE = re.compile(r"[(\[].*")
FIELDS = ("game", "team", "won", "winner", "rank", "date", "score")
SIDE_TOPICS = ("home", "away", "score", "team", "person", "name", "winner", "losers")
NAMED_SIDES = {"blue": 0, "red": 1, "home": 0, "away": 1}
SIDE_WORDS = NAMED_SIDES | {"1": 0, "2": 1, "a": 0, "b": 1, "one": 0, "two": 1, "winner": 0, "losers": 1}
BETWEEN_WORDS = re.compile(rf"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)|(?<=[A-Za-z])(?=[{words.UNSPACED}])")


@dataclass(frozen=True)
class ResultsColumn:
    """Numbered from 1. `meaning` is in words."""

    number: int
    heading: str
    meaning: str


@dataclass
class Side:
    """The columns of one team, in a file with a row for each game."""

    label: str = ""
    players: list[int] = field(default_factory=list)
    team: int | None = None
    score: int | None = None
    has_won: bool = False
    is_one_a_cell: bool = False

    @property
    def names(self) -> list[int]:
        """Beside columns of players, the team's own column holds its name."""
        return self.players or ([] if self.team is None else [self.team])


class Columns:
    def __init__(self, header: Row) -> None:
        self.places: dict[str, int] = {}
        self.sides = (Side(), Side())
        cells = [ASIDE.sub("", cell[: words.LONGEST_PHRASE]).strip() for cell in header.cells[:MAX_COLUMNS]]
        has_losers = any(words.which(cell, "losers") for cell in cells)
        for index, cell in enumerate(cells):
            if cell.casefold() in (UID_HEADING, *HEADINGS):
                self.places.setdefault(cell.casefold(), index)
            elif has_losers and (kind := words.which(cell, "winner", "winners", "losers")):
                side = self.sides[kind == "losers"]
                side.label, side.team, side.has_won = "AB"[kind == "losers"], index, kind != "losers"
            elif name := words.which(cell, *FIELDS) or _player(cell) or words.which(cell, "winners", "id"):
                self.places.setdefault(name.removesuffix("s"), index)
            elif cell:
                self._add_to_side(index, cell)

    @property
    def is_by_player(self) -> bool:
        return self.places.keys() >= {"game", "team", "player"} and bool(self.places.keys() & {"won", "score"})

    @property
    def is_by_game(self) -> bool:
        first, second = self.sides
        has_result = self.places.keys() & {"won", "winner", "score"} or first.has_won or first.score is not None
        return bool(first.names and second.names and has_result)

    def described(self, header: Row) -> list[ResultsColumn]:
        unused = {"id", "winner"} if self.is_by_player else {"team", "player", "rank", *HEADINGS}
        meanings = {index: name for name, index in self.places.items() if name not in unused}
        for number, side in enumerate(() if self.is_by_player else self.sides, 1):
            meanings |= dict.fromkeys(side.names, f"players of team {number}")
            meanings |= {} if side.score is None else {side.score: f"score of team {number}"}
            if side.team is not None:
                meanings.setdefault(side.team, f"name of team {number}")
        headings = enumerate(header.cells[:MAX_COLUMNS])
        return [ResultsColumn(index + 1, text, meanings.get(index, "not used")) for index, text in headings if text]

    def cell(self, row: Row, name: str) -> str:
        return cell_at(row, self.places.get(name))

    def _add_to_side(self, index: int, heading: str) -> None:
        """A heading such as "Team 1", "Home score" or "Red player 2". The first number is the side's, if no word is."""
        parts = words.fold(BETWEEN_WORDS.sub(" ", heading)).split()
        numbers = [part for part in parts if part.isdecimal()]
        said = [words.which(part, *SIDE_TOPICS) or part for part in parts if not part.isdecimal()]
        if not said or not all(word in SIDE_TOPICS or word in SIDE_WORDS for word in said):
            return
        which = next((word for word in said if word in SIDE_WORDS), None) or (numbers and numbers.pop(0))
        if not which or which not in SIDE_WORDS:
            return
        side = self.sides[SIDE_WORDS[which]]
        label = which.title() if which in NAMED_SIDES else ""
        if "score" in said:
            side.score = index
        elif "person" in said or numbers:
            side.players.append(index)
            side.is_one_a_cell = bool(numbers) or not any(part.endswith("s") for part in parts)
            side.label = side.label or label or "AB"[SIDE_WORDS[which]]
        else:
            side.team, side.label = index, label or heading
        side.has_won = side.has_won or which == "winner"


def _player(heading: str) -> str | None:
    is_player = words.which(heading, "person", "name") or words.fold(heading).replace(" ", "") == "playername"
    return "player" if is_player else None


def cell_at(row: Row, index: int | None) -> str:
    return unguard(row.cells[index]) if index is not None and index < len(row.cells) else ""


def header_score(row: Row, below: Sequence[Row]) -> float:
    columns = Columns(row)
    return columns.is_by_player or columns.is_by_game
