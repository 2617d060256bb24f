from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from squads.engine.nights.rotation import PastTurn, Rotation

PEOPLE = st.integers(0, 23)


def play(games, present, seats, volunteers=(), seed=0):
    turn = Rotation(games).turn(present, seats, volunteers).narrowed(seats, seed)
    games.append(PastTurn(turn.candidates, turn.resting))
    return turn.resting


@given(
    seats=st.integers(2, 10),
    start=st.integers(2, 20),
    changes=st.lists(st.tuples(st.sets(PEOPLE, max_size=4), st.sets(PEOPLE, max_size=2), st.integers()), max_size=25),
)
def test_the_bench_guarantee_holds_under_any_arrivals_departures_and_volunteers(seats, start, changes):
    games, present, seen, rests = [], set(range(start)), set(), Counter()
    for through_the_door, offers, seed in changes:
        present ^= through_the_door
        if len(present) < seats:
            continue
        volunteers, new = offers & present, present - seen
        resting = play(games, present, seats, volunteers, seed)
        playing, made_to_rest = present - resting, resting - volunteers

        assert len(playing) == seats
        assert games[-1].playing == playing
        assert not (made_to_rest and volunteers & playing)
        assert not (made_to_rest & new and playing - new)
        if any(rests[player] for player in made_to_rest):
            assert all(rests[player] for player in playing - new)
        seen |= present
        rests.update(resting)


@given(people=st.integers(11, 40), rounds=st.integers(1, 30))
def test_rests_never_differ_by_more_than_one_in_a_steady_group(people, rounds):
    games = []
    for seed in range(rounds):
        play(games, range(people), 10, seed=seed)
    rests = [Rotation(games).rests[player] for player in range(people)]
    assert max(rests) - min(rests) <= 1


def test_a_late_arrival_plays_next_and_then_rests_as_often_as_anyone():
    games = []
    for _ in range(9):
        play(games, range(3), 2)
    later = [play(games, range(4), 3) for _ in range(8)]
    assert 3 not in later[0]
    assert Counter(player for resting in later for player in resting) == dict.fromkeys(range(4), 2)


def test_a_volunteers_rest_is_their_turn():
    games = []
    assert play(games, range(4), 3, volunteers={2}) == {2}
    assert set().union(*(play(games, range(4), 3) for _ in range(3))) == {0, 1, 3}


def test_leaving_and_coming_back_does_not_dodge_a_turn():
    games = []
    for volunteer in (0, 1, 2):
        play(games, range(4), 3, volunteers={volunteer})
    play(games, range(3), 3)
    assert play(games, range(4), 3) == {3}


def test_someone_long_away_does_not_owe_the_rests_that_they_missed():
    games = []
    play(games, range(4), 3, volunteers={3})
    for _ in range(12):
        play(games, range(3), 2)
    assert sum(3 in play(games, range(4), 3) for _ in range(4)) == 1


def test_nobody_rests_twice_running_when_the_queue_starts_again():
    games = []
    for seed in range(30):
        play(games, range(13), 10, seed=seed)
    assert not any(games[index].resting & games[index + 1].resting for index in range(29))
