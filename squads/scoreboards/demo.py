"""Invented figures for the demo's games."""

from random import Random
from typing import NamedTuple

from riot_sync.demo.cast import CHAMPIONS
from squads.models import Result, Revision, Scoreboard, ScoreLine
from squads.results.figures import restamp
from squads.scoreboards.formats.game import ROLE_OF_POSITION


class Pace(NamedTuple):
    """A role's usual minute, and its weight among its team's kills."""

    cs: float
    gold: int
    damage: int
    vision: float
    kills: int


PACES = {
    "TOP": Pace(6.3, 380, 690, 0.7, 4),
    "JUNGLE": Pace(5.4, 390, 560, 0.9, 5),
    "MID": Pace(6.6, 400, 780, 0.7, 6),
    "BOT": Pace(7.0, 420, 760, 0.6, 6),
    "SUPPORT": Pace(1.1, 270, 340, 2.1, 1),
}
POOLS = {ROLE_OF_POSITION[position]: list(pool.values()) for position, pool in CHAMPIONS.items()}


def invent_scoreboard(dice: Random, result: Result, revision: Revision) -> None:
    minutes, margin = dice.uniform(22, 40), dice.uniform(0.02, 0.14)
    scoreboard = Scoreboard.objects.create(league=result.league, result=result, minutes=minutes, winner=result.winner)
    champions = {role: dice.sample(pool, 2) for role, pool in POOLS.items()}
    forms = [1 + margin if side == result.winner else 1 - margin for side in (0, 1)]
    kills = [round(0.8 * minutes * form**3) for form in forms]
    lines = []
    for side, team in enumerate(revision.teams):
        killers = dice.choices(team, [PACES[seat.role].kills for seat in team], k=kills[side])
        victims = dice.choices(team, k=kills[1 - side])
        for seat in team:
            pace, own = PACES[seat.role], killers.count(seat)
            lines.append(
                ScoreLine(
                    scoreboard=scoreboard,
                    player_id=seat.player_id,
                    side=side,
                    role=seat.role,
                    champion=champions[seat.role][side],
                    kills=own,
                    deaths=victims.count(seat),
                    assists=round((kills[side] - own) * dice.uniform(0.25, 0.5) * (1.5 if pace.kills == 1 else 1)),
                    cs=round(pace.cs * minutes * dice.uniform(0.8, 1.2)),
                    gold=round(pace.gold * minutes * forms[side] * dice.uniform(0.85, 1) + 200 * own),
                    damage=round(pace.damage * minutes * forms[side] * dice.uniform(0.6, 1.2) + 600 * own),
                    vision=round(pace.vision * minutes * dice.uniform(0.7, 1.3)),
                )
            )
    ScoreLine.objects.bulk_create(lines)
    restamp(result.league, [result.pk])
