import pytest

from squads.engine.lineups import MODELS
from squads.engine.lineups.facts import ROLES, PlayerFacts, RoleRecord
from squads.engine.lineups.lobby import Lobby

KEYS = list("abcdefghijklmnop")

both_models = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def record(games, win_rate=0.5):
    return RoleRecord(games, win_rate, kda=3, kill_participation=0.5, damage_per_minute=640, champion_pool=4)


def player(key="a", rank=1400, *, games=(), **facts):
    """A guest, unless games by role are given."""
    return PlayerFacts(key, rank, "solo", roles={role: record(count) for role, count in dict(games).items()}, **facts)


def guests(count=10):
    return [player(key) for key in KEYS[:count]]


def specialists(roles=ROLES * 2):
    return [player(key, games={role: 50}) for key, role in zip(KEYS, roles, strict=False)]


def lobby(model, players, **wishes):
    return Lobby([model.candidate(each) for each in players], **wishes)


def split_of(lineup):
    return frozenset(map(frozenset, lineup.seating))


def roles_of(lineup):
    return {seat.key: seat.role for team in lineup.teams for seat in team}
