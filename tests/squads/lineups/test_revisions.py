import pytest

from rosters.groups.services.rules import add_rule
from rosters.players.services.guests import welcome_guest
from rosters.players.services.players import update_player
from squads.lineups.display import ShownLineUp
from squads.lineups.services import swap_seats, take_alternative
from squads.nights.services import games, nights
from tests.conftest import browser_of
from tests.squads.lineups.oracle.conftest import summon
from tests.squads.nights.helpers import bench, mark, summoners


def seated(revision):
    return [seat.player for seat in revision.seating[:10]]


def on_offer(revision):
    return [[*each.teams[0], *each.teams[1]] for each in ShownLineUp(revision).alternatives]


def broken(revision):
    return [text for text in ShownLineUp(revision).compromises if "kept" in text]


def test_taking_an_alternative_can_be_undone(member, twelve):
    made = summon(member, twelve)
    best, (first, second, third) = seated(made), on_offer(made)

    taken = take_alternative(member, made.sheet, None, 1)
    assert (seated(taken), on_offer(taken)) == (second, [best, first, third])
    assert "Go back to these" in browser_of(member).get(made.sheet.get_absolute_url()).text

    taken = take_alternative(member, made.sheet, None, 2)
    assert (seated(taken), on_offer(taken)) == (third, [best, first, second])

    made.refresh_from_db()
    undone = take_alternative(member, made.sheet, None, 0)
    assert (undone.number, seated(undone), undone.outcome, undone.report) == (4, best, made.outcome, made.report)
    assert on_offer(swap_seats(member, made.sheet, None, 0, 1)) == [best, first, second, third]


def test_other_teams_last_time_are_those_that_were_compared(member, ten):
    before = summon(member, ten)
    swap_seats(member, before.sheet, None, 0, 5)
    update_player(ten[0], entered_rank=3600)

    page = browser_of(member).get(summon(member, ten).sheet.get_absolute_url()).text

    assert f'href="{before.sheet.get_absolute_url()}revisions/1/">other teams last time' in page


def test_a_broken_rule_keeps_its_reason_through_a_swap(member, ten):
    add_rule(member.league, "together", ten[:2])
    made = summon(member, ten, locks={str(player.pk): "MID" for player in ten[:2]})
    reason = ["Ann and Bo are not kept together, because the role locks come first."]

    assert broken(made) == broken(swap_seats(member, made.sheet, None, 0, 5)) == reason


def test_benching_one_of_a_pair_by_hand_is_named(member, twelve):
    add_rule(member.league, "together", twelve[:2])
    made = summon(member, twelve[:11])
    assert not broken(made)

    swapped = swap_seats(member, made.sheet, None, seated(made).index(twelve[1]), 10)

    assert broken(swapped) == [
        "Ann and Bo are not kept together (Bo sits out), because these teams were chosen by hand."
    ]


@pytest.mark.parametrize("here", [11, 12])
def test_on_a_night_a_partner_rests_too_or_the_page_says_that_turns_come_first(member, here):
    ann, bo, *others = summoners(member.league, here)
    add_rule(member.league, "together", [ann, bo])
    night = nights.start_night(member, [ann, bo, *others])
    games.skip(member, night, games.next_game(member, night).number)
    mark(member, night, ann, volunteers=True)

    [revision] = games.next_game(member, night).revisions

    reason = "Ann and Bo are not kept together (Ann sits out), because fair turns on the bench come first."
    assert bench(revision) == ({ann} if here == 11 else {ann, bo})
    assert (reason in browser_of(member).get(night.get_absolute_url()).text) == (here == 11)


def test_a_partner_who_rests_is_missed_in_any_lobby(member):
    ann, bo, *others = summoners(member.league, 21)
    update_player(bo, entered_rank=0)
    add_rule(member.league, "together", [ann, bo])
    night = nights.start_night(member, [ann, bo, *others], lobbies="grouped")
    games.skip(member, night, games.next_game(member, night).number)
    mark(member, night, ann, volunteers=True)

    _, weaker = games.next_game(member, night).revisions

    assert broken(weaker) == ["Someone who should be kept together with Bo sits out or plays in another lobby."]


@pytest.mark.parametrize(("host", "source"), [("member", "guessed by a member"), ("admin", "set by an admin")])
def test_a_guests_page_says_who_gave_the_rank(request, member, host, source):
    guest = welcome_guest(request.getfixturevalue(host), "Pat", entered_rank=1200)
    assert f"{source}, and used for teams" in browser_of(member).get(f"/leagues/rift/players/{guest.pk}/").text
