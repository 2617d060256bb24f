"""What the scoring models get to know about a league's players: rank, stats and stated roles."""

from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec.json import decode

from riot_sync.models import Profile
from riot_sync.stats import Changes, Stats
from rosters.common.caching import league_players, per_league
from rosters.models import League, Player
from squads.engine.lineups.facts import PlayerFacts, Rank, RoleRecord, guessed_rank


class ProfileSummary(NamedTuple):
    """The part of a profile that is worth keeping in memory for every player."""

    stats: Stats
    changes: Changes
    solo_rank: int | None = None
    flex_rank: int | None = None


NO_PROFILE = ProfileSummary(Stats(), Changes())


@per_league
def profile_summaries(league: League) -> dict[int, ProfileSummary]:
    # Decoding the text straight into its type is several times as quick as going through models and dictionaries.
    rows = Profile.objects.filter(player__league=league).values_list(
        "pk", Cast("stats_json", TextField()), Cast("changes_json", TextField()), "solo_rank", "flex_rank"
    )
    return {
        pk: ProfileSummary(decode(stats, type=Stats), decode(changes, type=Changes), solo_rank, flex_rank)
        for pk, stats, changes, solo_rank, flex_rank in rows
    }


@per_league
def league_facts(league: League) -> dict[int, PlayerFacts]:
    """By player id, before anything is learned from the league's own results."""
    players, known = league_players(league), profile_summaries(league)
    gists = {player.pk: known.get(player.pk, NO_PROFILE) for player in players}
    ranks = {player.pk: known_rank(player, gists[player.pk]) for player in players}
    # A passing guest's rough rank should not move anyone else's score.
    regulars = [rank[0] for player in players if (rank := ranks[player.pk]) and not player.is_guest]
    guess = guessed_rank(regulars)
    return {player.pk: facts_of(player, gists[player.pk], ranks[player.pk] or guess) for player in players}


def known_rank(player: Player, profile: ProfileSummary) -> Rank | None:
    if player.entered_rank is not None:
        return player.entered_rank, "entered"
    if profile.solo_rank is not None:
        return profile.solo_rank, "solo"
    if profile.flex_rank is not None:
        return profile.flex_rank, "flex"
    return None


def facts_of(player: Player, profile: ProfileSummary, rank: Rank) -> PlayerFacts:
    return PlayerFacts(
        key=str(player.pk),
        rank=rank[0],
        rank_source=rank[1],
        form=profile.stats.form,
        roles={
            role: RoleRecord(
                stats.games,
                stats.win_rate,
                stats.kda,
                stats.kill_participation,
                stats.damage_per_minute,
                stats.champion_pool,
            )
            for role, stats in profile.stats.roles.items()
        },
        stated_main=player.main_role or None,
        offered=frozenset(player.offered_roles),
        refused=frozenset(player.refused_roles),
    )
