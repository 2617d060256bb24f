"""An import knows the games that are already here, whatever has changed in the league or in the file."""

import json
import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.players.services.players import add_player, update_player
from rosters.tokens import digest
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.exporting import export_results
from squads.results.services import recording
from squads.results.services.importing import import_results
from tests.conftest import api_of, browser_of
from tests.squads.results.scenes import START, counts, play

GAMES = [("Ana Ben", "Cy Dee", 0), ("Ana Cy", "Ben Dee", 1), ("Ana Dee", "Ben Cy", 0)]


def by_player(games, date=""):
    rows = [
        f"{key},{'ab'[side]},{name},{int(side == winner)},{date}"
        for key, (*teams, winner) in enumerate(games, 1)
        for side, team in enumerate(teams)
        for name in team.split()
    ]
    return "\n".join(["game,team,player,won,date", *rows])


def without_ids(games, date=""):
    rows = [f'"{a}","{b}",{1 - winner},{winner},{date}'.replace(" ", ", ") for a, b, winner in games]
    return "\n".join(["team 1,team 2,score 1,score 2,date", *rows])


def first_releases_export(league):
    return "\n".join(line.rpartition(",")[0] for line in export_results(league).splitlines())


def resaved(league):
    """As a spreadsheet leaves it."""
    return re.sub(r":\d\d(\.\d+)?\+00:00", "+00:00", first_releases_export(league))


def stored(league):
    return [
        (*(" ".join(player.name for player in side.players) for side in result.sides), result.winner)
        for result in league.results.standing().with_players()
    ]


every_export = pytest.mark.parametrize("export", [export_results, first_releases_export, resaved])
every_layout = pytest.mark.parametrize("layout", [by_player, without_ids])
dated_or_not = pytest.mark.parametrize("date", ["2025-03-04", ""])


@pytest.fixture
def games(admin, players):
    named = {player.name: player for player in players}
    return [
        recording.record_game(
            admin,
            [[named[name] for name in team.split()] for team in teams],
            winner,
            played_at=START.replace(minute=place, second=7, microsecond=9),
        )
        for place, (*teams, winner) in enumerate(GAMES)
    ]


CHANGES = {
    "renamed": lambda admin, players, games: update_player(players[0], name="Anna"),
    "name taken over": lambda admin, players, games: [
        update_player(players[0], name="Anna"),
        add_player(admin.league, "Ana"),
    ],
    "merged": lambda admin, players, games: merge_players(players[0], players[5]),
    "erased": lambda admin, players, games: erase_player(players[0]),
    "voided": lambda admin, players, games: recording.void(admin, games[1]),
}


@every_export
@pytest.mark.parametrize("change", CHANGES)
def test_an_export_adds_nothing_after_a_change(league, admin, players, games, export, change):
    exported = export(league)
    CHANGES[change](admin, players, games)
    before = stored(league)
    assert counts(import_results(admin, exported, on_difference="correct")) == {"already_here": 3}
    assert stored(league) == before


@every_export
def test_a_name_mended_in_an_export_is_a_correction(league, admin, games, export):
    mended = export(league).replace("Dee", "Zed", 1)
    assert import_results(admin, mended).differences[0].changes == ["Red has Zed (a new player) in place of Dee"]
    summary = import_results(admin, mended, on_difference="correct")
    assert counts(summary) == {"already_here": 2, "corrected": 1, "new_players": ["Zed"]}
    assert stored(league) == [("Ana Ben", "Cy Zed", 0), *GAMES[1:]]


@every_export
def test_an_export_finds_a_game_whose_time_was_corrected(league, admin, games, export):
    exported = export(league)
    recording.correct(admin, games[0], played_at=START.replace(day=1))
    [difference] = import_results(admin, exported).differences
    assert (difference.result, league.results.count()) == (games[0].pk, 3)
    assert re.fullmatch(r"Played on 4 Mar 2025, .* \(here: 1 Mar 2025, .*\)", *difference.changes)


def test_a_game_keeps_its_identity_in_another_league(league, admin, players, games, outsider):
    import_results(outsider, export_results(league))
    recording.correct(admin, games[0], teams=[players[4:5], players[5:]], winner=1, played_at=START.replace(day=1))
    assert import_results(outsider, export_results(league), on_difference="correct").corrected == 1
    assert stored(outsider.league) == stored(league)


def test_a_game_copied_within_an_export_is_a_new_one(league, admin, games):
    header, *rows = export_results(league).splitlines()
    copy = [f"new{row}".replace("2025-03-04", "2025-03-11") for row in rows[:4]]
    assert counts(import_results(admin, "\n".join([header, *rows, *copy]))) == {"added": 1, "already_here": 3}


