"""Games while their rows are being gathered, and the checks that both layouts share."""

from dataclasses import dataclass, field

from rosters.files.dates import read_date
from rosters.files.figures import Figures
from rosters.files.game import FileGame, FilePlayer, FileTeam, are_sides
from rosters.files.person import checked_name
from rosters.files.problems import ReadError, RowError, quoted
from rosters.files.ratings import Notation

MAX_GAMES = 20_000
MAX_PLAYERS = 2000
WIN, TIE, LOSS = 1.0, 0.5, 0.0
WINNERS: dict[tuple[float | None, ...], int | None] = {
    **dict.fromkeys([(WIN, LOSS), (WIN, None), (None, LOSS)], 0),
    **dict.fromkeys([(LOSS, WIN), (None, WIN), (LOSS, None)], 1),
    **dict.fromkeys([(TIE, TIE), (TIE, None), (None, TIE)], None),
}


@dataclass
class TeamRows:
    label: str
    players: list[FilePlayer] = field(default_factory=list)
    outcome: float | None = None
    score: float | None = None


@dataclass
class GameRows:
    key: str
    line: int
    date: str | None = None
    teams: dict[str, TeamRows] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    has_id: bool = True
    uid: str = ""
    minutes: float | None = None


class Games:
    """A name keeps its first spelling, whatever its case later on."""

    def __init__(self) -> None:
        self.all: list[GameRows] = []
        self._spellings: dict[str, str] = {}

    def start(self, key: str, line: int) -> GameRows:
        if len(self.all) == MAX_GAMES:
            raise ReadError.because(f"The file is past the limit of {MAX_GAMES:,} games.")
        self.all.append(GameRows(key, line))
        return self.all[-1]

    def add_player(
        self, game: GameRows, team: TeamRows, name: str, rank_points: int | None = None, figures: Figures | None = None
    ) -> None:
        name = self._spellings.setdefault(name.casefold(), checked_name(name))
        if len(self._spellings) > MAX_PLAYERS:
            raise ReadError.because(f"The file is past the limit of {MAX_PLAYERS:,} players.")
        if name in game.names:
            raise RowError(f"{quoted(name)} is in game {quoted(game.key)} twice.")
        game.names.add(name)
        team.players.append(FilePlayer(name, rank_points, figures))


def read_score(text: str) -> float | None:
    try:
        return Notation(decimal_mark=None, doubts_dot=True).read(text) if text else None
    except RowError:
        raise RowError(f"{quoted(text)} is not a score. Write this team's own, as a number such as 3.") from None


def finished(rows: GameRows, day_first: bool | None) -> FileGame:
    if len(rows.teams) != 2:
        labels = ", ".join(team.label for team in rows.teams.values())
        raise RowError(f"Game {quoted(rows.key)} needs two teams, but has {quoted(labels)}.")
    first, second = rows.teams.values()
    if are_sides(second.label, first.label):
        first, second = second, first
    team_a, team_b = (FileTeam(team.label, tuple(team.players), team.score) for team in (first, second))
    played_at = read_date(rows.date, day_first) if rows.date else None
    winner = _winner(rows.key, first, second)
    return FileGame(rows.key, played_at, (team_a, team_b), winner, rows.line, rows.has_id, rows.uid, rows.minutes)


def _winner(key: str, first: TeamRows, second: TeamRows) -> int | None:
    outcomes = (first.outcome, second.outcome)
    if first.score is not None and second.score is not None:
        if first.score != second.score:
            leader = int(second.score > first.score)
            if outcomes != (None, None) and WINNERS.get(outcomes) != leader:
                raise RowError(f"In game {quoted(key)} the team with the higher score is not marked as the winner.")
            return leader
        if outcomes in ((None, None), (LOSS, LOSS)):  # Level scores can still have a winner, after a shoot-out.
            return None
    if outcomes not in WINNERS:
        raise RowError(f"Game {quoted(key)} needs one winner and one loser, or a tie for both teams.")
    return WINNERS[outcomes]
