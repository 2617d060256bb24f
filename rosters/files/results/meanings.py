"""What a column of a results file can be taken for."""

from dataclasses import dataclass

from rosters.files.results.figures import HEADINGS

UID_HEADING = "evensides_id"
UNUSED = "unused"
OF_A_SIDE = {
    "players": "Team {}: players",
    "player": "Team {}: one player",
    "score": "Team {}: score",
    "name": "Team {}: name",
}
# Each with its label. Those of one side, such as "score_1", are for a file with a row for each game.
MEANINGS = {
    "date": "Date",
    "game": "Game",
    **{f"{part}_{side}": label.format(side) for part, label in OF_A_SIDE.items() for side in (1, 2)},
    "winners": "Winners",
    "losers": "Losers",
    "winner": "Which team won",
    "score": "Score",
    "player": "Player",
    "team": "Player’s team",
    "won": "Won or lost",
    "rank": "Rank",
    **{name: "CS" if name == "cs" else name.capitalize() for name in HEADINGS},
    UID_HEADING: "Evensides ID",
    UNUSED: "Not used",
}


@dataclass(frozen=True)
class ResultsColumn:
    """Numbered from 1. `meaning` is a key of MEANINGS."""

    number: int
    heading: str
    meaning: str
    example: str = ""

    @property
    def label(self) -> str:
        return self.heading or f"Column {self.number}"
