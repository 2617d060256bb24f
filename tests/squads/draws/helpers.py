from dataclasses import replace

from squads.draws.entrants import LeagueEntrants
from squads.draws.options import Options
from squads.draws.services.saved import publish_split


def publish_by_hand(member, teams, sheet=None):
    """Exactly these teams, measured and published as a night publishes a rematch."""
    entrants = LeagueEntrants(member, [player for team in teams for player in team], (), None)
    split = entrants.measure(Options(teams=len(teams)), [[player.pk for player in team] for team in teams])
    return publish_split(entrants, replace(split, given="by_hand"), sheet)
