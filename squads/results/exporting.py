"""A league's standing results, in the form that the importer reads."""

import re
from collections.abc import Iterator, Sequence

from django.http import HttpResponse

from rosters.common.downloads import csv_download
from rosters.files import Figures, write_csv
from rosters.files.results.figures import HEADINGS
from rosters.files.results.meanings import UID_HEADING
from rosters.models import League, Player
from rosters.tokens import digest
from squads.models import ScoreLine
from squads.results.history import played_games

HEADER = ("game", "team", "player", "won", "date", "score", UID_HEADING)
FIGURES = (*Figures._fields, "scoreboard__minutes")
WON_BY_OUTCOME = {1.0: ("1", "0"), 0.0: ("0", "1"), 0.5: ("tie", "tie")}
ERASED_FILE_NAME = re.compile(rf"{Player.ERASED_NAME} #[0-9a-f]{{8}}")


def file_name(player: Player) -> str:
    """Erased players all have one name, and a file must tell them apart, from those of another site too."""
    if not player.is_erased or player.name != Player.ERASED_NAME:
        return player.name
    return f"{player.name} #{digest(f'{player.pk} {player.created_at:%F %T}')[:8]}"


def download_results(league: League) -> HttpResponse:
    return csv_download(f"{league.name} results", export_results(league))


def export_results(league: League) -> str:
    return write_csv(_rows(league))


def _rows(league: League) -> Iterator[Sequence[object]]:
    """The header, and a row for each player in each game. A game's first row has its identity."""
    games = played_games(league)
    labelled = {pk: rest for pk, *rest in league.results.order_by().values_list("pk", "uid", "name_a", "name_b")}
    players = Player.with_erased.filter(league=league).only("name", "is_erased", "created_at").order_by()
    names = {player.pk: file_name(player) for player in players}
    lines = ScoreLine.objects.filter(scoreboard__league=league, player__isnull=False).order_by()
    figures = {
        (result_id, pk): rest for result_id, pk, *rest in lines.values_list("scoreboard__result", "player", *FIGURES)
    }
    yield (*HEADER, *HEADINGS) if figures else HEADER
    blank = [None] * len(HEADINGS) if figures else []
    for game in games:
        key, date = str(game.id), str(game.played_at)
        identity, *team_names = labelled[game.id]
        labels, teams, verdicts = _labels(*team_names), (game.team_a, game.team_b), WON_BY_OUTCOME[game.outcome]
        uid = iter([identity])
        for label, team, won, score in zip(labels, teams, verdicts, game.scores, strict=True):
            for pk in team:
                yield key, label, names[pk], won, date, score, next(uid, ""), *figures.get((game.id, pk), blank)


def _labels(name_a: str, name_b: str) -> tuple[str, str]:
    """A file tells a game's teams apart by name alone."""
    return name_a, f"{name_b} (2)" if name_a.casefold() == name_b.casefold() else name_b
