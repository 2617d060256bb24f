"""What the scoring models get to know about a league's players: rank, stats and stated roles."""

from riot_sync.models import Profile
from rosters.derived import across_results, league_players
from rosters.models import League, Player
from squads.engine.lineups.facts import PlayerFacts, Rank, RoleRecord, guessed_rank


@across_results
def league_profiles(league: League) -> dict[int, Profile]:
    """By player id, without their details."""
    return Profile.objects.filter(player__league=league).defer("details_json", "baseline_json").in_bulk()


@across_results
def league_facts(league: League) -> dict[int, PlayerFacts]:
    """By player id, before anything is learned from the league's own results."""
    players, profiles = league_players(league), league_profiles(league)
    ranks = {player.pk: known_rank(player, profiles.get(player.pk)) for player in players}
    # A passing guest's rough rank should not move anyone else's score.
    regulars = [rank[0] for player in players if (rank := ranks[player.pk]) and not player.is_guest]
    guess = guessed_rank(regulars)
    return {player.pk: facts_of(player, profiles.get(player.pk), ranks[player.pk] or guess) for player in players}


def known_rank(player: Player, profile: Profile | None) -> Rank | None:
    if player.entered_rank is not None:
        return player.entered_rank, "entered"
    if profile and profile.solo_rank is not None:
        return profile.solo_rank, "solo"
    if profile and profile.flex_rank is not None:
        return profile.flex_rank, "flex"
    return None


def facts_of(player: Player, profile: Profile | None, rank: Rank) -> PlayerFacts:
    roles = profile.stats.roles if profile else {}
    return PlayerFacts(
        key=str(player.pk),
        rank=rank[0],
        rank_source=rank[1],
        form=profile.stats.form if profile else 0.0,
        roles={
            role: RoleRecord(
                stats.games,
                stats.win_rate,
                stats.kda,
                stats.kill_participation,
                stats.damage_per_minute,
                stats.champion_pool,
            )
            for role, stats in roles.items()
        },
        stated_main=player.main_role or None,
        offered=frozenset(player.offered_roles),
        refused=frozenset(player.refused_roles),
    )
