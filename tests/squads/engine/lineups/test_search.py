import tracemalloc
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.lineups import near_identical_guests
from benchmarks.lobbies import invented_player, lobby_of
from squads.engine.lineups import calibrated, classic
from squads.engine.lineups.facts import ROLES, PlayerFacts, RoleRecord
from squads.engine.lineups.lobby import Lobby
from squads.engine.lineups.patterns import Patterns
from squads.engine.lineups.search import best_lineups
from squads.engine.lineups.split_costs import SplitCosts
from squads.engine.lineups.splits import all_splits
from squads.engine.lineups.tables import tabulate
from tests.squads.engine.lineups.brute_force import brute_force
from tests.squads.engine.lineups.helpers import KEYS, both_models, split_of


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
    keys = KEYS[:size]
    originals = [random_player(random, key) for key in keys[: random.choice([2, 5, size, size, size])]]
    players = [replace(originals[index % len(originals)], key=key) for index, key in enumerate(keys)]

    def some(most):
        return range(random.choice([0, random.randint(1, most)]))

    def seat():
        return random.choice(keys), random.choice(ROLES)

    lobby = Lobby(
        [model.candidate(player) for player in players],
        locks=dict(seat() for _ in some(7)),
        together=[random.sample([*keys, "absent", "resting"], random.randint(2, 4)) for _ in some(3)],
        apart=[random.sample([*keys, "absent"], random.randint(2, 3)) for _ in some(20)],
        must_play=random.sample(keys, random.randint(0, 9)),
        sidelined=["resting"],
        seat_costs={seat(): random.uniform(-5, 20) for _ in some(15)},
        role_debts={seat(): random.randint(1, 3) for _ in some(30)},
        alternatives=random.choice([0, 3, 3, 20]),
    )
    keys = list(lobby.by_key)
    lobby = replace(lobby, pair_costs={tuple(random.sample(keys, 2)): random.randint(1, 9) for _ in some(30)})
    return replace(lobby, stale_splits=[best_lineups(lobby, model).best.seating for _ in some(2)])


def assert_equals_brute_force(lobby, model):
    objectives, count = brute_force(lobby, model)

    searched = best_lineups(lobby, model)

    lineups = searched.best, *searched.alternatives
    found = [lineup.objective for lineup in lineups]
    assert found == pytest.approx(sorted(objectives.values(), reverse=True)[: 1 + lobby.alternatives], abs=1e-4)
    assert found == pytest.approx([objectives[split_of(lineup)] for lineup in lineups], abs=1e-4)
    assert len(set(map(split_of, lineups))) == len(lineups)
    assert searched.valid_count == count


@both_models
@pytest.mark.parametrize(("seed", "size"), list(enumerate([10] * 20 + [11] * 8 + [12] * 2)))
def test_the_search_equals_brute_force(model, seed, size):
    assert_equals_brute_force(random_lobby(seed, model, size), model)


@both_models
def test_the_search_equals_brute_force_over_several_batches(model):
    random = Random(0)
    assert_equals_brute_force(Lobby([model.candidate(invented_player(random, key, 5)) for key in KEYS[:11]]), model)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_equals_brute_force_where_classic_balance_hits_zero(seed):
    random = Random(seed)
    bases = [700, *(random.uniform(0, 200) for _ in range(9))]
    candidates = [
        classic.candidate_from_scores(key, "MID", {role: base + random.uniform(0, 80) for role in ROLES})
        for key, base in zip(KEYS, bases, strict=False)
    ]
    assert_equals_brute_force(Lobby(candidates, alternatives=10), classic.MODEL)


@both_models
@pytest.mark.parametrize(("seed", "size"), list(enumerate([10] * 8 + [13, 16])))
def test_order_float_noise_and_the_number_of_alternatives_change_nothing(model, seed, size):
    lobby, random = random_lobby(seed, model, size), Random(seed)

    def noisy(seat):
        return replace(seat, score=seat.score + random.uniform(-1e-12, 1e-12))

    shuffled = [replace(each, seats=tuple(map(noisy, each.seats))) for each in random.sample(lobby.candidates, size)]
    again = replace(lobby, candidates=shuffled, apart=lobby.apart[::-1], alternatives=7)

    assert best_lineups(again, model).best.seating == best_lineups(lobby, model).best.seating


