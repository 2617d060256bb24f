"""Mending a line-up after people have left and others have come."""

from dataclasses import replace

from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lobby import Lobby, Seating


def held_in_place(old: Seating, lobby: Lobby) -> Lobby:
    """The lobby in which everyone who stayed keeps their side and role, so that a search fills the empty seats."""
    places = {key: (side, role) for side, team in enumerate(old) for key, role in zip(team, ROLES, strict=True)}
    return replace(lobby, pinned={key: place for key, place in places.items() if key in lobby.by_key}, alternatives=0)
