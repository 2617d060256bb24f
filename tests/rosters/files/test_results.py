from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rosters.common.ranks import parse_rank, rank_text
from rosters.files import Game, ReadError, Seat, Team, read_results, write_csv
from tests.rosters.files.test_workbook import workbook

HEADER = "game,team,player,won,rank,date,score\n"
EVENING = datetime.fromisoformat("2024-03-31 20:00")


def dated(*dates):
    return HEADER + "".join(f'{key},A,Ann,1,,"{date}"\n{key},B,Bo,0\n' for key, date in enumerate(dates))


def test_blue_comes_first_and_teams_may_be_uneven():
    (game,) = read_results("Cup\nPlayer;Won;Game;Team;Rank\nAnn;YES;7;Red;GOLD II 15\nBo;no;7;Blue;\nCy;;7;red;")
    teams = (Team("Blue", (Seat("Bo"),)), Team("Red", (Seat("Ann", 1415), Seat("Cy"))))
    assert game == Game("7", None, teams, winner=1)
    assert (game.line, game.sided) == (3, True)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("win", "loss", 0),
        ("FALSE", "TRUE", 1),
        ("tie", "draw", None),
        (",,,1", ",,,3", 1),
        ("0,,,2", "0,,,2", None),
        ("1,,,2", "0,,,2", 0),
    ],
)
def test_the_winner_comes_from_the_result_or_the_scores(first, second, winner):
    assert read_results(f"{HEADER}1,A,Ann,{first}\n1,B,Bo,{second}")[0].winner == winner


@pytest.mark.parametrize(
    "date", ["2024-03-31T20:00", "31/03/2024 20:00", "3/31/2024 8:00 PM", "31.03.2024 20:00", "March 31, 2024 20:00"]
)
def test_dates(date):
    assert read_results(dated(date))[0].played_at == EVENING


def test_a_spreadsheet_date():
    rows = [["game", "team", "player", "won", "date"], [1, "A", "Ann", True, EVENING], [1, "B", "Bo", False, EVENING]]
    assert read_results(workbook(rows))[0].played_at == EVENING


def test_other_dates_settle_a_doubtful_one_and_games_are_sorted():
    games = read_results(dated("2024-05-01T10:00Z", "01/04/2024", "31/03/2024"))
    assert [game.played_at.month for game in games] == [3, 4, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,7", "needs a header"),
        (HEADER, "no games"),
        (HEADER + "1,A,Ann,1", "Line 2: Game “1” needs two teams"),
        (HEADER + "1,A,Ann,1\n1,B,ANN,0", "Line 3: “Ann” is in game “1” twice"),
        (HEADER + "1,A,Ann,1\n1,B,Bo,1", "needs one winner"),
        (HEADER + "1,A,Ann,1\n1,A,Bo,0", "Line 3: The team's result differs"),
        (HEADER + "1,A,Ann,maybe", "not a result"),
        (HEADER + "1,A,Ann,1,Wood V", "not a rank"),
        (HEADER + "1,A,Ann,1,,,3-1", "not a score"),
        (HEADER + "1,A,Ann,1,,,0\n1,B,Bo,0,,,2", "higher score"),
        (dated("01/02/2024"), "which is the day"),
        (dated("45382"), "not a date"),
        (HEADER + "".join(f"1,A,P{number},1\n" for number in range(2001)), "2,000 players"),
        (HEADER + "".join(f"{number},A,Ann,1\n" for number in range(20_001)), "20,000 games"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ReadError, match=message):
        read_results(text)


def test_an_export_reads_back_the_same():
    teams = (Team("=A", (Seat("Smith, J", 1415), Seat("@Bo", 3350)), 2.0), Team("B", (Seat("김", 0),), 2.0))
    games = (Game("1. round", EVENING, teams, None), Game("2. round", None, teams, 1))
    rows = [
        (game.key, team.label, seat.name, won, rank_text(seat.rank_points), game.played_at, team.score)
        for game, verdicts in zip(games, [("tie", "tie"), (0, 1)], strict=True)
        for team, won in zip(teams, verdicts, strict=True)
        for seat in team.players
    ]
    export = write_csv([("game", "team", "player", "won", "rank", "date", "score"), *rows])
    assert read_results(export.encode()) == games


@given(st.integers(0, 6000))
def test_rank_text_reads_back(points):
    assert parse_rank(rank_text(points)) == points


@pytest.mark.parametrize(("text", "points"), [("plat 4", 1600), ("GRANDMASTER I 783", 3583), ("Unranked", None)])
def test_ranks_as_people_write_them(text, points):
    assert parse_rank(text) == points
