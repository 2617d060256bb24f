"""A game finds its line-up or its result."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from riot_sync.models import Match, Profile
from riot_sync.profiles import rebuild_profiles
from rosters.players.services.players import add_player
from squads.models import Event, TeamSheet
from squads.results.services.recording import correct, record_game, record_on_sheet
from squads.scoreboards.services.settling import settle
from tests.conftest import browser_of
from tests.squads.scoreboards.conftest import drop, halves, line_up, swapped, teams_of
from tests.squads.scoreboards.files import TEN, Game

pytestmark = pytest.mark.usefixtures("ten")


def events(league):
    return [each.kind for each in league.events.exclude(kind=Event.Kind.TEAMS_PUBLISHED)]


def sides_of(scoreboard):
    return [{line.player.name for line in scoreboard.lines.filter(side=side) if line.player} for side in (0, 1)]


def test_a_replay_records_its_line_ups_winner(league, member):
    revision = line_up(member)
    line_up(member, swapped("Ann", "Flo"))
    result = drop(member, Game(winner=1).replay()).result
    assert (result.revision, result.winner, result.published_odds) == (revision, 1, 0.6)
    assert events(league) == ["result.recorded"]


def test_the_teams_and_roles_that_really_played_are_recorded(member):
    revision, played = line_up(member), swapped("Ann", "Jo")
    scoreboard = drop(member, Game(played).replay())
    assert (scoreboard.result.revision, scoreboard.result.published_odds) == (revision, None)
    assert teams_of(scoreboard.result) == halves(played)
    assert scoreboard.lines.get(player__name="Ann").role == "SUPPORT"


def test_teams_on_each_others_side_contradict_nothing(league, member):
    tapped = record_on_sheet(member, line_up(member), 0)
    scoreboard = drop(member, Game(TEN[5:] + TEN[:5], winner=1).replay())
    assert (scoreboard.result, scoreboard.winner, scoreboard.blue_side) == (tapped, 0, 1)
    assert sides_of(scoreboard) == teams_of(tapped) == halves(TEN)
    assert league.results.get().stamp != tapped.stamp
    assert events(league) == ["result.recorded", "scoreboard.added"]


def test_an_answer_from_a_page_left_open_does_not_remove_a_scoreboard_that_now_counts(league, member, admin):
    record_on_sheet(member, line_up(member), 0)
    scoreboard, browser = drop(member, Game(winner=1).replay()), browser_of(admin)
    assert 'name="waiting"' in browser.get(scoreboard.get_absolute_url()).text
    settle(member, scoreboard, "correct")
    reply = browser.post(reverse("delete-scoreboard", args=[league.slug, scoreboard.pk]), {"waiting": ""}, follow=True)
    assert "Someone has just settled this game" in reply.text
    assert league.scoreboards.get().result.winner == 1


@pytest.mark.parametrize(("ruling", "winners"), [("correct", [1]), ("separate", [0, 1])])
def test_a_contradiction_changes_nothing_until_someone_rules(league, member, ruling, winners):
    tapped = record_on_sheet(member, line_up(member), 0)
    scoreboard = drop(member, Game(winner=1).replay())
    assert (scoreboard.result, scoreboard.contradicts, league.results.get().winner) == (None, tapped, 0)
    with pytest.raises(ValidationError, match="just changed"):
        settle(member, scoreboard, ruling, seen="older")
    settle(member, scoreboard, ruling, seen=tapped.stamp)
    scoreboard.refresh_from_db()
    assert [result.winner for result in league.results.all()] == winners
    assert (scoreboard.result, scoreboard.contradicts) == (league.results.last(), None)


def test_another_split_of_the_same_ten_is_asked_about_unless_dropped_on_it(member):
    tapped = record_on_sheet(member, line_up(member), 0)
    played = swapped("Ann", "Flo")
    assert drop(member, Game(played).replay()).contradicts == tapped
    assert drop(member, Game(played, seed=2).replay(), lineup=tapped.lineup).result == tapped
    assert teams_of(tapped) == halves(played)


def test_a_nights_replays_find_their_own_games_in_any_order(league, member):
    splits = [TEN, TEN, swapped("Bo", "Gus")]
    tapped = [record_on_sheet(member, line_up(member, names), game % 2) for game, names in enumerate(splits)]
    stray = Game(swapped("Cy", "Hal"), seed=9)
    drop(member, stray.replay(), *(Game(splits[game], game % 2, seed=game).replay() for game in (2, 0, 1)))
    assert [each.result for each in league.scoreboards.order_by("pk")][1:] == [tapped[2], tapped[0], tapped[1]]
    assert (league.results.count(), league.scoreboards.filter(result=None).count()) == (4, 0)


def test_a_game_that_was_entered_by_hand_gets_the_figures(member, ten):
    players = list(ten.values())
    entered = record_game(member, [players[5:], players[:5]], 1, played_at=timezone.now() - timedelta(days=3))
    scoreboard = drop(member, Game().replay())
    assert (scoreboard.result, sides_of(scoreboard)) == (entered, teams_of(entered))


def test_an_old_line_up_is_found_only_by_a_replay_dropped_on_it(member):
    revision = line_up(member)
    TeamSheet.objects.update(created_at=timezone.now() - timedelta(days=30))
    assert drop(member, Game().replay()).result.revision is None
    assert drop(member, Game(seed=2).replay(), lineup=revision.sheet).result.revision == revision


def test_a_game_of_its_own_is_dated_by_its_file_or_its_sender_or_now(member):
    said = datetime(2024, 5, 5, tzinfo=UTC)
    assert drop(member, Game().match(), played_at=said).result.played_at.date().isoformat() == "2023-11-14"
    assert drop(member, Game(seed=2).replay(), played_at=said).result.played_at == said
    assert timezone.now() - drop(member, Game(seed=3).replay()).result.played_at < timedelta(minutes=5)
    assert drop(member, Game(seed=4, started=2**42).match()) is None


def test_a_game_is_one_game_whoever_sends_it_in_whichever_format(league, member, admin):
    first = drop(member, Game().replay(), Game().history())
    assert {drop(admin, content) for content in (Game().match(), Game().end_of_game(), Game().old_replay())} == {first}
    assert (league.results.count(), events(league)) == (1, ["result.recorded"])


def test_many_games_are_history(league, member, django_assert_max_num_queries):
    with django_assert_max_num_queries(40):
        drop(member, b"\n".join(Game(seed=seed).history() for seed in range(30)))
    assert (league.results.filter(scoreboard__isnull=False).count(), events(league)) == (30, ["results.imported"])


def test_the_line_ups_roles_replace_guessed_ones(member):
    line_up(member, swapped("Ann", "Cy"))
    scoreboard = drop(member, Game(started=0).history())
    assert scoreboard.lines.get(player__name="Ann").role == "MID"


def test_a_guest_without_a_riot_id_keeps_their_game_but_a_known_absentee_does_not(league, member):
    add_player(league, "Guest")
    line_up(member, ["Guest", *TEN[1:]])
    result = drop(member, Game(["Who", *TEN[1:9], "Else"]).replay()).result
    assert teams_of(result) == [{"Guest", *TEN[1:5]}, set(TEN[5:9])]


def test_these_games_stay_out_of_riot_profiles(league, member):
    def profiles():
        rebuild_profiles(league)
        return [(each.stats, each.rank) for each in Profile.objects.order_by("player")]

    before = profiles()
    drop(member, *(Game(seed=seed).match(queueId=420) for seed in range(4)))
    assert (league.results.count(), profiles(), Match.objects.count()) == (4, before, 0)


@pytest.mark.parametrize("teams", [swapped("Ann", "Flo"), TEN[5:] + TEN[:5]])
def test_figures_follow_their_players_through_a_correction(member, ten, teams):
    scoreboard = drop(member, Game().replay())
    before = set(scoreboard.lines.values_list("player", "gold"))
    correct(member, scoreboard.result, teams=[[ten[name] for name in half] for half in halves(teams)])
    assert (sides_of(scoreboard), set(scoreboard.lines.values_list("player", "gold"))) == (halves(teams), before)


def test_a_seat_that_was_somebody_elses_takes_its_figures_along(league, member, ten):
    scoreboard, (ann, *others), kim = drop(member, Game().replay()), ten.values(), add_player(league, "Kim")
    gold = ann.score_lines.get().gold
    correct(member, scoreboard.result, teams=[[kim, *others[:4]], others[4:-1]])
    assert (kim.score_lines.get().gold, ann.score_lines.count(), ann.known_accounts.count()) == (gold, 0, 0)
    assert list(scoreboard.lines.filter(player=None).values_list("side", "riot_id")) == [(1, "")]
