from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rosters.common.ranks import parse_rank, rank_text
from rosters.files import FileGame, FilePlayer, FileTeam, ReadError, read_results, write_csv
from rosters.files.results import read_results_file
from tests.rosters.files.test_workbook import workbook

HEADER = "game,team,player,won,rank,date,score\n"
EVENING = datetime.fromisoformat("2024-03-31 20:00")


def dated(*dates):
    return HEADER + "".join(f'{key},A,Ann,1,,"{date}"\n{key},B,Bo,0\n' for key, date in enumerate(dates))


def test_blue_comes_first_and_teams_may_be_uneven():
    (game,) = read_results("Cup\nPlayer;Won;Game;Team;Rank\nAnn;YES;7;Red;GOLD II 15\nBo;no;7;Blue;\nCy;;7;red;")
    teams = (FileTeam("Blue", (FilePlayer("Bo"),)), FileTeam("Red", (FilePlayer("Ann", 1415), FilePlayer("Cy"))))
    assert game == FileGame("7", None, teams, winner=1)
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
    "date",
    [
        "2024-03-31T20:00",
        "31/03/2024 20:00",
        "3/31/2024 8:00 PM",
        "31.03.2024 20:00",
        "March 31, 2024 20:00",
        "31/03/24 20:00",
        "45382.833333333",
        "45382,833333333",
    ],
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
        (dated("453"), "not a date"),
        (HEADER + "".join(f"1,A,P{number},1\n" for number in range(2001)), "2,000 players"),
        (HEADER + "".join(f"{number},A,Ann,1\n" for number in range(20_001)), "20,000 games"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ReadError, match=message):
        read_results(text)


def test_an_export_reads_back_the_same():
    teams = (
        FileTeam("=A", (FilePlayer("Smith, J", 1415), FilePlayer("@Bo", 3350)), 2.0),
        FileTeam("B", (FilePlayer("김", 0),), 2.0),
    )
    games = (FileGame("1. round", EVENING, teams, None), FileGame("2. round", None, teams, 1))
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


def games_of(text):
    return [([[each.name for each in team.players] for team in game.teams], game.winner) for game in read_results(text)]


@pytest.mark.parametrize(
    "text",
    [
        'Date,Team 1,Team 2,Winner\n2026-03-02,"Ann, Bo","Cy, Di",Team 2',
        "Date,Team 1,Team 2,Score\n46083,Ann Bo,Cy Di,3-5",
        "date,team1,team2,winner\n2026-03-02,Ann Bo,Cy Di,team2",
        "Team A;Team B;Result\nAnn, Bo;Cy, Di;3:5",
        "Team A,Team B,Winner\nAnn & Bo,Cy & Di,Cy & Di",
        "Home,Home Score,Away Score,Away\nAnn / Bo,3,5,Cy / Di",
        "Home team,Away team,Result\nAnn Bo,Cy Di,A",
        "Red 1,Red 2,Blue 1,Blue 2,Blue score,Red score\nCy,Di,Ann,Bo,3,5",
        "Blue,Red,Winner\nAnn;Bo,Cy;Di,red",
        "Team 1,Score 1,Team 2,Score 2\nAnn Bo,3,Cy Di,5",
        "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Team 1 Score,Team 2 Score\nAnn,Bo,Cy,Di,3,5",
        "Fecha;Equipo 1;Equipo 2;Ganador\n31/03/2026;Ann, Bo;Cy, Di;Equipo 2",
        "Datum;Mannschaft A;Mannschaft B;Ergebnis\n31.03.26;Ann, Bo;Cy, Di;3 : 5",
        "날짜,1팀,2팀,승자\n2026-03-02,Ann Bo,Cy Di,2팀",
    ],
)
def test_a_row_for_each_game(text):
    assert games_of(text) == [([["Ann", "Bo"], ["Cy", "Di"]], 1)]


def test_columns_of_winners_and_losers():
    assert games_of("Loser,Winner\nCy Di,Ann Bo") == [([["Ann", "Bo"], ["Cy", "Di"]], 0)]


