"""Keeping a game's figures with the people who made them."""

from collections.abc import Sequence

from django.db.models import F

from squads.models import Result, Scoreboard, ScoreLine


def turn_round(scoreboard: Scoreboard) -> None:
    """Side 0 becomes side 1."""
    scoreboard.lines.update(side=1 - F("side"))
    scoreboard.blue_side = 1 - scoreboard.blue_side
    scoreboard.winner = None if scoreboard.winner is None else 1 - scoreboard.winner
    scoreboard.save(update_fields=["blue_side", "winner"])


def follow_players(result: Result, seats: Sequence[tuple[int, int]]) -> None:
    """The game now has these players and sides. Figures go where their player goes. Those of someone who has left
    pass to the one who took that seat, or else to a stranger."""
    scoreboard = Scoreboard.objects.filter(result=result).first()
    if scoreboard is None:
        return
    sides: dict[int | None, int] = dict(seats)
    moved = [sides[pk] != side for pk, side in scoreboard.lines.values_list("player", "side") if pk in sides]
    if 2 * sum(moved) > len(moved):
        turn_round(scoreboard)
    lines = list(scoreboard.lines.all())
    before = set(result.appearances.values_list("player", flat=True)) | {line.player_id for line in lines}
    for line in lines:
        if line.player_id in sides:
            line.side = sides[line.player_id]
        elif line.player_id:
            line.player, line.riot_id, line.account_key = None, "", ""
    for side in (0, 1):
        free = [line for line in lines if line.side == side and not line.player_id]
        newcomers = [pk for pk, theirs in seats if theirs == side and pk not in before]
        if len(free) == len(newcomers) == 1:
            free[0].player_id = newcomers[0]
    ScoreLine.objects.bulk_update(lines, ["player", "side", "riot_id", "account_key"])
