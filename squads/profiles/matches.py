"""One of Riot's matches, as far as the archive keeps it. Only the league's own players have names."""

from typing import NamedTuple

from django.db.models import F
from django.http import Http404

from riot_sync.matches import ArchivedSeat
from riot_sync.models import Participation
from rosters.common.caching import league_players
from rosters.models import League, Player


class MatchLine(NamedTuple):
    seat: ArchivedSeat
    player: Player | None


class ShownMatch(NamedTuple):
    game: Participation  # Any of the league's, for the time, queue and length.
    teams: list[list[MatchLine]]


def load_match(league: League, pk: int) -> ShownMatch:
    """The archive is shared, so a match belongs to a league only through a player who was in it."""
    games = Participation.objects.filter(match=pk, account__links__league=league).select_related("match")
    ours = list(games.annotate(player_id=F("account__links__player")))
    if not ours:
        raise Http404("Nobody of this league played in that match.")
    players = {player.pk: player for player in league_players(league)}
    named = {(game.team, game.role, game.champion_id): players.get(game.player_id) for game in ours}
    teams: dict[int, list[MatchLine]] = {}
    for seat in ours[0].match.seats:
        teams.setdefault(seat.team, []).append(MatchLine(seat, named.get((seat.team, seat.role, seat.champion_id))))
    return ShownMatch(ours[0], list(teams.values()))
