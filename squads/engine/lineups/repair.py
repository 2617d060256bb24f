"""Mending a line-up after people have left and others have come."""

from dataclasses import replace

from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lineup import LineUp
from squads.engine.lineups.lobby import Lobby, Seating
from squads.engine.lineups.model import Model
from squads.engine.lineups.search import best_lineups


def repair(old: Seating, lobby: Lobby, model: Model) -> LineUp:
    """Everyone still in the lobby keeps their side and role, and the empty seats are filled in the best way."""
    pinned = {key: place for key, place in _places(old).items() if key in lobby.by_key}
    return best_lineups(replace(lobby, pinned=pinned, alternatives=0), model).best


def moved(old: Seating, new: Seating) -> tuple[str, ...]:
    """Those who play in both line-ups, but on another side or in another role."""
    before = _places(old)
    return tuple(key for key, place in _places(new).items() if before.get(key, place) != place)


def _places(teams: Seating) -> dict[str, tuple[int, str]]:
    return {key: (side, role) for side, team in enumerate(teams) for key, role in zip(team, ROLES, strict=True)}
