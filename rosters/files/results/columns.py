"""What the columns of a results file hold. It has a row for each player in each game, or a row for each game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rosters.files import words
from rosters.files.cells import unguard
from rosters.files.grid import Row
from rosters.files.results.figures import HEADINGS
from rosters.files.results.meanings import UID_HEADING, UNUSED, ResultsColumn

MAX_COLUMNS = 500
ASIDE = re.compile(r"[(\[].*")
FIELDS = ("game", "team", "won", "winner", "rank", "date", "score")
SIDE_TOPICS = ("home", "away", "score", "team", "person", "name", "winner", "losers")
NAMED_SIDES = {"blue": 0, "red": 1, "home": 0, "away": 1}
SIDE_WORDS = NAMED_SIDES | {"1": 0, "2": 1, "a": 0, "b": 1, "one": 0, "two": 1, "winner": 0, "losers": 1}
BETWEEN_WORDS = re.compile(rf"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)|(?<=[A-Za-z])(?=[{words.UNSPACED}])")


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
    """`told` gives meanings by heading or number, and the rest are guessed."""

    def __init__(self, header: Row, told: Mapping[str, str]) -> None:
        self._told = {index: told[key] for key in told if (index := column_index(header, key)) is not None}
        self.places: dict[str, int] = {}
        self.sides = (Side(), Side())
        cells = [ASIDE.sub("", cell[: words.LONGEST_PHRASE]).strip() for cell in header.cells[:MAX_COLUMNS]]
        cells = ["" if index in self._told else cell for index, cell in enumerate(cells)]
        has_losers = "losers" in self._told.values() or any(words.which(cell, "losers") for cell in cells)
        for index, cell in enumerate(cells):
            if cell.casefold() in (UID_HEADING, *HEADINGS):
                self.places.setdefault(cell.casefold(), index)
            elif has_losers and (kind := words.which(cell, "winner", "winners", "losers")):
                self._take_as(index, "losers" if kind == "losers" else "winners", cell)
            elif name := words.which(cell, *FIELDS) or _player(cell) or words.which(cell, "winners", "id"):
                self.places.setdefault(name.removesuffix("s"), index)
            elif cell:
                self._add_to_side(index, cell)
        scores = [index for index, cell in enumerate(cells) if words.which(cell, *FIELDS) == "score"]
        if len(scores) == 2 and all(side.names for side in self.sides):  # "Team 1, Score, Team 2, Score"
            self.sides[0].score, self.sides[1].score = scores
            del self.places["score"]
        for index, meaning in sorted(self._told.items()):
            self._take_as(index, meaning, header.cells[index])

    @property
    def is_by_player(self) -> bool:
        return self.places.keys() >= {"game", "team", "player"} and bool(self.places.keys() & {"won", "score"})

    @property
    def is_by_game(self) -> bool:
        first, second = self.sides
        has_result = self.places.keys() & {"won", "winner", "score"} or first.has_won or first.score is not None
        return bool(first.names and second.names and has_result)

    @property
    def is_enough(self) -> bool:
        return self.is_by_player or self.is_by_game

    def described(self, header: Row, first_row: Row | None) -> list[ResultsColumn]:
        meanings = {index: name for name, index in self.places.items()}
        for number, side in enumerate(self.sides, 1):
            players = f"player_{number}" if side.is_one_a_cell else f"players_{number}"
            if self.sides[0].has_won:
                players = ("winners", "losers")[number - 1]
            parts = {side.team: f"name_{number}", side.score: f"score_{number}"} | dict.fromkeys(side.names, players)
            meanings |= {index: part for index, part in parts.items() if index is not None and not self.is_by_player}
        if self.is_by_player:
            unused = {"id", "winner"}
        else:
            unused = {"team", "player", "rank", UID_HEADING, *HEADINGS} if self.is_by_game else set()
            unused |= {"id"} if "game" in self.places else set()
        meanings = {index: "game" if name == "id" else name for index, name in meanings.items() if name not in unused}
        meanings = self._told | meanings
        columns = (
            ResultsColumn(index + 1, text, meanings.get(index, UNUSED), cell_at(first_row, index) if first_row else "")
            for index, text in enumerate(header.cells[:MAX_COLUMNS])
        )
        return [column for column in columns if column.heading or column.example]

    def cell(self, row: Row, name: str) -> str:
        return cell_at(row, self.places.get(name))

    def _take_as(self, index: int, meaning: str, heading: str) -> None:
        part, _, number = meaning.partition("_")
        if meaning in ("winners", "losers"):
            side = self.sides[meaning == "losers"]
            side.label, side.team, side.has_won = "AB"[meaning == "losers"], index, meaning == "winners"
        elif number in ("1", "2"):
            side = self.sides[int(number) - 1]
            if part == "score":
                side.score = index
            elif part == "name":
                side.team = index
            else:
                side.players.append(index)
                side.is_one_a_cell = part == "player"
                side.label = side.label or heading or "AB"[number == "2"]
        elif meaning != UNUSED:
            self.places[meaning] = index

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


def column_index(header: Row, key: str) -> int | None:
    """By number from 1, or else by heading."""
    headings = [cell.casefold() for cell in header.cells[:MAX_COLUMNS]]
    keys = [*(str(index + 1) for index in range(len(headings))), *headings]
    key = key.strip().casefold()
    return keys.index(key) % len(headings) if key in keys else None
