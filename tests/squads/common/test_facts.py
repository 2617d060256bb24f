from riot_sync.models import Profile
from rosters.players.services.players import add_player
from squads.common.facts import league_facts


def ranks(league):
    league.touch()
    return [(facts.rank, facts.rank_source) for _, facts in sorted(league_facts(league).items())]


def test_rank_is_entered_then_solo_then_flex_then_the_regulars_mean(league):
    Profile.objects.create(player=add_player(league, "Ann", entered_rank=0), solo_rank=900)
    Profile.objects.create(player=add_player(league, "Bo"), solo_rank=900, flex_rank=2000)
    Profile.objects.create(player=add_player(league, "Cy"), flex_rank=1500)
    add_player(league, "Di")
    add_player(league, "Ed", is_guest=True, entered_rank=2800)
    assert ranks(league) == [(0, "entered"), (900, "solo"), (1500, "flex"), (800, "league"), (2800, "entered")]


def test_with_nobody_ranked_the_guess_is_the_middle_of_the_scale(league):
    add_player(league, "Ann")
    assert ranks(league) == [(1400, "middle")]
