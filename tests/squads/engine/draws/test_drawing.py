from collections import Counter
from dataclasses import replace
from math import inf, nan
from random import Random

import pytest

from squads.engine.draws import (
    Apart,
    Cause,
    DrawError,
    DrawRequest,
    Entrant,
    NotAlone,
    Pin,
    Reason,
    Reroll,
    Sizes,
    Spread,
    Together,
    draw,
    evaluate,
    plan_sizes,
    top_heavy,
)

from .oracle import holds, key, request_for, tagged


def ratings_by_team(request, result):
    return sorted(sorted(request.entrants[person].rating for person in team) for team in result.teams)


def four_digits(count, seed=1):
    random = Random(seed)
    return [random.randint(1000, 2500) for _ in range(count)]


class TestBalance:
    def test_an_even_split_is_found(self):
        result = draw(request_for([70, 60, 40, 30]))
        assert (key(result.teams), result.values, result.gap, result.optimal) == (
            key([[0, 3], [1, 2]]),
            (50, 50),
            0,
            True,
        )

    @pytest.mark.parametrize(
        ("measure", "teams", "gap"), [("average", [[4, 9], [5]], 1.5), ("total", [[4, 5], [9]], 0)]
    )
    def test_the_measure_decides_who_is_alone(self, measure, teams, gap):
        request = request_for([9, 5, 4], measure=measure)
        result = draw(request)
        assert (ratings_by_team(request, result), result.gap) == (teams, gap)

    @pytest.mark.parametrize("seed", range(10))
    def test_the_stars_are_spread_among_equal_splits(self, seed):
        request = request_for([2000, 2000, 1000, 1000, 1500, 1500, 1500, 1500], seed=seed)
        assert ratings_by_team(request, draw(request)) == [[1000, 1500, 1500, 2000]] * 2

    @pytest.mark.parametrize("seed", range(10))
    def test_the_unrated_are_spread_among_equal_splits(self, seed):
        result = draw(request_for([5] * 8 + [None, None], seed=seed))
        assert [len({8, 9} & set(team)) for team in result.teams] == [1, 1]

    def test_the_unrated_count_as_the_mean_and_zero_is_a_rating(self):
        assert evaluate(request_for([7, None, 0, None]), [[0, 1], [2, 3]]).values == (5.25, 1.75)

    @pytest.mark.parametrize(
        "ratings", [[0.1, 0.2, 0.3, 0], [1 / 3, 2 / 3, 1, 0], [1e-300, 2e-300, 3e-300, 0], [1e299, 2e299, 3e299, 0]]
    )
    def test_ratings_are_taken_as_they_were_meant(self, ratings):
        result = draw(request_for(ratings))
        assert (result.gap, result.optimal) == (0, True)

    def test_a_difference_lost_in_rounding_is_not_called_best(self):
        request = request_for([1e30, 1e30, 1, 2, 4, 8])
        result = draw(request)
        assert result.lower_bound <= 1 <= result.gap
        assert not result.optimal

    @pytest.mark.parametrize(
        ("people", "teams"), [(24, 3), (24, 7), (23, 10), (24, 15), (39, 2), (400, 40), (999, 700)]
    )
    def test_these_sizes_are_proven_best(self, people, teams):
        result = draw(request_for(four_digits(people), teams))
        assert result.optimal
        assert sorted(person for team in result.teams for person in team) == list(range(people))
        assert tuple(map(len, result.teams)) == plan_sizes(people, teams).teams

    @pytest.mark.parametrize(("people", "teams"), [(200, 40), (204, 34), (203, 29), (200, 20)])
    def test_roomy_teams_with_bell_shaped_ratings_are_within_a_few_points(self, people, teams):
        random = Random(people)
        ratings = [round(random.gauss(1700, 250)) for _ in range(people)]
        result = draw(request_for(ratings, teams))
        totals = [sum(ratings[person] for person in team) for team in result.teams]
        assert max(totals) - min(totals) <= 3
        assert sorted(person for team in result.teams for person in team) == list(range(people))

    @pytest.mark.parametrize("measure", ["average", "total"])
    def test_roomy_teams_of_two_sizes_keep_their_sizes(self, measure):
        result = draw(request_for(four_digits(103), 16, measure=measure))
        assert tuple(map(len, result.teams)) == plan_sizes(103, 16).teams
        assert result.gap <= 1

    @pytest.mark.parametrize("teams", [6, 11, 15, 17])
    def test_half_points_and_unrated_people_are_proven_best(self, teams):
        random = Random(teams)
        assert draw(request_for([random.randint(2, 20) / 2 for _ in range(35)] + [None] * 5, teams)).optimal

    def test_the_seed_settles_which_of_those_rated_alike_play_together(self):
        request = request_for([1, 1, 1, 4, 4, 4, 4, 6, 6, 9, 9, 10, 10], 5)
        assert len({key(draw(replace(request, seed=seed)).teams) for seed in range(5)}) > 1

    def test_an_unproven_draw_says_how_far_it_may_be_from_the_best(self):
        result = draw(request_for(four_digits(100), 40))
        assert not result.optimal
        assert result.lower_bound < result.gap < 30

    def test_the_seed_settles_the_teams(self):
        request = request_for(four_digits(60), 6, seed=5)
        assert draw(request) == draw(request) != draw(replace(request, seed=6))


