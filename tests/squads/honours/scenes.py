"""Games with invented figures."""

from rosters.models import Role
from squads.models import Scoreboard, ScoreLine
from squads.results.figures import restamp

# An unremarkable game for each role.
ORDINARY = [
    dict(zip(("role", "kills", "deaths", "assists", "cs", "gold", "damage", "vision"), line, strict=True))
    for line in [
        (Role.TOP, 4, 5, 6, 190, 11_400, 19_500, 20),
        (Role.JUNGLE, 5, 5, 9, 155, 11_200, 14_500, 29),
        (Role.MID, 6, 5, 7, 190, 11_700, 21_500, 23),
        (Role.BOT, 7, 5, 7, 210, 12_900, 22_700, 21),
        (Role.SUPPORT, 1, 5, 13, 28, 8_300, 9_700, 62),
    ]
]


def add_scoreboard(result, figures):
    """`figures` has a dict for each seat."""
    scoreboard = Scoreboard.objects.create(league=result.league, result=result, winner=result.winner)
    ScoreLine.objects.bulk_create(
        ScoreLine(scoreboard=scoreboard, player=seat.player, side=seat.side, **own)
        for seat, own in zip(result.seats, figures, strict=True)
    )
    restamp(result.league, [result.pk])
    return result


def ordinary(**changes):
    """Ten seats' figures. `seat3={"kills": 20}` changes one."""
    return [line | changes.get(f"seat{seat}", {}) for seat, line in enumerate(ORDINARY * 2)]
