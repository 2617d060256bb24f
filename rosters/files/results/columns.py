"""What the columns of a results file hold. It has a row for each player in each game, or a row for each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rosters.files import words
from rosters.files.cells import unguard
from rosters.files.grid import Row

MAX_COLUMNS = 500
UID_HEADING = "evensides_id"
ASIDE = re.compile(r"[(\[].*")
FIELDS = ("game", "team", "won", "winner", "rank", "date", "score")
SIDE_WORDS = {"1": 0, "a": 0, "one": 0, "blue": 0, "2": 1, "b": 1, "two": 1, "red": 1}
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
    def __init__(self, header: Row) -> None:
        self.places: dict[str, int] = {}
        self.sides = (Side(), Side())
        cells = [ASIDE.sub("", cell[: words.LONGEST_PHRASE]).strip() for cell in header.cells[:MAX_COLUMNS]]
        has_losers = any(words.which(cell, "losers") for cell in cells)
        for index, cell in enumerate(cells):
            if cell.casefold() == UID_HEADING:
                self.places[UID_HEADING] = index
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

    def cell(self, row: Row, name: str) -> str:
        return cell_at(row, self.places.get(name))

    def _add_to_side(self, index: int, heading: str) -> None:
        """A heading such as "Team 1", "Home score" or "Red player 2"."""
        parts = words.fold(BETWEEN_WORDS.sub(" ", heading)).split()
        kinds = [
            words.which(part, "home", "away", "score", "team", "person", "name", "winner", "losers") for part in parts
        ]
        places = [
            SIDE_WORDS.get(part, {"home": 0, "away": 1, "winner": 0, "losers": 1}.get(kind or ""))
            for part, kind in zip(parts, kinds, strict=True)
        ]
        if not all(
            kind or place is not None or part.isdecimal()
            for part, kind, place in zip(parts, kinds, places, strict=True)
        ):
            return
        named = [place for part, place in zip(parts, places, strict=True) if place is not None and not part.isdecimal()]
        found = named or [place for place in places if place is not None]
        if not found or (len(parts) == 1 and parts[0].isdecimal()):
            return
        side = self.sides[found[0]]
        if "score" in kinds:
            side.score = index
            return
        sided = [word for word in (*parts, *kinds) if word in ("blue", "red", "home", "away")]
        is_numbered = len(parts) > 1 and parts[-1].isdecimal() and (bool(named) or sum(map(str.isdecimal, parts)) > 1)
        if "person" in kinds or is_numbered:
            side.players.append(index)
            side.is_one_a_cell = is_numbered or not any(part.endswith("s") for part in parts)
            side.label = side.label or (sided[0].title() if sided else "AB"[found[0]])
        else:
            side.team, side.label = index, sided[0].title() if sided else heading
        side.has_won = side.has_won or "winner" in kinds


def _player(heading: str) -> str | None:
    return (
        "player"
        if words.which(heading, "person", "name") or words.fold(heading).replace(" ", "") == "playername"
        else None
    )


def cell_at(row: Row, index: int | None) -> str:
    return unguard(row.cells[index]) if index is not None and index < len(row.cells) else ""


def header_score(row: Row, below: Sequence[Row]) -> float:
    columns = Columns(row)
    return columns.is_by_player or columns.is_by_game