class TestRules:
    def test_a_chain_of_six_cannot_fit_a_team_of_five(self):
        chain = [Together((person, person + 1)) for person in range(5)]
        result = draw(request_for(range(1, 11), rules=chain))
        (broken,) = result.broken_rules
        assert broken.reason.text == "six cannot fit a team of five"
        assert {broken.rule, *broken.conflicts_with} == set(chain)
        assert result.rules_proven

    def test_the_cost_of_the_rules_is_told(self):
        result = draw(request_for([1955, 1842, 1515, 1480, 1920, 1850, 1510, 1470], rules=[Together((0, 1, 2, 3))]))
        assert (result.gap, result.gap_without_rules, result.optimal) == (10.5, 3.0, True)

    def test_a_pair_both_together_and_apart_breaks_one_rule(self):
        rules = [Together((0, 1)), Apart((0, 1)), Apart((2, 3))]
        (broken,) = draw(request_for([1, 2, 3, 4, 5, 6], rules=rules)).broken_rules
        assert (broken.reason.cause, {broken.rule, *broken.conflicts_with}) == (Cause.CONFLICT, set(rules[:2]))

    def test_three_cannot_be_apart_in_two_teams(self):
        (broken,) = draw(request_for([1, 2, 3, 4], rules=[Apart((0, 1, 2))])).broken_rules
        assert broken.reason == Reason(Cause.TOO_FEW_TEAMS, 3, 2)

    def test_pins_can_make_the_last_team_the_larger(self):
        result = draw(request_for([1, 2, 3, 4, 5], rules=[Pin(person, 1) for person in range(3)]))
        assert result.teams == ((3, 4), (0, 1, 2))

    @pytest.mark.parametrize("balanced", [True, False])
    @pytest.mark.parametrize(("people", "teams"), [(40, 4), (301, 30)])
    def test_many_rules_that_can_all_hold_do(self, people, teams, balanced):
        random = Random(people)
        hidden = [range(team, people, teams) for team in range(teams)]
        rules = [Spread("keeper")]
        for _ in range(20):
            one, other = random.sample(range(teams), 2)
            rules += [Together(tuple(random.sample(hidden[one], 2))), Pin(random.choice(hidden[other]), other)]
            rules.append(Apart((random.choice(hidden[one]), random.choice(hidden[other]))))
        entrants = [
            Entrant("Someone", random.randint(1, 10), frozenset(["keeper"] * (person < teams)))
            for person in range(people)
        ]
        request = DrawRequest(entrants, plan_sizes(people, teams), rules, balanced)
        result = draw(request)
        assert all(holds(rule, request, result.teams) for rule in rules)
        assert not result.broken_rules

    def test_a_tangle_too_large_to_settle_claims_no_proof(self):
        rules = [Apart((one, other)) for one in range(16) for other in range(one)]
        result = draw(request_for([None] * 16, rules=rules))
        assert (len(result.broken_rules), result.rules_proven) == (2 * 28, False)

    def test_a_tangle_breaks_no_more_rules_than_a_known_split_does(self):
        random, hidden = Random(1), [range(team, 60, 12) for team in range(12)]
        rules = [Together(tuple(random.sample(random.choice(hidden), 2))) for _ in range(100)]
        rules += [Together(tuple(random.sample(range(60), 3))) for _ in range(40)]
        request = request_for([None] * 60, 12, rules=rules)
        assert len(draw(request).broken_rules) <= len(evaluate(request, hidden).broken_rules)


