from dataclasses import replace
from random import Random

import pytest

from benchmarks.lobbies import invented_player
from squads.engine.lineups import MODELS
from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lobby import Lobby
from squads.engine.lineups.search import best_lineups
from tests.squads.engine.lineups.brute_force import brute_force

both_models = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def split_of(lineup):
    return frozenset(map(frozenset, lineup.seating))


def random_player(random, key):
    return replace(
        invented_player(random, key, roles_played=random.randint(0, 5)),
        stated_main=random.choice([None] * 10 + list(ROLES)),
        offered=frozenset(random.sample(ROLES, random.choice([0, 0, 1]))),
        refused=frozenset(random.sample(ROLES, random.choice([0, 0, 1, 4]))),
    )


def random_lobby(seed, model, size):
    """Each kind of wish is in about half of the lobbies, and some players are copies of others."""
    random = Random(seed)
    keys = [f"p{number}" for number in range(size)]
    originals = [random_player(random, key) for key in keys[: random.choice([2, 5, size, size, size])]]
    players = [replace(originals[index % len(originals)], key=key) for index, key in enumerate(keys)]

    def some(most):
        return range(random.choice([0, random.randint(1, most)]))

    def seat():
        return random.choice(keys), random.choice(ROLES)

    lobby = Lobby(
        [model.candidate(player) for player in players],
        locks=dict(seat() for _ in some(7)),
        together=[random.sample([*keys, "absent"], random.randint(2, 4)) for _ in some(3)],
        apart=[random.sample([*keys, "absent"], random.randint(2, 3)) for _ in some(20)],
        must_play=random.sample(keys, random.randint(0, 4) if size == 10 else random.randint(size - 5, 9)),
        seat_costs={seat(): random.uniform(-5, 20) for _ in some(15)},
        role_debts={seat(): random.randint(1, 3) for _ in some(30)},
        alternatives=random.choice([0, 3, 3, 20]),
    )
    return replace(lobby, stale_splits=[best_lineups(lobby, model).best.seating for _ in some(2)])


@both_models
@pytest.mark.parametrize(("seed", "size"), list(enumerate([10] * 24 + [11] * 4 + [12] * 2)))
def test_the_search_equals_brute_force(model, seed, size):
    lobby = random_lobby(seed, model, size)
    objectives, count = brute_force(lobby, model)

    search = best_lineups(lobby, model)

    lineups = search.best, *search.alternatives
    found = [lineup.objective for lineup in lineups]
    assert found == pytest.approx(sorted(objectives.values(), reverse=True)[: 1 + lobby.alternatives], abs=1e-4)
    assert found == pytest.approx([objectives[split_of(lineup)] for lineup in lineups], abs=1e-4)
    assert len(set(map(split_of, lineups))) == len(lineups)
    assert search.valid_count == count