def test_spaces_stay_in_names_where_the_file_has_commas_or_one_player_a_side():
    games = games_of("Team 1;Team 2;Score\nMary Ann, Bo;Cy, Di;1-1\nMary Ann;Cy Di;2-0\nJo Lee;Bo;0-1")
    assert games[1:] == [([["Mary Ann"], ["Cy", "Di"]], 0), ([["Jo Lee"], ["Bo"]], 1)]
    assert games[0][1] is None
    assert games_of("Player 1,Player 2,Winner\nMary Ann,Jo Lee,Jo Lee") == [([["Mary Ann"], ["Jo Lee"]], 1)]


def test_a_game_keeps_the_id_that_the_file_gives_it():
    rows = ["2026-03-02,Ann,Bo,1", "2026-03-02,Ann,Bo,1", "2026-03-09,Ann,Bo,draw"]
    without = read_results("\n".join(["Date,Team 1,Team 2,Winner", *rows]))
    assert [(game.key, game.has_id) for game in without] == [("1", False), ("2", False), ("1", False)]
    (game,) = read_results(f"Game ID,Date,Team 1,Team 2,Winner\n007-b,{rows[0]}")
    assert (game.key, game.has_id) == ("007-b", True)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ann,Bo,,", "no result"),
        ("Ann,Bo,3,", "names neither team"),
        ("Ann,Bo,,03-Jan", "not a score"),
        ("Ann,Bo,1,0-2", "higher score"),
        ("Ann,,1,", "no players"),
        ("Ann Bo,Bo,1,", "twice"),
    ],
)
def test_a_fault_in_a_game_s_row_is_named(row, message):
    with pytest.raises(ReadError, match=f"Line 2: .*{message}"):
        read_results(f"Team 1,Team 2,Winner,Score\n{row}")


def test_a_file_says_what_its_columns_were_taken_for():
    file = read_results_file("Our season\nDate,Team 1,Team 2,Winner,Pitch\n2025-03-04,Ann Bo,Cy Di,1,North")
    meanings = [column.meaning for column in file.columns]
    assert meanings == ["date", "players_1", "players_2", "winner", "unused"]
    assert [str(note) for note in file.notes] == [
        "Names were parted at spaces, so “Ann Bo” is 2 players.",
        "Line 1: “Our season” was left out as a title.",
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Team 1,Score,Team 2,Score\nAnn Li;,1,Bo;,3", {}),
        ("Cup\nBibs,Shirts,Score\nAnn Li,Bo,1-3", {"bibs": "player_1", "2": "player_2"}),
        ("Bibs,Shirts,Winner\nAnn Li/,Bo,Shirts", {"Bibs": "players_1", "Shirts": "players_2"}),
        ("Team 1,Team 2,x,y\nAnn Li/,Bo,1,3", {"x": "score_1", "y": "score_2"}),
        ("Team 1,Team 2,Winner,Score\nAnn Li/,Bo,2,wet", {"Score": "unused"}),
        ("Nr,Kit,Who,Ok\n1,x,Ann Li,0\n1,y,Bo,1", {"1": "game", "2": "team", "3": "player", "4": "won"}),
    ],
)
def test_columns_can_be_named(text, told):
    file = read_results_file(text, told=told)
    (game,) = file.games
    assert ([[player.name for player in team.players] for team in game.teams], game.winner) == ([["Ann Li"], ["Bo"]], 1)
    assert set(told.values()) <= {column.meaning for column in file.columns}


def test_a_first_row_that_is_taken_for_a_header_on_the_authors_word_is_noted():
    file = read_results_file("Ann,Bo,x\nCy,Di,y", told={"1": "winners", "2": "losers"})
    assert [(game.teams[0].players[0].name, game.winner) for game in file.games] == [("Cy", 0)]
    assert [str(note) for note in file.notes] == ["Line 1: “Ann, Bo, x” was read as the header."]


@pytest.mark.parametrize(("told", "message"), [({"9": "date"}, "no column “9”"), ({"1": "name"}, "cannot be “name”")])
def test_a_wrong_naming_is_refused(told, message):
    with pytest.raises(ReadError, match=message):
        read_results_file("Team 1,Team 2,Winner\nAnn,Bo,1", told=told)
