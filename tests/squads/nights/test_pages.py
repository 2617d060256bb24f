from django.urls import reverse

from rosters.players.services.guests import welcome_guest
from rosters.players.services.ratings import mean_ratings
from squads.lineups.services import swap_seats
from squads.nights.evening import Evening
from squads.nights.recap import recap_of
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet, void
from tests.conftest import browser_of
from tests.queries import count_queries
from tests.squads.draws.helpers import publish_by_hand
from tests.squads.nights.helpers import in_club, mark, play, rated, summoners


def ticked(reply):
    return {tile.name for tile in reply.context["picker"].tiles if tile.is_ticked}


def test_check_in_starts_from_last_time_and_takes_a_paste(member):
    nights.start_night(member, summoners(member.league, 5)[:3])
    browser, url = browser_of(member), reverse("new-night", args=["rift"])
    assert ticked(browser.get(url)) == {"Ann", "Bo", "Cy"}
    assert ticked(browser.post(url, {"action": "paste", "chat": "Di\nEd", "night-lobbies": "mixed"})) == {"Di", "Ed"}
    assert "Pick 2 players at least" in browser.post(url, {"night-lobbies": "mixed"}).text


def test_a_rated_check_in_reads_names_and_rates_a_guest_who_was_only_typed(club, admin):
    players = rated(in_club(club, admin), [1, 2, 3])
    browser, url = browser_of(admin), reverse("new-night", args=["club"])
    form = {"night-team_count": 2, "night-lobbies": "mixed"}
    pasted = browser.post(url, form | {"action": "paste", "chat": " ann\nNobody"})
    assert ticked(pasted) == {"Ann"}
    assert "Add as a guest: Nobody" in pasted.text
    assert "Riot" not in pasted.text

    browser.post(url, form | {"players": [each.pk for each in players], "guest-name": "Zed", "guest-rating": 4})
    assert Evening(club.nights.get()).revisions[0].outcome["gap"] == 0
    assert mean_ratings(club)[club.players.get(is_guest=True).pk] == 4


def test_a_guest_who_comes_again_is_checked_in_with_the_rank_they_had(member):
    night = nights.start_night(member, summoners(member.league, 10))
    guest = welcome_guest(member, "Zed", entered_rank=2000)
    browser_of(member).post(
        reverse("night-arrivals", args=["rift", night.pk]), {"action": "guest", "guest-name": "Zed"}
    )
    assert Evening(night).present[guest.pk].entered_rank == 2000


def test_the_poll_is_empty_until_something_changes(member):
    *players, late = summoners(member.league, 12)
    night, browser = nights.start_night(member, players), browser_of(member)
    url, seen = reverse("night-news", args=["rift", night.pk]), ""
    for change in (
        lambda: games.next_game(member, night),
        lambda: swap_seats(member, Evening(night).revisions[0].sheet, None, 0, 5),
        lambda: nights.check_in(member, night, [late]),
        lambda: play(member, night),
    ):
        change()
        seen = browser.get(url, {"seen": seen}).context["stamp"]
        assert browser.get(url, {"seen": seen}).status_code == 204
    nights.finish(member, night)
    assert "hx-get" not in browser.get(url, {"seen": seen}).text


def test_queries_do_not_grow_with_games_or_nights(member):
    players = summoners(member.league, 13)
    night, browser = nights.start_night(member, players), browser_of(member)
    paths = night.get_absolute_url(), reverse("nights", args=["rift"])
    play(member, night)
    few = [count_queries(browser, path) for path in paths]
    play(member, night)
    nights.start_night(member, players)
    assert [count_queries(browser, path) for path in paths] == few


def test_hidden_ratings_stay_hidden_on_every_page(club, admin, member):
    host = in_club(club, admin)
    night = nights.start_night(host, rated(host, [7771, 7772, 7773, 7774, 7775, 7776, 7777]), team_size=3)
    play(host, night)
    mark(host, night, games.next_game(host, night).revisions[0].teams[0][0].player, has_left=True)

    def check(path, telltale):
        assert telltale in browser_of(admin).get(path).text
        assert telltale not in browser_of(member).get(path).text

    check(night.get_absolute_url(), "win odds")
    check(night.get_absolute_url(), 'class="rated">7')
    check(reverse("night-repair", args=["club", night.pk]), "win odds")
    check(reverse("night-repair", args=["club", night.pk]), "· gap")
    nights.finish(host, night)
    check(night.get_absolute_url(), "Who rose")


def test_the_recap_names_the_upset_and_follows_a_voided_result(club, admin):
    host = in_club(club, admin)
    players = rated(host, [1, 2, 8, 9])
    night = nights.start_night(host, players)
    sheet = games.next_game(host, night).revisions[0].sheet
    lopsided = publish_by_hand(host, [players[2:], players[:2]], sheet=sheet)
    result = record_on_sheet(host, lopsided, 1)

    recap = recap_of(night, with_strengths=True)
    assert (recap.upset.game, recap.upset.players, recap.upset.odds) == (1, ["Ann", "Bo"], 1 - lopsided.odds)
    assert [(each.name, each.wins) for each in recap.records] == [("Ann", 1), ("Bo", 1), ("Cy", 0), ("Di", 0)]
    assert {each.name for each in recap.risers} == {"Ann", "Bo"}
    assert (recap_of(night).upset, recap_of(night).risers) == (None, [])
    void(host, result)
    assert not recap_of(night, with_strengths=True).games


def test_the_recap_keeps_equal_records_together(club, admin):
    host = in_club(club, admin)
    ann, bo, cy, di = rated(host, [1, 2, 8, 9])
    night = nights.start_night(host, [ann, bo, cy, di])
    for teams, winner in (([[ann, bo, cy], [di]], 0), ([[ann], [cy]], None)):
        sheet = games.next_game(host, night).revisions[0].sheet
        record_on_sheet(host, publish_by_hand(host, teams, sheet=sheet), winner)
    assert [each.name for each in recap_of(night).records] == ["Ann", "Cy", "Bo", "Di"]