def guests_with_one_rank(count, **wishes):
    random = Random(0)
    return [PlayerFacts(key, 1400, "entered", learned=random.gauss(0, 0.03), **wishes) for key in KEYS[:count]]


@pytest.mark.parametrize("wishes", [{}, {"stated_main": "MID"}, {"offered": frozenset({"TOP", "BOT"})}])
def test_near_identical_guests_are_searched_exactly_in_few_steps(wishes):
    model = calibrated.MODEL
    assert_equals_brute_force(lobby_of(guests_with_one_rank(10, **wishes), model), model)

    assert best_lineups(lobby_of(guests_with_one_rank(14, **wishes), model), model).steps < 100


def guests_with_few_roles(seed, size):
    return near_identical_guests(Random(seed), KEYS[:size])


@both_models
@pytest.mark.parametrize("seed", range(10))
def test_pattern_floors_never_pass_the_cost_of_a_split(model, seed):
    lobby = lobby_of(guests_with_few_roles(seed, 11), model) if seed % 2 else random_lobby(seed, model, 11)
    split_costs, splits = SplitCosts(tabulate(lobby, model), model), all_splits(11)[::17]
    costs, _ = split_costs.best(
        splits, *(np.isfinite(split_costs.tables.costs[side]) for side in (splits.first, splits.second))
    )

    for limit in (np.median(costs), costs.max() + 1):
        floors = Patterns(split_costs.tables, split_costs.gap_cap, model.lane_weight, limit).floors(splits, limit)
        assert (floors <= costs).all()


@both_models
@pytest.mark.parametrize("seed", range(8))
def test_closer_floors_pass_over_no_split_that_is_under_the_limit(model, seed):
    split_costs = SplitCosts(tabulate(lobby_of(guests_with_few_roles(seed, 10), model), model), model)
    splits = all_splits(10)
    costs, _ = split_costs.best(
        splits, *(np.isfinite(split_costs.tables.costs[side]) for side in (splits.first, splits.second))
    )
    limit = np.sort(costs)[20] + 1

    split_costs.tighten(limit)

    assert set(split_costs.under(splits, limit)[0].first) >= set(splits.first[costs < limit])


def test_a_master_who_must_play_among_fifteen_bronze_all_rounders_takes_little_memory():
    random = Random(3)

    def all_rounder(key, rank):
        roles = {role: RoleRecord(random.randint(8, 30), random.gauss(0.5, 0.03), 3, 0.5, 640, 4) for role in ROLES}
        return PlayerFacts(key, rank, "entered", roles=roles)

    players = [all_rounder(key, 2800 if key == KEYS[0] else 400) for key in KEYS]
    tracemalloc.start()
    try:
        best_lineups(replace(lobby_of(players, calibrated.MODEL), must_play=KEYS[:1]), calibrated.MODEL)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize("seed", [*range(12), 138, 423])  # the last two have regulars who are unlike the guests
def test_sixteen_guests_with_few_roles_are_searched_in_few_steps(seed):
    assert best_lineups(lobby_of(guests_with_few_roles(seed, 16), calibrated.MODEL), calibrated.MODEL).steps < 100


def test_splits_that_differ_only_in_identical_guests_are_not_all_tried():
    model = calibrated.MODEL
    regulars = [invented_player(Random(seed), key, 2) for seed, key in enumerate(KEYS[:3])]
    guests = [PlayerFacts(key, 1400, "entered", stated_main="TOP") for key in KEYS[3:16]]

    search = best_lineups(lobby_of(regulars + guests, model), model)

    assert len(search.alternatives) == 3
    assert search.steps < 100