class TestAttributes:
    @pytest.mark.parametrize("balanced", [True, False])
    @pytest.mark.parametrize("kind", [Spread, NotAlone])
    @pytest.mark.parametrize(
        ("counts", "teams"), [((7, 11, 2), 4), ((10, 6, 0), 4), ((45, 70, 6), 30), ((99, 201, 0), 100)]
    )
    def test_every_value_is_mixed_evenly_or_has_company(self, counts, teams, kind, balanced):
        entrants = tagged(dict(zip("fmx", counts, strict=True)))
        request = DrawRequest(entrants, plan_sizes(len(entrants), teams), [kind(tag) for tag in "fmx"], balanced)
        result = draw(request)
        assert all(holds(rule, request, result.teams) for rule in request.rules)
        assert not result.broken_rules

    @pytest.mark.parametrize("balanced", [True, False])
    @pytest.mark.parametrize(("girls", "boys"), [(7, 9), (13, 15)])
    def test_an_odd_number_in_teams_of_four_leaves_only_one_alone(self, girls, boys, balanced):
        entrants, rules = tagged({"f": girls, "m": boys}), [NotAlone("f"), NotAlone("m")]
        for seed in range(3):
            result = draw(DrawRequest(entrants, plan_sizes(girls + boys, size=4), rules, balanced, seed=seed))
            assert len(result.broken_rules) == 1
            assert sum(sum(person < girls for person in team) in (1, 3) for team in result.teams) == 1

    def test_company_does_not_mean_teams_of_one_kind(self):
        request = DrawRequest(tagged({"f": 50, "m": 50}), plan_sizes(100, 20), [NotAlone("f"), NotAlone("m")])
        assert {sum(person < 50 for person in team) for team in draw(request).teams} == {2, 3}

    @pytest.mark.parametrize(
        ("count", "text"), [(1, "only one of them plays"), (3, "teams of these sizes always leave one of them alone")]
    )
    def test_someone_who_must_be_alone_is_told_of(self, count, text):
        result = draw(DrawRequest(tagged({"x": count, "m": 6 - count}), plan_sizes(6, 3), [NotAlone("x")]))
        assert ([broken.reason.text for broken in result.broken_rules], result.rules_proven) == ([text], True)


class TestOnThePitch:
    @pytest.mark.parametrize(("worth", "values"), [(0, (9, 9)), (2.5, (14, 11.5)), (-1, (7, 8))])
    def test_the_strongest_plays_alone(self, worth, values):
        result = draw(request_for([9, 5, 4], measure="total", head_worth=worth))
        assert (result.teams, result.values, result.optimal) == (((1, 2), (0,)), values, True)

    def test_the_more_a_head_is_worth_the_stronger_the_short_side(self):
        request = request_for([8, 7, 5, 4, 3], measure="total")
        assert [draw(replace(request, head_worth=worth)).teams[1] for worth in (0, 3)] == [(0, 2), (0, 1)]

    def test_seven_equal_players_against_six_are_a_head_apart(self):
        assert evaluate(request_for([5] * 13, measure="total", head_worth=2), [range(7), range(7, 13)]).gap == 7

    def test_nobody_counts_for_less_than_nothing(self):
        assert evaluate(request_for([9, 5, 1], measure="total", head_worth=-2), [[0], [1, 2]]).values == (7, 3)


class TestTopHeavy:
    @pytest.mark.parametrize(
        ("level", "heavy"), [([25] * 6, [50, 50, 50, 0, 0, 0]), ([1274, 1188, 1174], [1827, 962, 864])]
    )
    def test_stars_and_passengers_against_a_level_side(self, level, heavy):
        size = len(level)
        assert top_heavy(request_for(level + heavy).entrants, [range(size), range(size, 2 * size)]) == 1

    @pytest.mark.parametrize(
        "ratings", [[None] * 6, [5] * 6, [1510, 1500, 1490, 1500, 1500, 1500], [9, 5, 1, 8, 5, 2], [9, 1, 5]]
    )
    def test_like_sides_and_trifles_are_not(self, ratings):
        assert top_heavy(request_for(ratings).entrants, [range(3), range(3, len(ratings))]) is None

    def test_ordinary_draws_rarely_are(self):
        random = Random(1)
        requests = [
            request_for([round(random.gauss(1500, 200)) for _ in range(people)], teams)
            for people, teams in [(6, 2), (8, 2), (10, 2), (12, 3), (15, 3)] * 40
        ]
        assert sum(top_heavy(each.entrants, draw(each).teams) is not None for each in requests) <= 6


