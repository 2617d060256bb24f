from datetime import timedelta

from django.utils import timezone

from squads.models import Night
from squads.results.services.recording import record_game, record_on_sheet, void
from squads.sheets import recent
from tests.squads.draws.helpers import publish_by_hand


def teams_of(league, players, **options):
    return recent.recent_teams(league, [player.pk for player in players], **options)


def ids(*teams):
    return [[player.pk for player in team] for team in teams]


def test_teams_count_once_as_they_last_stood_and_entered_games_fall_into_place(organiser, club, players):
    a, b, c, d = players[:4]
    sheet = publish_by_hand(organiser, [[a, b], [c, d]]).sheet
    record_on_sheet(organiser, publish_by_hand(organiser, [[a, c], [b, d]], sheet=sheet), 0)
    record_game(organiser, [[a, d], [b, c]], 0, played_at=timezone.now() - timedelta(days=7))
    void(organiser, record_game(organiser, [[a], [b]], 0))
    assert teams_of(club, players) == [ids([a, d], [b, c]), ids([a, c], [b, d])]
    assert teams_of(club, [a, c], but=sheet) == [ids([a], [c])]


def test_skipped_games_and_cancelled_nights_count_only_with_a_result(organiser, club, players):
    skipped, unplayed, played = (publish_by_hand(organiser, [[players[0]], [other]]) for other in players[1:4])
    record_on_sheet(organiser, played, 0)
    club.nights.create().rounds.create(number=1, is_skipped=True).sheets.add(skipped.sheet)
    club.nights.create(state=Night.State.CANCELLED).rounds.create(number=1).sheets.add(unplayed.sheet, played.sheet)
    assert teams_of(club, players) == [ids([players[0]], [players[3]])]


def test_another_groups_games_do_not_push_out_ones_own(organiser, club, players):
    publish_by_hand(organiser, [players[:1], players[1:2]])
    for _ in range(recent.MAX_GAMES):
        publish_by_hand(organiser, [players[2:3], players[3:4]])
    assert teams_of(club, players[:2]) == [ids(players[:1], players[1:2])]
    assert teams_of(club, players) == [ids(players[2:3], players[3:4])] * recent.MAX_GAMES
