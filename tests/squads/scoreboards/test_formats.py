import csv
import gzip
import json
import tracemalloc
from datetime import UTC, datetime
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.files import read_results
from rosters.files.figures import MAX_FIGURE, NUMBERS
from squads.scoreboards.formats import MAX_GAMES, TOO_LARGE, TooManyError, json_keys, read_files
from squads.scoreboards.formats import game as sentences
from tests.shared_data import shared_file
from tests.squads.scoreboards.files import TEN, Game, named, new_frame

FORMATS = ["replay", "old_replay", "history", "end_of_game", "match"]
ROLES = ["TOP", "JUNGLE", "MID", "BOT", "SUPPORT"]
MEMORY_CAP = 8 * 2**20


def read(content):
    return read_files(named(content))


def peak_while_reading(file):
    tracemalloc.start()
    try:
        return read_files([("file", file)]), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", FORMATS)
def test_every_format_gives_the_same_game(shape):
    invented = Game(winner=1)
    [(_, game, _)] = read(getattr(invented, shape)())
    assert (game.winner, round(game.minutes, 2)) == (1, 30.08)
    assert game.played_at == (None if "replay" in shape else datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC))
    assert [(str(seat.riot_id), seat.figures.role) for seat in game.seats] == [
        (f"{name}#EUW", role) for name, role in zip(TEN, ROLES * 2, strict=True)
    ]
    for seat, wanted in zip(game.seats, invented.seats(), strict=True):
        wanted["cs"] = wanted["minions"] + wanted["monsters"]
        assert seat.figures[2:] == tuple(wanted[name] for name in NUMBERS)
    assert game.digest == read(invented.replay())[0].game.digest != read(Game(winner=1, seed=2).replay())[0].game.digest


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (Game().replay(GAME_ENDED_IN_EARLY_SURRENDER="1"), sentences.REMAKE),
        (Game().end_of_game(gameEndedInEarlySurrender=True), sentences.REMAKE),
        (Game(seconds=190).match(), sentences.REMAKE),
        (Game().replay(TEAM_POSITION="", NEUTRAL_MINIONS_KILLED="0"), sentences.OTHER_MODE),
        (Game().history(mapId=12), sentences.OTHER_MODE),
        (Game().match(gameMode="URF"), sentences.OTHER_MODE),
        (Game(names=TEN[:8]).replay(), sentences.OTHER_MODE),
        (Game(winner=2).match(), sentences.NO_WINNER),
        (new_frame(b'{"gameLength": 900000, "statsJson": "[]"}'), sentences.NO_STATS),
        (new_frame(b"", version=b"14.10.588.1"), sentences.NO_STATS),
        (Game().replay()[:-9], sentences.DAMAGED),
        (Game().old_replay()[:900], sentences.DAMAGED),
        (Game().replay(WIN="Win"), sentences.DAMAGED),
        (Game().replay(GOLD_EARNED="-1"), sentences.DAMAGED),
        (Game().match()[:-9], sentences.DAMAGED),
        (gzip.compress(Game().match())[:-30], sentences.DAMAGED),
        (b'{"info": ' + b"[" * 100_000, sentences.DAMAGED),
        (b"RIOT", sentences.DAMAGED),
        (b"", sentences.UNKNOWN),
        (b"game,team,player", sentences.UNKNOWN),
        (b'{"name": "Ann"}', sentences.UNKNOWN),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_without_a_game_gets_its_sentence(content, sentence):
    assert read(content) == [("file1", None, sentence)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_bad_line_does_not_spoil_the_others(pack):
    found = read(pack(b"\xef\xbb\xbf" + b"\r\n".join([Game().match(), b"", b"{oops", Game(seed=2).history()])))
    assert [(each.source, bool(each.game)) for each in found] == [
        ("file1", True),
        ("file1, line 3", False),
        ("file1, line 4", True),
    ]


@pytest.mark.parametrize("content", [b"{}\n" * (MAX_GAMES + 1), b"{}" + b"\n" * 10**6], ids=["games", "blank lines"])
def test_too_many_games_are_refused(content):
    with pytest.raises(TooManyError):
        read(content)


@pytest.mark.parametrize("shape", ["replay", "old_replay"])
def test_a_whole_replay_is_read_in_little_memory(shape):
    [found], peak = peak_while_reading(BytesIO(getattr(Game(), shape)(recording=bytes(15 * 2**20))))
    assert found.game
    assert peak < 2**20


def test_a_file_that_unpacks_to_far_more_is_not_unpacked():
    [found], peak = peak_while_reading(BytesIO(gzip.compress(b"{" + b" " * 30 * 2**20, 1)))
    assert (found.problem, peak < MEMORY_CAP) == (TOO_LARGE, True)


@pytest.mark.parametrize("shape", ["history", "end_of_game", "match"])
def test_the_keys_that_a_browser_keeps_are_enough_and_hold_no_chat(shape):
    content = getattr(Game(), shape)()
    kept = json.loads(content, object_hook=lambda each: {key: each[key] for key in each if key in json_keys()})
    assert read(json.dumps(kept).encode()) == read(content)
    assert "planted" not in json.dumps(kept)


def assert_game_or_sentence(content):
    found, peak = peak_while_reading(BytesIO(content))
    assert peak < MEMORY_CAP
    for _, game, problem in found:
        assert bool(game) != bool(problem)
        for seat in game.seats if game else ():
            assert all(0 <= (number or 0) <= 2 * MAX_FIGURE for number in seat.figures[2:])
            assert b"\0" not in f"{seat.riot_id}{seat.figures.champion}".encode()


@settings(max_examples=150)
@given(
    st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(-6000, 6000), st.integers(0, 9), st.binary(max_size=6)))
)
def test_fuzzed_bytes_give_a_game_or_a_sentence(shape, splices):
    content = bytearray(getattr(Game(), shape)(**({"recording": b"x" * 300} if "replay" in shape else {})))
    for place, length, replacement in splices:
        content[place : place + length] = replacement
    assert_game_or_sentence(bytes(content))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=200),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(json_keys()), inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.sampled_from(FORMATS), st.sampled_from([*json_keys(), "RIOT_ID_GAME_NAME", "SKIN", "TEAM"]), ANY_JSON)
