"""The league's recent teams: what fresh teams are fresh from."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, Subquery

from rosters.models import League
from squads.models import Appearance, Night, Result, Revision, Seat, TeamSheet

MAX_GAMES = 40
MAX_SEATS = 50_000

PlayerTeams = list[list[int]]


def recent_teams(league: League, players: Collection[int], *, but: TeamSheet | None = None) -> list[PlayerTeams]:
    """The latest games that any of these players were in, oldest first, as teams of their ids alone.

    Published teams count once, as they last stood, with or without a result. Those of a skipped game or a cancelled
    night count only if they have one. So do games that were entered or imported. `but` is a sheet to leave out.
    """
    most = min(MAX_GAMES, MAX_SEATS // (len(players) or 1))
    games = [*_published(league, players, most, but), *_entered(league, players, most)]
    return [teams for _, teams in sorted(games, key=lambda game: game[0])[-most:]]


def _published(
    league: League, players: Collection[int], most: int, but: TeamSheet | None
) -> list[tuple[datetime, PlayerTeams]]:
    seats = Seat.objects.filter(player__in=players, team__isnull=False)
    latest = Revision.objects.filter(sheet=OuterRef("pk")).order_by("-number").values("pk")[:1]
    has_result = Exists(Result.objects.standing().filter(revision__sheet=OuterRef("pk")))
    given_up = league.sheets.filter(Q(rounds__is_skipped=True) | Q(rounds__night__state=Night.State.CANCELLED))
    sheets = (
        league.sheets.annotate(revision=Subquery(latest))
        .filter(has_result | ~Q(pk__in=given_up), Exists(seats.filter(revision=OuterRef("revision"))))
        .exclude(pk__in=[but.pk] if but else [])
    )
    times = dict(sheets.values_list("revision", "created_at")[:most])
    # In another order, SQLite would go through every seat that these players ever had.
    seats = seats.filter(revision__in=times).order_by("revision_id", "number")
    return _dated(times, seats.values_list("revision", "team", "player"))


def _entered(league: League, players: Collection[int], most: int) -> list[tuple[datetime, PlayerTeams]]:
    seats = Appearance.objects.filter(player__in=players)
    results = Result.objects.standing().filter(
        Exists(seats.filter(result=OuterRef("pk"))), league=league, revision=None
    )
    times = dict(results.reverse().values_list("pk", "played_at")[:most])
    return _dated(times, seats.filter(result__in=times).values_list("result", "side", "player"))


def _dated(
    times: dict[int, datetime], seats: Iterable[tuple[int, int | None, int]]
) -> list[tuple[datetime, PlayerTeams]]:
    games: defaultdict[int, defaultdict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    for game, team, player in seats:
        games[game][team].append(player)
    return [(times[game], list(games[game].values())) for game in sorted(games)]
