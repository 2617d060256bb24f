import pytest
from django.contrib.auth import get_user
from django.test import Client

from rosters.accounts.services.users import reset_path, update_site
from rosters.models import User
from rosters.players.services.players import add_player
from squads.models import DiscordIdentity, PingWish
from tests.conftest import PASSWORD, api_of, browser_of
from tests.squads.discord.app.conftest import connect, linked
from tests.squads.discord.stand_in import Person

PIA = Person("pia")
LOG_IN, LINK = "/discord/login/", "/account/discord/link/"


def come_back(discord, browser, person, start=LOG_IN):
    return browser.get(discord.authorize(person, browser.get(start).url), follow=True)


@pytest.fixture
def pia(discord, league):
    """She has joined with a tap."""
    connect(league)
    assert "no games" in discord.submit(discord.command(PIA, "stats"), "Pia").text
    return User.objects.get(username="pia")


def test_someone_who_tapped_logs_in_and_goes_on_only_within_the_site(discord, pia, client):
    assert "Log in with Discord" in client.get("/login/").text
    assert come_back(discord, client, PIA, f"{LOG_IN}?next=/account/").redirect_chain == [("/account/", 302)]
    assert get_user(client) == pia
    assert come_back(discord, Client(), PIA, f"{LOG_IN}?next=//example.org/").redirect_chain[0] == ("/", 302)


def test_a_login_must_have_started_in_this_browser(discord, pia, client):
    back = discord.authorize(PIA, Client().get(LOG_IN).url)
    assert "not started in this browser" in client.get(back, follow=True).text
    client.get(LOG_IN)
    assert "not started in this browser" in client.get(back, follow=True).text
    with discord.outage():
        assert "could not confirm" in come_back(discord, client, PIA).text
    assert get_user(client).is_anonymous


def test_a_typed_discord_id_is_no_login_and_a_stranger_needs_open_sign_up(discord, league, owner, client):
    add_player(league, "Olive", user=owner.user, discord_id=PIA.id)
    assert "Nobody here has that Discord account" in come_back(discord, client, PIA).text
    assert get_user(client).is_anonymous
    update_site(open_signup=True)
    come_back(discord, client, PIA)
    assert (get_user(client).username, get_user(client).memberships.count()) == ("pia", 0)


def test_linking_takes_in_the_account_that_a_tap_made(discord, pia, league, outsider):
    her_token = api_of(pia)
    PingWish.objects.create(member=pia.memberships.get())
    come_back(discord, browser_of(outsider), PIA, LINK)
    assert not User.objects.filter(username="pia").exists()
    assert league.players.get().user == league.memberships.get().user == outsider.user
    assert "**Pia**" in discord.command(PIA, "stats").text
    assert PingWish.objects.get().member.user == outsider.user
    assert her_token.get("/api/v1/me/").status_code == 401


def test_linking_keeps_ones_own_player_and_level(discord, pia, league, admin):
    add_player(league, "Ada", user=admin.user)
    come_back(discord, browser_of(admin), PIA, LINK)
    assert dict(league.players.values_list("name", "user")) == {"Ada": admin.user_id, "Pia": None}
    assert league.memberships.get().level == "admin"


def test_a_link_takes_no_account_that_has_a_password_and_ends_with_the_login(discord, admin, member):
    person, browser = linked(member), browser_of(admin)
    assert "unlink Discord there first" in come_back(discord, browser, person, LINK).text
    back = discord.authorize(PIA, browser.get(LINK).url)
    browser.post("/logout/")
    browser.get(back)
    assert DiscordIdentity.objects.get().user == member.user


def test_unlinking_needs_a_password_which_only_the_page_can_first_set(pia):
    browser = browser_of(pia)
    assert "Set a password first" in browser.post("/account/discord/unlink/", follow=True).text
    for body in ({}, {"old_password": "x"}):
        assert api_of(pia).put("/api/v1/me/password/", {"new_password": PASSWORD, **body}).status_code == 400
    browser.post("/account/password/", {"new_password": PASSWORD, "password_again": PASSWORD})
    browser.post("/account/discord/unlink/")
    assert not DiscordIdentity.objects.exists()
    assert Client().login(username="pia", password=PASSWORD)


def test_an_account_without_a_password_deletes_itself_by_name(pia, owner):
    browser = browser_of(pia)
    assert "Type “pia”" in browser.post("/account/delete/", {"password": "yes"}).text
    browser.post("/account/delete/", {"password": "Pia"})
    assert list(User.objects.all()) == [owner.user]


def test_a_site_without_an_app_shows_none_of_it(client, admin):
    assert "Discord" not in client.get("/login/").text + browser_of(admin).get("/account/").text
    assert "/connect" not in browser_of(admin).get("/leagues/rift/discord/").text
    assert client.get(LOG_IN).status_code == 404


@pytest.mark.parametrize("choice", [{}, {"keep_discord": "on"}])
def test_a_reset_shuts_out_whoever_linked_their_discord_unless_it_is_kept(discord, member, client, choice):
    person, theirs = linked(member), Client()
    page = client.get(reset_path(member.user), follow=True)
    assert f"Stay linked to {person.username}" in page.text
    client.post(page.wsgi_request.path, dict.fromkeys(["new_password1", "new_password2"], "a new long one") | choice)
    come_back(discord, theirs, person)
    assert get_user(theirs).is_authenticated == bool(choice)
