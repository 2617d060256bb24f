from dataclasses import replace

from hypothesis import assume, given, settings

from squads.engine.draws import (
    Cause,
    Reroll,
    draw,
    evaluate,
)

from .oracle import fewest_broken, gaps, holds, key, may_soften
from .strategies import TOO_FINE, requests


def merits(request):
    return {split: (fewest_broken(request, tuple(split), request.rules), gap) for split, gap in gaps(request).items()}


@settings(max_examples=200, deadline=None)
@given(requests(most_people=8))
def test_a_draw_breaks_the_fewest_rules_and_then_has_the_least_gap(request):
    every, result = merits(request), draw(request)
    fewest, gap = min(every.values())

    assert every[key(result.teams)] == (fewest, gap) or may_soften(request, fewest)
    assert [broken.rule for broken in result.broken_rules] == [
        rule for rule in request.rules if not holds(rule, request, result.teams)
    ]
    assert len(result.broken_rules) == fewest
    assert result.rules_proven
    if may_soften(request, fewest):
        assert result.lower_bound <= float(gap)
        assert not result.optimal or result.gap == float(gap)
    else:
        assert (result.gap, result.lower_bound, result.optimal) == (float(gap), float(gap), True)
    if request.rules and any(entrant.rating is not None for entrant in request.entrants):
        assert result.gap_without_rules == float(min(gap for _, gap in every.values()))
    for broken in result.broken_rules:
        assert broken.reason.cause != Cause.NOT_FOUND
        assert all(fewest_broken(request, tuple(split), [broken.rule, *broken.conflicts_with]) for split in every)


@settings(max_examples=120, deadline=None)
@given(requests(most_rules=0))
def test_no_bound_is_above_the_least_gap(request):
    least, result = float(min(gaps(request).values())), draw(request)

    assert (result.gap, result.optimal) == (least, True)
    assert evaluate(request, result.teams).lower_bound <= least


@settings(max_examples=60, deadline=None)
@given(requests(most_people=7, most_rules=2, scales=[TOO_FINE]))
def test_rounded_ratings_never_lead_to_a_false_proof(request):
    every, result = merits(request), draw(request)
    _, least = min(every.values())

    assert result.lower_bound <= float(least)
    assert not result.optimal or every[key(result.teams)][1] == least


@settings(max_examples=60, deadline=None)
@given(requests(most_people=7, most_rules=3))
def test_rerolls_go_through_the_splits_from_best_to_worst(request):
    every = merits(request)
    fewest, least = min(every.values())
    assume(not may_soften(request, fewest))
    expected = sorted(gap for broken, gap in every.values() if broken == fewest)
    shown = [draw(request).teams]

    for turn in range(1, 5):
        result = draw(replace(request, avoid=tuple(shown)))
        assert result.repeated == (turn >= len(expected)) == (key(result.teams) in map(key, shown))
        assert (len(result.broken_rules), result.lower_bound) == (fewest, float(least))
        assert result.gap == float(least if result.repeated else expected[turn])
        assert result.reroll == (Reroll.EQUAL if turn < expected.count(least) else Reroll.NONE_LEFT)
        shown.append(result.teams)


@settings(max_examples=60, deadline=None)
@given(requests(most_people=7))
def test_a_random_draw_breaks_the_fewest_rules(request):
    result = draw(replace(request, balanced=False))

    assert sum(not holds(rule, request, result.teams) for rule in request.rules) == min(merits(request).values())[0]
    assert result.rules_proven
