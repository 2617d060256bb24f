import json

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from rosters.files import read_results
from rosters.models import Player
from rosters.players.services.players import update_player
from squads.results.backtest import backtest
from squads.results.calibration import odds_check
from squads.results.exporting import export_results
from squads.results.services import recording
from squads.results.services.importing import import_results
from tests.conftest import api_of, browser_of
from tests.shared_data import shared_file
from tests.squads.results.scenes import counts, everything, play, seat_in

UNDATED = """game,team,player,won,rank
b,blue,ana,1,Iron IV
b,red,Gus,0,Gold IV
a,blue,Ana,0,
a,red,Gus,1,Diamond IV
"""


def test_a_preview_says_what_the_import_then_does(league, admin, players):
    expected = import_results(admin, UNDATED, preview=True)
    assert (expected.added, expected.undated, expected.new_players) == (2, 2, ["Gus"])
    assert (league.results.count(), league.players.count()) == (0, len(players))
    assert import_results(admin, UNDATED) == expected
    assert [str(result) for result in league.results.all()] == ["Blue won", "Red won"]
    assert [league.players.get(name=name).entered_rank for name in ("Ana", "Gus")] == [800, 1200]


def test_a_file_adds_nothing_twice_whatever_was_changed_since(league, admin):
    import_results(admin, UNDATED)
    recording.void(admin, league.results.first())
    recording.correct(admin, league.results.last(), winner=0)
    update_player(league.players.get(name="Gus"), name="Gustav")
    assert counts(import_results(admin, UNDATED)) == {"already_here": 2}
    assert counts(import_results(admin, UNDATED + "c,blue,Ana,1\nc,red,Gustav,0\n")) == {"added": 1, "already_here": 2}


def test_rematches_on_one_day_are_all_kept(admin):
    def games(*keys):
        return "game,team,player,won,date\n" + "".join(f"{key},a,Ana,1,2025-03-04\n{key},b,Ben,0,\n" for key in keys)

    assert import_results(admin, games(1, 2)).added == 2
    assert import_results(admin, games(1, 2, 3)).added == 1


def test_an_undated_game_stays_between_its_dated_neighbours(league, admin):
    dates = {1: "", 2: "2025-03-04", 3: "", 4: "2025-03-09"}
    rows = "".join(f"{key},a,Ana,{key},{date}\n{key},b,Ben,0,\n" for key, date in dates.items())
    import_results(admin, "game,team,player,score,date\n" + rows)
    assert [(result.score_a, result.played_at.day) for result in league.results.all()] == [
        (1, 4),
        (2, 4),
        (3, 4),
        (4, 9),
    ]


def test_an_export_rebuilds_the_league_elsewhere_and_adds_nothing_at_home(admin, players, twin):
    play(admin, players[:2], players[2:5], None, scores=(1.5, 1.5))
    recording.void(admin, play(admin, players[:2], players[2:4]))
    recording.record_game(admin, [players[:1], players[1:2]], 1)
    exported = export_results(admin.league)
    assert counts(import_results(admin, exported)) == {"already_here": 2}
    import_results(twin[0], exported.encode())
    assert everything(twin[0]) == everything(admin)


def test_erased_players_of_one_game_stay_apart_in_an_export(league, admin, players):
    play(admin, players[:2], players[2:4])
    league.players.filter(name__in=["Ana", "Ben"]).update(is_erased=True, name=Player.ERASED_NAME)
    assert counts(import_results(admin, export_results(league))) == {"already_here": 1}


def test_erased_players_stay_erased_in_the_league_that_imports_them(league, admin, players, outsider):
    play(admin, players[:2], players[2:4])
    league.players.filter(name__in=["Ana", "Ben"]).update(is_erased=True, name=Player.ERASED_NAME)
    assert import_results(outsider, export_results(league)).new_players == [player.name for player in players[2:4]]
    play(admin, players[:2], players[2:4], hour=1)
    assert counts(import_results(outsider, export_results(league))) == {"added": 1, "already_here": 1}
    assert (outsider.league.players.count(), Player.with_erased.filter(league=outsider.league).count()) == (2, 4)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("2,a,Ana,perhaps,\n", "Line 4: “perhaps”"), ("2,a,Ana,1,2999-01-01\n2,b,Ben,0,\n", "Line 4: .* future")],
)
def test_one_bad_game_stops_the_whole_file(league, admin, rows, cause):
    with pytest.raises(ValidationError, match=cause):
        import_results(admin, "game,team,player,won,date\n1,a,Ana,1,2025-03-04\n1,b,Ben,0,\n" + rows)
    assert not league.players.exists()


@pytest.mark.parametrize("folder", ["results", "custom-games"])
@pytest.mark.parametrize(("name", "has_ranks"), [("friend-group", False), ("amateur-cup", True)])
def test_the_site_predicts_as_the_backtest_does(club, admin, folder, name, has_ranks):
    content = shared_file(f"data/{folder}/{name}.csv").read_bytes()
    admin = admin if has_ranks else seat_in(club, admin)
    import_results(admin, content)
    assert odds_check(admin).log_loss == pytest.approx(backtest(read_results(content)).log_loss)


def test_the_page_and_rest_take_the_meanings_of_columns(league, admin):
    text, told = "Bibs,Shirts,Score\nAnn Bo,Cy Di,3-1", {"1": "players_1", "Shirts": "players_2"}

    def check(columns):
        sent = {"file": ContentFile(text, "games.csv"), "corrections": json.dumps({"columns": columns})}
        return browser_of(admin).post("/leagues/rift/results/import/", sent, headers={"HX-Request": "true"}).text

    assert "needs a header" in check({})
    assert check({}).count('data-correct="columns"') == 3
    assert "1 new game" in check(told)
    reply = api_of(admin).post("/api/v1/leagues/rift/results/import/", {"text": text, "columns": told}).json()
    assert (reply["added"], [each["meaning"] for each in reply["columns"]]) == (1, [*told.values(), "score"])
