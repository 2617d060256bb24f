"""A league's standing results, in the form that the importer reads."""

from collections import defaultdict

from django.http import HttpResponse

from rosters import reading
from rosters.downloads import csv_download
from rosters.models import League, Player
from squads.models import Appearance, Result


def file_name(player: Player) -> str:
    """Erased players all have one name, and a file must tell them apart."""
    return f"{player.name} #{player.pk}" if player.is_erased else player.name


def download_results(league: League) -> HttpResponse:
    return csv_download(f"{league.name} results", export_results(league))


def export_results(league: League) -> str:
    results = list(league.results.standing())
    appearances = list(Appearance.objects.filter(result__league=league).values_list("result_id", "side", "player_id"))
    seats = {player.pk: reading.Seat(file_name(player)) for player in Player.with_erased.filter(league=league)}
    teams: dict[tuple[int, int], list[reading.Seat]] = defaultdict(list)
    for pk, side, player_id in appearances:
        teams[pk, side].append(seats[player_id])
    return reading.write_results(_game(result, teams[result.pk, 0], teams[result.pk, 1]) for result in results)


def _game(result: Result, side_a: list[reading.Seat], side_b: list[reading.Seat]) -> reading.Game:
    name_a, name_b = result.names
    if name_a.casefold() == name_b.casefold():
        name_b += " (2)"
    teams = reading.Team(name_a, tuple(side_a), result.score_a), reading.Team(name_b, tuple(side_b), result.score_b)
    return reading.Game(str(result.pk), result.played_at, teams, result.winner)