class TestRerolls:
    def test_five_rerolls_are_all_different_and_equally_balanced(self):
        request = request_for(range(1, 11))
        results = [draw(request)]
        for _ in range(5):
            results.append(draw(replace(request, avoid=[result.teams for result in results])))
        assert len({key(result.teams) for result in results}) == 6
        assert {(result.gap, result.reroll) for result in results[1:]} == {(0.2, Reroll.EQUAL)}

    def test_swapping_sides_is_not_a_new_split(self):
        result = draw(request_for([70, 60, 40, 30], avoid=[[[1, 2], [3, 0]]]))
        assert (result.reroll, result.gap, result.lower_bound, result.optimal) == (Reroll.NONE_LEFT, 10, 0, False)

    @pytest.mark.parametrize("balanced", [True, False])
    def test_the_only_split_is_repeated(self, balanced):
        result = draw(request_for([1, 2], balanced=balanced, avoid=[[[0], [1]]]))
        assert (result.reroll, result.repeated) == (Reroll.NONE_LEFT, True)

    @pytest.mark.parametrize("teams", [2, 20, 100])
    def test_a_large_draw_is_rerolled_as_well_balanced(self, teams):
        request = request_for(four_digits(200), teams)
        first = draw(request)
        second = draw(replace(request, avoid=[first.teams]))
        assert (second.reroll, second.gap) == (Reroll.EQUAL, first.gap)
        assert key(second.teams) != key(first.teams)


class TestChance:
    @pytest.mark.parametrize(
        ("rules", "outcomes", "critical"), [([], 20, 43.8), ([Apart((0, 1))], 12, 31.3), ([Pin(0, 1)], 10, 27.9)]
    )
    def test_every_valid_split_is_equally_likely(self, rules, outcomes, critical):
        """A chi-squared test at the 0.1% level."""
        request, draws = request_for([9, 8, 7, 3, 2, 1], rules=rules, balanced=False), 2000
        counts = Counter(draw(replace(request, seed=seed)).teams for seed in range(draws))
        expected = draws / outcomes
        assert len(counts) == outcomes
        assert sum((count - expected) ** 2 / expected for count in counts.values()) < critical

    def test_no_ratings_means_a_random_draw(self):
        request = request_for([None] * 12, 3)
        assert draw(request).teams == draw(replace(request, balanced=False)).teams


class TestHandMoves:
    def test_teams_of_any_size_are_measured(self):
        result = evaluate(request_for([1, 2, 3, 4, 10], rules=[Apart((0, 1))]), [[0, 1, 2], [3], []])
        assert (result.values, result.gap, result.substitutes, result.optimal) == ((2, 4, 0), 2, (4,), False)
        assert [broken.reason.cause for broken in result.broken_rules] == [Cause.BY_HAND]

    def test_a_move_that_meets_the_bound_is_best(self):
        assert evaluate(request_for([1, 2, 3, 5]), [[0, 3], [1, 2]]).optimal

    @pytest.mark.parametrize("teams", [[[0, 1], [1]], [[0], [9]], [[0], [-1]], [[], []]])
    def test_impossible_teams_are_refused(self, teams):
        with pytest.raises(DrawError):
            evaluate(request_for([1, 2, 3]), teams)


class TestBadRequests:
    @pytest.mark.parametrize("rating", [-1, nan, inf])
    def test_a_bad_rating_is_named(self, rating):
        with pytest.raises(DrawError, match="rating of Person 1"):
            request_for([1, rating])

    @pytest.mark.parametrize(("rule", "message"), [(Pin(0, 2), "pinned to team 3"), (Apart((0, 7)), "not in the list")])
    def test_a_rule_must_refer_to_what_exists(self, rule, message):
        with pytest.raises(DrawError, match=message):
            request_for([1, 2], rules=[rule])

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"reserves": [2]}, "the reserves is not in the list"),
            ({"reserves": [1, 1]}, "the reserves twice"),
            ({"history": [[[0], [-1]]]}, "an earlier game is not in the list"),
            ({"head_worth": nan}, "head is worth"),
        ],
    )
    def test_reserves_history_and_heads_are_checked(self, options, message):
        with pytest.raises(DrawError, match=message):
            request_for([1, 2], **options)

    @pytest.mark.parametrize("sizes", [Sizes((4,)), Sizes((3, 1)), Sizes((2, 2), 1)])
    def test_the_sizes_must_fit(self, sizes):
        with pytest.raises(DrawError):
            DrawRequest([Entrant("Someone")] * 4, sizes)
