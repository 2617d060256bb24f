"""Small requests of every kind, for Hypothesis."""

from hypothesis import strategies as st

from squads.engine.draws import Apart, DrawRequest, Entrant, NotAlone, Pin, Spread, Together, plan_sizes

SCALES = [
    st.integers(1, 10),
    st.integers(1000, 9999),
    st.integers(0, 1000).map(lambda hundredths: hundredths / 100),
    st.sampled_from([0, 1, 2, 50, 1000]),
]
TOO_FINE = st.floats(0, 1e300) | st.floats(0, 1) | st.sampled_from([5e-324, 1e-18, 1e18, 1.0])


@st.composite
def requests(pick, fewest_people=2, most_people=9, most_rules=6, scales=SCALES):
    count = pick(st.integers(fewest_people, most_people))
    rating = pick(st.sampled_from(scales))
    if pick(st.booleans()):
        rating = st.one_of(rating, rating, st.none())
    entrant = st.builds(Entrant, st.just("Someone"), rating, st.frozensets(st.sampled_from("ab")))
    entrants = pick(st.lists(entrant, min_size=count, max_size=count))
    teams = pick(st.integers(2, min(count, 4) if most_rules else count))
    person = st.integers(0, count - 1)
    people = st.lists(person, min_size=2, max_size=4, unique=True).map(tuple)
    rule = st.one_of(
        st.builds(Together, people),
        st.builds(Apart, people),
        st.builds(Pin, person, st.integers(0, teams - 1)),
        st.builds(Spread, st.sampled_from("ab")),
        st.builds(NotAlone, st.sampled_from("ab")),
    )
    rules = pick(st.lists(rule, max_size=most_rules))
    measure = pick(st.sampled_from(["average", "total"]))
    return DrawRequest(entrants, plan_sizes(count, teams), rules, measure=measure, seed=pick(st.integers(0, 99)))
