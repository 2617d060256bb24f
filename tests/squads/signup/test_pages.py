import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from rosters.leagues.services.invitations import invite
from rosters.models import Player
from squads.nights.services.matches import record_match
from squads.nights.services.nights import finish
from squads.signup.lists import SignUpList
from squads.signup.services.newcomers import admit, decline
from squads.signup.services.plans import call_off, change_night, renew_link
from squads.signup.services.starting import start
from tests.conftest import browser_of
from tests.queries import count_queries
from tests.squads.signup.helpers import names, say_in, say_out


@pytest.fixture
def link(night):
    return night.plan.get_absolute_url()


def answer_form(night, player, word, **more):
    seen = SignUpList(night).version_of(player.pk)
    return {"night": night.pk, "player": player.pk, "answer": word, "seen": seen, **more}


def hidden(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def test_a_phone_is_remembered_until_it_says_otherwise(link, players):
    phone = Client()
    assert "Bo, are you in?" in phone.post(link, {"player": players[1].pk}, follow=True).text
    [cookie] = (each for name, each in phone.cookies.items() if name.startswith("player"))
    forged = Client(headers={"Cookie": f"{cookie.key}={cookie.value.replace(f':{players[1].pk}:', ':1:')}"})
    assert "Tap your name" in forged.get(link).text
    assert "Tap your name" in phone.post(link, {"player": ""}, follow=True).text


def test_a_member_answers_as_themselves_and_the_link_cannot_change_it(link, night, players, regular):
    own = browser_of(regular)
    assert "Ann, are you in?" in own.get(link).text
    own.post(link, answer_form(night, players[0], "in"))
    assert "while logged in" in Client().post(link, answer_form(night, players[0], "out")).text
    assert names(night) == ("Ann", "", "")


def test_an_answer_is_for_the_night_and_time_that_were_seen(link, night, players, host):
    form = answer_form(night, players[1], "in")
    change_night(host, night, starts_at=night.starts_at + timedelta(hours=1))
    assert "has just changed" in Client().post(link, form).text
    call_off(host, night)
    assert "This night is off" in Client().post(link, form).text
    assert not players[1].answers.exists()


def test_a_refused_guest_stays_typed(link, night, players):
    phone = Client()
    phone.post(link, {"player": players[1].pk})
    page = phone.post(link, answer_form(night, players[1], "in", guest="cy")).text
    assert "answers for themselves" in page
    assert 'value="cy"' in page


def test_an_answer_that_is_sent_twice_is_given_once(link, night, players):
    phone, form = Client(), answer_form(night, players[1], "in", once="1")
    assert [phone.post(link, form).status_code for _ in range(2)] == [302, 302]
    assert night.answer_changes.count() == 1


def test_answers_are_rate_limited(link, night, players, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_up": (2, 300)}
    assert [Client().post(link, answer_form(night, each, "in")).status_code for each in players[:3]] == [302, 302, 429]


def test_the_link_answers_for_no_other_league_and_for_nobody_once_replaced(link, night, players, host, league):
    Client().post(link, answer_form(night, league.players.create(name="Zed"), "in"))
    renew_link(host, night)
    assert Client().post(link, answer_form(night, players[0], "in")).status_code == 404
    assert not night.answers.exists()


def test_a_newcomer_hears_the_admins_answer(link, night, host):
    phones = Client(), Client()
    for phone, name in zip(phones, ["Gus", "Hal"], strict=True):
        assert "you have asked to be added" in phone.post(link, {"name": name}, follow=True).text
    assert "Gus" not in Client().get(link).text
    gus, hal = night.plan.newcomers.all()
    admit(host, gus.pk)
    decline(host, hal.pk)
    assert "Gus, you are in" in phones[0].get(link).text
    assert "You were not added" in phones[1].get(link).text


def test_the_link_unfurls_without_names_or_the_place(link, night, players):
    say_in(night, *players)
    head = Client().get(link).text.partition("<body")[0]
    assert 'og:description" content="Thursday 4 June, 12:00 UTC. Are you in?"' in head
    assert not re.search("Ann|The park", head)


def test_public_teams_and_invitations_unfurl_without_names(night, players, host):
    say_in(night, *players)
    paths = start(host, night).revisions[0].sheet.get_public_path(), invite(host, players[0]).get_absolute_url()
    for path, title in zip(paths, ["Teams for Five-a-side", "Join Five-a-side"], strict=True):
        head = Client().get(path).text.partition("<body")[0]
        assert f'og:title" content="{title}"' in head
        assert "Ann" not in head


def test_a_change_keeps_what_someone_else_has_changed_meanwhile(night, host):
    browser, path = browser_of(host), reverse("night-change", args=["club", night.pk])
    form = {"day": "2026-06-04", "time": "20:15:00", "place": "The park", "capacity": 2, "is_weekly": "on"}
    seen = hidden(browser.get(path), "seen")
    change_night(host, night, place="The hall")
    assert browser.post(path, form | {"seen": seen}).status_code == 302
    night.refresh_from_db()
    assert (f"{night.starts_at:%d %H:%M}", night.place, night.allows_guests) == ("04 20:15", "The hall", False)


def test_unknown_names_in_a_paste_are_shown_before_anything_is_saved(night, host, players):
    browser, path = browser_of(host), reverse("night-answers", args=["club", night.pk])
    form = {"text": "Bo\nZed\nYan"}
    read = hidden(browser.post(path, form), "read")
    assert not night.answers.exists()
    browser.post(path, form | {"read": read, "guests": ["Yan"]})
    assert names(night) == ("Bo Yan", "", "")


def test_pages_make_no_query_for_each_answer(link, night, players, host):
    paths = [link, night.get_absolute_url(), host.league.get_absolute_url(), reverse("nights", args=["club"])]
    players[0].user = host.user
    players[0].save()
    browser = browser_of(host)
    say_in(night, *players[:3])
    before = [count_queries(browser, path) for path in paths]
    for player in Player.objects.bulk_create(Player(league=host.league, name=f"P{number}") for number in range(8)):
        say_in(night, player, guest=f"Guest of {player}")
    assert [count_queries(browser, path) for path in paths] == before


def follows(browser, path):
    """What a page that is opened now will ask from time to time."""
    address = re.search(r'hx-get="([^"]+\?showing=[^"]+)"', browser.get(path).text)[1]
    return lambda: browser.get(address, headers={"HX-Request": "true"})


def test_pages_that_are_left_open_keep_up_with_the_night(link, night, players, host):
    phone = Client()
    phone.post(link, {"player": players[2].pk})
    say_in(night, *players[:3])
    waiting, organiser = follows(phone, link), follows(browser_of(host), night.get_absolute_url())
    say_in(night, players[3])
    assert all("2 of 2 in, 2 waiting" in asks().text for asks in (waiting, organiser))
    say_out(night, players[0])
    assert ("HX-Refresh" in waiting(), "HX-Refresh" in organiser()) == (True, False)
    promoted = follows(phone, link)
    start(host, night)
    assert all("HX-Refresh" in asks() for asks in (promoted, organiser))
    playing = follows(phone, link)
    assert '<bdi>Cy</bdi> <span class="badge warning">you' in playing().text
    finish(host, night)
    assert "HX-Refresh" in playing()


def test_the_link_tells_an_evening_of_three_teams(link, night, players, host):
    change_night(host, night, capacity=6)
    say_in(night, *players)
    start(host, night, team_count=3)
    for winner in (0, 2, None):
        record_match(host, night, winner)
    assert "On now: Blue v Red" in Client().get(link).text
    finish(host, night)
    text = Client().get(link).context["recap_text"]
    assert "Green: 4 points\nBlue: 3 points\nRed: 1 point\n" in text
    assert "Game 2: Green won against Blue\nGame 3: Tie between Red and Green" in text


def test_the_home_leads_the_host_to_the_start_and_everyone_to_the_recap(night, players, host, regular):
    def home(member):
        return browser_of(member).get(host.league.get_absolute_url()).text

    say_in(night, *players)
    assert "list and start" not in home(host)
    change_night(host, night, starts_at=timezone.now() + timedelta(hours=1))
    assert ("list and start" in home(host), "list and start" in home(regular)) == (True, False)
    start(host, night)
    finish(host, night)
    assert f'href="{night.get_absolute_url()}"' in home(regular)
    host.league.nights.filter(pk=night.pk).update(started_at=timezone.now() - timedelta(days=3))
    assert f'href="{night.get_absolute_url()}"' not in home(regular)
