import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from riot_sync.archive import read_match, seat_accounts
from riot_sync.matches import Info, Participant, UnreadableMatchError, parse_match, seat_key
from riot_sync.models import Account, Match

WINNER = {"puuid": "ann", "riotIdGameName": "Annabel", "teamId": 100, "teamPosition": "UTILITY", "win": True}


def reply(**changes):
    info = {"gameEndTimestamp": 1, "gameDuration": 600, "queueId": 420, "participants": [WINNER], **changes}
    return json.dumps({"info": info}).encode()


@pytest.mark.parametrize(
    ("changes", "is_full_game"),
    [
        ({}, True),
        ({"gameDuration": 599}, False),
        ({"gameEndTimestamp": None, "gameDuration": 599_999}, False),
        ({"gameEndTimestamp": None, "gameDuration": 600_000}, True),
        ({"endOfGameResult": "Abort_Unexpected"}, True),
        ({"participants": [{**WINNER, "gameEndedInEarlySurrender": True}]}, False),
        ({"participants": [{**WINNER, "win": False}]}, False),
        ({"participants": []}, False),
    ],
)
def test_which_games_are_full(changes, is_full_game):
    assert parse_match(reply(**changes), "secret").is_full_game == is_full_game


def test_the_archive_names_nobody():
    packed = read_match("EUW1_1", reply(), "secret").packed_seats
    assert b"ann" not in packed.lower()
    assert packed != read_match("EUW1_1", reply(), "another site").packed_seats


numbers = st.integers(0, 5000) | st.sampled_from([-1, 2**31 - 1, 2**31, 2**43 - 1, 10**30])
junk = numbers | st.none() | st.booleans() | st.floats() | st.text(max_size=50) | st.just([])


def objects(shape, **given):
    of_type = {str: st.text(max_size=8), bool: st.booleans()}
    fields = zip(shape.__struct_encode_fields__, shape.__struct_defaults__, strict=True)
    typed = {name: of_type.get(type(default), numbers) for name, default in fields if name not in given}
    return st.fixed_dictionaries(given, optional=typed)


participants = st.lists(objects(Participant, puuid=st.sampled_from(["ann", "BOT"])), max_size=3)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(objects(Info, participants=participants))
def test_whatever_is_read_can_be_archived(db, info):
    account, _ = Account.objects.get_or_create(seat_key=seat_key("ann", "secret"))
    Match.objects.all().delete()
    with suppress(UnreadableMatchError):
        match = read_match("EUW1_1", json.dumps({"info": info}).encode(), "secret")
        match.save()
        seat_accounts([Match.objects.get()])
        games = account.participations.all()
        assert len(games) == any(each["puuid"] == "ann" for each in info["participants"])
        assert all(0 <= game.kill_participation <= 1 for game in games)


@given(
    st.binary()
    | st.builds(lambda name, value: reply(**{name: value}), st.sampled_from(Info.__struct_encode_fields__), junk)
)
def test_junk_is_read_or_refused(body):
    with suppress(UnreadableMatchError):
        assert parse_match(body, "secret").seconds >= 0