@every_layout
@dated_or_not
@pytest.mark.parametrize("others", [GAMES[1:], []], ids=["of three", "alone"])
@pytest.mark.parametrize(
    ("mended", "words"),
    [(("Ana Ben", "Cy Eli", 0), "has Eli in place of Dee"), (("Ana Ben", "Cy Dee", 1), "(here: ")],
)
def test_a_mended_game_is_named_and_then_corrected(league, admin, players, layout, date, others, mended, words):
    import_results(admin, layout([GAMES[0], *others], date))
    file = layout([mended, *others], date)
    summary = import_results(admin, file)
    assert (summary.added, summary.differing, summary.differences[0].line) == (0, 1, 2)
    assert words in summary.differences[0].changes[0]
    assert stored(league) == [GAMES[0], *others]
    assert import_results(admin, file, on_difference="correct").corrected == 1
    assert stored(league) == [mended, *others]
    assert counts(import_results(admin, file)) == {"already_here": 1 + len(others)}


@every_layout
@dated_or_not
def test_a_file_that_has_grown_adds_only_its_new_games(league, admin, players, layout, date):
    import_results(admin, layout(GAMES[:2], date))
    recording.void(admin, league.results.first())
    update_player(players[0], name="Anna")
    summary = import_results(admin, layout(GAMES, date))
    assert (counts(summary), summary.renamed_players) == ({"added": 1, "already_here": 2}, {"Ana": "Anna"})
    assert len(stored(league)) == 2


@dated_or_not
def test_a_row_put_into_a_file_without_ids_is_the_only_new_game(admin, date):
    import_results(admin, without_ids(GAMES[1:], date))
    assert counts(import_results(admin, without_ids(GAMES, date))) == {"added": 1, "already_here": 2}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (by_player(GAMES, "2025-03-04"), by_player(GAMES, "2025-03-11")),
        (by_player(GAMES), by_player([*GAMES[1:], GAMES[0]])),
    ],
    ids=["the same teams", "no dates"],
)
def test_next_weeks_file_may_start_at_game_1_again(admin, first, second):
    import_results(admin, first)
    assert counts(import_results(admin, second)) == {"added": 3}


def test_a_game_that_only_looks_mended_can_be_added(league, admin):
    import_results(admin, by_player([("Ana", "Ben", 0)]))
    assert counts(import_results(admin, by_player([("Ana", "Ben", 1)]), on_difference="add")) == {"added": 1}
    assert stored(league) == [("Ana", "Ben", 0), ("Ana", "Ben", 1)]


@dated_or_not
@pytest.mark.parametrize("mended", [("Ana Ben", "Cy Eli", 0), ("Ana Ben", "Cy Dee", 1)])
def test_what_the_first_release_imported_is_known_too(league, admin, date, mended):
    import_results(admin, by_player(GAMES, date))
    for key, (result, (*teams, winner)) in enumerate(zip(league.results.all(), GAMES, strict=True), 1):
        names = [sorted(team.lower().split()) for team in teams]
        mark = digest(json.dumps([str(key), sorted(names), f"{date} 00:00:00" if date else str(names[winner])]))
        league.results.filter(pk=result.pk).update(fingerprint=mark, source_key="", source_file="")
    recording.correct(admin, league.results.last(), winner=1)
    assert counts(import_results(admin, by_player([mended, *GAMES[1:]], date))) == {"already_here": 2, "differing": 1}


def test_one_player_under_two_names_in_a_game_is_refused(admin, players):
    update_player(players[0], name="Anna")
    with pytest.raises(ValidationError, match=r"Line 2: Two names .* Anna’s"):
        import_results(admin, by_player([("Ana", "Anna", 0)]))


def test_the_page_shows_a_file_first_and_imports_only_what_it_showed(league, admin, players):
    def send(games, **fields):
        file = SimpleUploadedFile("games.csv", by_player(games).encode())
        return browser_of(admin).post("/leagues/rift/results/import/", {"file": file, **fields}, follow=True)

    seen = send(GAMES).context["summary"].version
    assert "Check the file again" in send(GAMES[:2], seen=seen).text
    assert not league.results.exists()
    play(admin, players[4:5], players[5:])
    assert "Imported 3 games." in send(GAMES, seen=seen).text


def test_rest_names_a_difference_and_corrects_it_when_asked(league, admin):
    api, url = api_of(admin), "/api/v1/leagues/rift/results/import/"
    api.post(url, {"text": by_player([("Ana", "Ben", 0)])})
    body = {"text": by_player([("Ana", "Ben", 1)])}
    named = {"game": "1", "line": 2, "result": league.results.get().pk, "changes": ["B won (here: A won)"]}
    assert api.post(url, body).json()["differences"] == [named]
    assert api.post(url, body | {"on_difference": "correct"}).json()["corrected"] == 1
    assert stored(league) == [("Ana", "Ben", 1)]
