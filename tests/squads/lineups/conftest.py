import pytest

from rosters.models import Role
from rosters.players.services.players import add_player

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


@pytest.fixture
def twelve(league):
    """Players with no Riot account, a tier or so apart, whose main roles go round."""
    return [
        add_player(league, name, entered_rank=230 * place, main_role=Role.values[place % 5])
        for place, name in enumerate(NAMES)
    ]


@pytest.fixture
def ten(twelve):
    return twelve[:10]
