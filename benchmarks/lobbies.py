"""Invented players for the line-up benchmarks and tests."""

from collections.abc import Sequence
from random import Random

from squads.engine.lineups.facts import ROLES, PlayerFacts, RoleRecord
from squads.engine.lineups.lobby import Lobby
from squads.engine.lineups.model import Model


def invented_player(random: Random, key: str, roles_played: int) -> PlayerFacts:
    """A player ranked around Gold, with one favourite among the roles that they play."""
    roles = {
        role: _record(random, games=random.randint(3, 25) if index else random.randint(30, 120))
        for index, role in enumerate(random.sample(ROLES, roles_played))
    }
    return PlayerFacts(key, max(0, round(random.gauss(1400, 560))), "solo", random.gauss(0, 0.08), roles)


def lobby_of(players: Sequence[PlayerFacts], model: Model) -> Lobby:
    return Lobby([model.candidate(player) for player in players])


def _record(random: Random, games: int) -> RoleRecord:
    return RoleRecord(
        games=games,
        win_rate=sum(random.random() < 0.5 for _ in range(games)) / games,
        kda=random.uniform(1.5, 5),
        kill_participation=random.uniform(0.35, 0.65),
        damage_per_minute=random.uniform(400, 1000),
        champion_pool=random.randint(1, min(10, games // 2)),
    )
