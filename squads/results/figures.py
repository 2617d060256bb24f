"""Keeping a game's figures with the people who made them."""

from collections.abc import Iterable, Sequence

from rosters.models import League
from rosters.tokens import link_token
from squads.models import KnownAccount, Result, Scoreboard, ScoreLine
from squads.results.bulk import BATCH_SIZE


def restamp(league: League, result_ids: Sequence[int]) -> None:
    """Call when games' figures have changed, so that they are read and learned again."""
    for start in range(0, len(result_ids), BATCH_SIZE):
        league.results.filter(pk__in=result_ids[start : start + BATCH_SIZE]).update(stamp=link_token())
    league.touch()


def turn_round(scoreboard: Scoreboard, lines: Iterable[ScoreLine]) -> None:
    """Side 0 becomes side 1. Nothing is saved."""
    for line in lines:
        line.side = 1 - line.side
    scoreboard.blue_side = 1 - scoreboard.blue_side
    scoreboard.winner = None if scoreboard.winner is None else 1 - scoreboard.winner


def follow_players(result: Result, seats: Sequence[tuple[int, int]]) -> None:
    """The game now has these players and sides. Figures go where their player goes. Those of someone who has left
    pass to the one who took that seat, or else to a stranger."""
    scoreboard = Scoreboard.objects.filter(result=result).first()
    if scoreboard is None:
        return
    sides: dict[int | None, int] = dict(seats)
    lines = list(scoreboard.lines.all())
    moved = [sides[line.player_id] != line.side for line in lines if line.player_id in sides]
    if 2 * sum(moved) > len(moved):
        turn_round(scoreboard, lines)
        scoreboard.save()
    before = set(result.appearances.values_list("player", flat=True)) | {line.player_id for line in lines}
    for line in lines:
        if line.player_id in sides:
            line.side = sides[line.player_id]
        elif line.player_id:
            KnownAccount.objects.filter(player=line.player_id, key__in=line.account_keys).delete()  # It was wrong.
            line.player, line.riot_id, line.account_key = None, "", ""
    for side in (0, 1):
        free = [line for line in lines if line.side == side and not line.player_id]
        newcomers = [pk for pk, theirs in seats if theirs == side and pk not in before]
        if len(free) == len(newcomers) == 1:
            free[0].player_id = newcomers[0]
    ScoreLine.objects.bulk_update(lines, ["player", "side", "riot_id", "account_key"])
