import pytest

from tests.squads.results.scenes import add_players


@pytest.fixture
def players(league):
    return add_players(league)


@pytest.fixture
def twin(outsider):
    """Another league's owner, and its players, who are the same as `players`."""
    return outsider, add_players(outsider.league)
