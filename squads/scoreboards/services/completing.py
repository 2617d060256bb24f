"""A game that came from a results file may lack what its replay has."""

from collections.abc import Mapping

from rosters.files.figures import Figures
from rosters.models import League
from squads.models import ScoreLine
from squads.results.figures import restamp
from squads.scoreboards.entries import load_entries, store_entries
from squads.scoreboards.formats.game import PlayedGame


def fill_gaps(league: League, games: Mapping[str, PlayedGame]) -> None:
    """`games` are by digest. Nothing that is there is replaced."""
    lacking = ScoreLine.objects.filter(scoreboard__league=league, scoreboard__digest__in=games, champion="")
    entries = load_entries(league.scoreboards.filter(pk__in=lacking.values("scoreboard")))
    for entry in entries:
        game = games[entry.scoreboard.digest]
        entry.scoreboard.minutes = entry.scoreboard.minutes or game.minutes
        seats = {(seat.figures.gold, seat.figures.damage): seat.figures for seat in game.seats}
        for line in entry.lines:
            for name, value in seats.get((line.gold, line.damage), Figures())._asdict().items():
                if getattr(line, name) in (None, ""):
                    setattr(line, name, value)
    if entries:
        store_entries(entries)
        restamp(league, [pk for entry in entries if (pk := entry.scoreboard.result_id)])
