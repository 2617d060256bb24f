from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from rosters.models import Membership
from squads.models import Revision
from squads.results.records import league_records
from squads.results.services import recording
from tests.repeatable import NOON
from tests.squads.results.scenes import everything, play, publish_teams


def three_games(member, players, hours):
    a, b, c, d, *_ = players
    games = {0: ([a, b], [c, d], 0), 1: ([a, c], [b, d], 1), 2: ([a, d], [b, c], 0)}
    return [play(member, *games[hour], hour=hour) for hour in hours]


def log_of(league):
    return [(change.user.username, change.action, change.detail) for change in league.result_changes.reverse()]


def test_a_voided_game_leaves_no_trace_and_can_be_restored(member, players, twin):
    first, *_ = three_games(member, players, [0, 1, 2])
    three_games(*twin, [1, 2])
    before = everything(member)
    recording.void(member, first)
    assert everything(member) == everything(twin[0]) != before
    recording.restore(member, first)
    assert everything(member) == before


def test_a_result_flipped_twice_is_as_before_but_for_the_log(member, admin, players):
    game = play(member, players[:2], players[2:4])
    before = everything(member)
    recording.correct(admin, game, winner=1)
    assert everything(member) != before
    recording.correct(member, game, winner=0)
    assert everything(member) == before
    assert log_of(member.league) == [
        ("max", "recorded", "Blue won"),
        ("ada", "corrected", "Red won (was: Blue won)"),
        ("max", "corrected", "Blue won (was: Red won)"),
    ]


def test_the_order_of_entry_does_not_matter(member, players, twin):
    three_games(member, players, [2, 0])
    everything(member)
    three_games(member, players, [1])
    three_games(*twin, [0, 1, 2])
    assert everything(member) == everything(twin[0])


def test_line_ups_count_in_the_order_that_they_were_made(member, players):
    earlier, later = (publish_teams(member, [players[:3], players[3:]]) for _ in range(2))
    second, first = (recording.record_on_sheet(member, revision, 0) for revision in (later, earlier))
    assert league_records(member.league).of(players[0].pk).ids == [first.pk, second.pk]


def test_each_change_is_one_event_and_a_repeat_is_no_change(member, players):
    revision = publish_teams(member, [players[:3], players[3:]])
    for winner in (0, 0, 1, 1):
        result = recording.record_on_sheet(member, revision, winner)
    for action in (recording.void, recording.void, recording.restore, recording.restore):
        action(member, result)
    kinds = member.league.events.filter(details__result=result.pk).values_list("kind", flat=True)
    assert list(kinds) == ["result.recorded", "result.corrected", "result.voided", "result.restored"]
    assert len(log_of(member.league)) == 4


def test_a_result_belongs_to_the_revision_on_the_screen(member, players):
    old = publish_teams(member, [players[:3], players[3:]])
    new = publish_teams(member, [players[3:], players[:3]], sheet=old.sheet, odds=0.4)
    result = recording.record_on_sheet(member, old, 0, after=0)
    assert str(league_records(member.league).of(players[0].pk)) == "1–0"
    moved = recording.record_on_sheet(member, new, 0, after=result.pk)
    assert (moved.pk, moved.revision, moved.published_odds) == (result.pk, new, 0.4)
    assert str(league_records(member.league).of(players[0].pk)) == "0–1"


def test_a_tap_does_not_overwrite_a_result_that_the_tapper_has_not_seen(member, admin, players):
    revision = publish_teams(member, [players[:3], players[3:]])
    recording.record_on_sheet(member, revision, 0, after=0)
    with pytest.raises(ValidationError, match="just recorded this game: Blue won"):
        recording.record_on_sheet(admin, revision, 1, after=0)
    assert member.league.results.get().winner == 0


def test_other_players_lose_the_published_odds_and_survive_a_repeated_tap(member, players):
    revision = publish_teams(member, [players[:2], players[2:4]])
    recording.correct(member, recording.record_on_sheet(member, revision, 0), teams=[players[:2], players[4:]])
    result = recording.record_on_sheet(member, revision, 0)
    assert (result.published_odds, result.sides[1].players) == (None, players[4:])


def test_a_line_up_never_has_two_standing_results(member, players):
    revision = publish_teams(member, [players[:3], players[3:]])
    voided = recording.void(member, recording.record_on_sheet(member, revision, 0))
    recording.record_on_sheet(member, revision, 1)
    with pytest.raises(ValidationError, match="another result"):
        recording.restore(member, voided)


def test_a_draw_takes_games_between_any_two_teams_and_rematches(member, players):
    revision = publish_teams(member, [players[:2], players[2:4], players[4:]], "draw")
    first = recording.record_on_sheet(member, revision, 2, teams=(2, 0), scores=(3, 1), after=0)
    assert recording.record_on_sheet(member, revision, 2, teams=(0, 2), after=0) == first
    recording.record_on_sheet(member, revision, None, teams=(0, 1), after=0)
    recording.record_on_sheet(member, revision, 0, teams=(0, 2), after=first.pk)
    assert [str(result) for result in recording.sheet_results(revision.sheet_id)] == [
        "Team 3 won 3–1",
        "Tie",
        "Team 1 won",
    ]
    assert (first.scores, first.published_odds) == ((1, 3), None)


@pytest.mark.parametrize("kind", ["lineup", "draw"])
def test_many_taps_at_once_make_one_result(transactional_db, member, players, kind):
    revision = publish_teams(member, [players[:3], players[3:]], kind)
    together = Barrier(4)

    def tap(_):
        try:
            own = Membership.objects.get(pk=member.pk), Revision.objects.get(pk=revision.pk)
            together.wait()
            return recording.record_on_sheet(*own, 1, after=0).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(tap, range(4))) == {member.league.results.get().pk}
    assert len(log_of(member.league)) == 1


@pytest.mark.parametrize(
    ("sides", "options", "cause"),
    [
        (([0], []), {}, "needs from 1"),
        (([0, 1], [1]), {}, "twice"),
        (([0], [1]), {"scores": (0, 2)}, "higher score"),
        (([0], [1]), {"scores": (float("nan"), 0)}, "A score is a number"),
        (([0], [1]), {"played_at": NOON + timedelta(days=3)}, "future"),
    ],
)
def test_an_impossible_game_is_refused_whole(member, players, sides, options, cause):
    with pytest.raises(ValidationError, match=cause):
        recording.record_game(member, [[players[place] for place in side] for side in sides], 0, **options)
    assert not member.league.results.exists()


def test_games_outlive_their_sheet_but_not_their_league(member, players):
    revision = publish_teams(member, [players[:3], players[3:]], "draw")
    result = recording.record_on_sheet(member, revision, 0)
    revision.sheet.delete()
    assert league_records(member.league).of(players[0].pk).ids == [result.pk]
    assert member.league.delete()[1]["squads.Result"] == 1
