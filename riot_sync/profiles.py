"""Builds players' profiles from the archive."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import Max

from riot_sync import stats
from riot_sync.champions import champion_list
from riot_sync.history import counted_games
from riot_sync.models import Account, Participation, Profile
from riot_sync.stats import Changes, CountedGame, Details, Partnership
from rosters.models import League, Player

BUILT_FIELDS = [
    *("stats_json", "details_json", "is_provisional", "queues", "archive_mark"),
    *("solo_rank", "solo_label", "flex_rank", "flex_label"),
]
NEWS_FIELDS = ["changes_json", "baseline_json"]


class Baseline(msgspec.Struct):
    account_ids: list[int] = []
    queues: list[int] = []
    last_played: datetime | None = None
    rank: int | None = None


class LeagueGames:
    """The counted games of some of a league's players, and who in the league was on their team."""

    def __init__(self, league: League, players: Sequence[Player]) -> None:
        self.queues = League.objects.values_list("queues", flat=True).get(pk=league.pk)
        self.mark = Participation.objects.aggregate(mark=Max("pk", default=0))["mark"]
        self.accounts: dict[int, list[Account]] = defaultdict(list)
        player_of = {}
        for link in league.account_links.select_related("account").defer("account__latest_codes"):
            self.accounts[link.player_id].append(link.account)
            player_of[link.account_id] = link.player_id

        games = counted_games(player_of.keys(), self.queues, up_to=self.mark)
        wanted = [account.pk for player in players for account in self.accounts[player.pk]]
        if len(wanted) < len(player_of):
            games = games.filter(match__in=counted_games(wanted, self.queues).values("match"))
        self.games: dict[int, list[CountedGame]] = defaultdict(list)
        self.teams: dict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
        for game in map(CountedGame._make, games.values_list(*CountedGame._fields)):
            self.games[player_of[game.account_id]].append(game)
            self.teams[game.match_id, game.team].append((player_of[game.account_id], game.role))

    def partnerships(self, player: Player) -> list[Partnership]:
        results = defaultdict(list)
        for game in self.games[player.pk]:
            for partner_id, partner_role in self.teams[game.match_id, game.team]:
                if partner_id != player.pk:
                    results[partner_id, game.role, partner_role].append(game.won)
        found = [Partnership(*pairing, len(wins), sum(wins)) for pairing, wins in sorted(results.items())]
        return sorted(found, key=lambda partnership: -partnership.games)


@transaction.atomic
def rebuild_profiles(league: League, players: Iterable[Player] | None = None, *, with_news: bool = False) -> None:
    """A finished sync asks for news: each profile's `changes` then tell what happened since the sync before."""
    league.lock()
    chosen = list(league.players.all() if players is None else players)
    source = LeagueGames(league, chosen)
    name_of = champion_list().name
    profiles = []
    for player in chosen:
        games = source.games[player.pk]
        details = Details(stats.champion_stats(games, name_of), source.partnerships(player), stats.form_history(games))
        profiles.append(build_profile(player, source, details))
    if with_news:
        add_news(league, profiles, source)
    Profile.objects.bulk_create(
        profiles,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=BUILT_FIELDS + NEWS_FIELDS if with_news else BUILT_FIELDS,
    )
    league.touch()


def build_profile(player: Player, source: LeagueGames, details: Details) -> Profile:
    accounts = source.accounts[player.pk]
    solo_rank, solo_label = highest((account.solo_rank, account.solo_label) for account in accounts)
    flex_rank, flex_label = highest((account.flex_rank, account.flex_label) for account in accounts)
    return Profile(
        player_id=player.pk,
        stats_json=msgspec.to_builtins(stats.summarise(source.games[player.pk])),
        details_json=msgspec.to_builtins(details),
        solo_rank=solo_rank,
        solo_label=solo_label,
        flex_rank=flex_rank,
        flex_label=flex_label,
        is_provisional=any(account.awaits_import for account in accounts),
        queues=source.queues,
        archive_mark=source.mark,
    )


def highest(ranks: Iterable[tuple[int | None, str]]) -> tuple[int | None, str]:
    return max((rank for rank in ranks if rank[0] is not None), default=(None, ""))


def add_news(league: League, profiles: list[Profile], source: LeagueGames) -> None:
    baselines = dict(Profile.objects.filter(player__league=league).values_list("player_id", "baseline_json"))
    for profile in profiles:
        imported = sorted(account.pk for account in source.accounts[profile.pk] if account.is_imported)
        before = msgspec.convert(baselines.get(profile.pk, {}), Baseline)
        after = Baseline(imported, sorted(source.queues), profile.stats.last_played, profile.rank)
        profile.baseline_json = msgspec.to_builtins(after)
        profile.changes_json = msgspec.to_builtins(changes_between(before, after, source.games[profile.pk]))


def changes_between(before: Baseline, after: Baseline, games: Sequence[CountedGame]) -> Changes:
    if (before.account_ids, before.queues) != (after.account_ids, after.queues):
        return Changes()  # a first import is not news
    new = [game for game in games if before.last_played is None or game.played_at > before.last_played]
    return Changes(len(new), stats.count_wins(new), before.rank, after.rank)