def test_fuzzed_values_give_a_game_or_a_sentence(shape, key, value):
    if "replay" in shape:
        assert_game_or_sentence(getattr(Game(), shape)(**{key: value}))
    else:
        game = json.loads(
            getattr(Game(), shape)(), object_hook=lambda each: each | {key: value} if key in each else each
        )
        assert_game_or_sentence(json.dumps(game).encode())


@pytest.mark.parametrize("name", ["friend-group", "amateur-cup"])
def test_the_shared_games_read_as_their_results_files_have_them(name):
    content = shared_file(f"data/custom-games/{name}.jsonl.gz").read_bytes()
    table = shared_file(f"data/custom-games/{name}.csv").read_text()
    games = [each.game for each in read(content) if each.game]
    seats = [(seat, game) for game in games for seat in game.seats]
    assert sorted(
        (seat.riot_id.name, seat.won, *seat.figures[2:], f"{game.minutes:.1f}") for seat, game in seats
    ) == sorted(
        (row["player"], row["won"] == "1", *(int(row[name]) for name in NUMBERS), row["minutes"])
        for row in csv.DictReader(table.splitlines())
    )
    assert len({game.digest for game in games}) == len(read_results(table))
    assert all(sorted(seat.figures.role for seat in game.seats) == sorted(ROLES * 2) for game in games)


@pytest.mark.parametrize(
    "name", ["EUW1-7100000000", "EUW1-7100000001", "renamed by its owner", "old-format-2", "old-format-3"]
)
def test_the_shared_replays_read_exactly(name):
    content = shared_file(f"data/custom-games/{name}.rofl").read_bytes()
    metadata, _ = json.JSONDecoder().raw_decode(content[content.index(b'{"gameLength"') :].decode(errors="replace"))
    [(_, game, _)] = read(content)
    assert game.minutes == pytest.approx(metadata["gameLength"] / 60_000)
    for seat, row in zip(game.seats, json.loads(metadata["statsJson"]), strict=True):
        assert seat[:4] == (
            int(row["TEAM"]),
            row["WIN"] == "Win",
            (row.get("RIOT_ID_GAME_NAME", row["NAME"]), row.get("RIOT_ID_TAG_LINE", "")),
            row.get("PUUID", ""),
        )
        assert seat.figures == (
            {"MIDDLE": "MID", "BOTTOM": "BOT", "UTILITY": "SUPPORT"}.get(row["TEAM_POSITION"], row["TEAM_POSITION"]),
            row["SKIN"],
            *(int(row[key]) for key in ("CHAMPIONS_KILLED", "NUM_DEATHS", "ASSISTS")),
            int(row["MINIONS_KILLED"]) + int(row["NEUTRAL_MINIONS_KILLED"]),
            *(int(row[key]) for key in ("GOLD_EARNED", "TOTAL_DAMAGE_DEALT_TO_CHAMPIONS", "VISION_SCORE")),
        )


def test_the_shared_client_game_reads_exactly():
    content = shared_file("data/custom-games/client-game.json").read_bytes()
    [(_, game, _)] = read(content)
    for seat, role, each in zip(game.seats, ROLES * 2, json.loads(content)["participants"], strict=True):
        stats = each["stats"]
        assert (seat.team, seat.won) == (each["teamId"], stats["win"])
        assert seat.figures == (
            role,
            str(each["championId"]),
            *(stats[key] for key in ("kills", "deaths", "assists")),
            stats["totalMinionsKilled"] + stats["neutralMinionsKilled"],
            *(stats[key] for key in ("goldEarned", "totalDamageDealtToChampions", "visionScore")),
        )
