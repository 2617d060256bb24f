import pytest

from riot_sync.accounts import link_account
from rosters.models import User
from rosters.players.services.players import add_player
from squads.discord.app import table
from squads.discord.app.callers import member_of, player_of
from squads.discord.app.replies import Button, Message, Style, private
from squads.discord.app.routes import Component
from squads.models import DiscordChannel, JoinRequest
from tests.conftest import api_of, browser_of
from tests.squads.discord.app.conftest import connect, linked
from tests.squads.discord.stand_in import CHANNEL, Person

PIA = Person("pia")
REQUESTS = "/api/v1/leagues/rift/discord/requests/"


@pytest.fixture
def taps():
    return []


@pytest.fixture
def tap(discord, monkeypatch, taps):
    def note(interaction):
        taps.append((player_of(member_of(interaction)).name, *interaction.arguments))
        return private("Noted")

    def tap(person, name=None, label="Yes"):
        answer = discord.click(person, message, label)
        return discord.submit(answer, name) if name else answer

    route = Component("note", note, is_kept=True)
    monkeypatch.setattr(table, "ROUTES", [route, *table.ROUTES])
    buttons = [Button(label, Style.PRIMARY, f"note:{label}") for label in ("Yes", "No")]
    message = discord.create(CHANNEL, Message("Coming?", [buttons]).as_new())
    return tap


def test_connecting_needs_both_the_league_and_the_server(discord, league, admin, member):
    assert "Link Discord" in discord.command(Person("ada", manages_server=True), "connect").text
    assert "admin of none" in discord.command(linked(member, manages_server=True), "connect").text
    ada = linked(admin)
    assert "Manage Server" in discord.command(ada, "connect").text
    ada.manages_server = True
    question = discord.command(ada, "connect").message
    ada.manages_server = False
    assert "Manage Server" in discord.click(ada, question, "Connect: join at once").text
    assert not DiscordChannel.objects.exists()
    ada.manages_server = True
    assert discord.click(ada, question, "Connect: join on approval").text == "**Rift Night** is connected."
    assert (str(league.discord_channel), league.discord_channel.joins_at_once) == ("#in-house", False)
    assert "is run in this channel" in discord.messages()[0].content


def test_a_channel_has_one_league_and_a_league_can_move(discord, league, club, admin):
    def connecting(slug, channel):
        question = discord.command(ada, "connect", league=slug, channel=channel).message
        return discord.click(ada, question, "Connect: join at once").text

    ada = linked(admin, manages_server=True)
    assert "rift and club" in discord.command(ada, "connect").text
    connecting("rift", "4"), connecting("club", "5")
    assert "Another league" in connecting("club", "4")
    discord.closed_channels.add("6")
    assert "cannot post here" in connecting("rift", "6")
    assert dict(DiscordChannel.objects.values_list("league__slug", "channel_id")) == {"rift": "6", "club": "5"}
    assert api_of(admin).delete("/api/v1/leagues/rift/discord/channel/").status_code == 204
    assert "No league" in discord.command(ada, "stats", channel="6").text


def test_a_newcomer_joins_at_once_under_a_free_username(league, tap, taps):
    connect(league)
    User.objects.create_user("PIA")
    assert "looks like Name" in tap(PIA, "Pia#toolongatag").text
    assert not league.memberships.exists()
    assert tap(PIA, "Pia#EUW").text == tap(PIA, label="No").text == "Noted"
    assert taps == [("Pia", "Yes"), ("Pia", "No")]
    player = league.players.get()
    assert (player.user.username, player.account_links.get().account.riot_id) == ("pia2", "Pia#EUW")


def test_on_approval_nobody_is_a_member_until_then_and_their_last_tap_counts(discord, league, admin, tap, taps):
    connect(league, joins_at_once=False)
    waiting = tap(PIA, "Pai")
    assert "has to let you in" in tap(PIA, label="No").text
    discord.submit(discord.click(PIA, waiting.message, "Give another name"), "Pia")
    assert (taps, league.memberships.count(), league.players.count()) == ([], 1, 0)
    assert "1 person asks to join" in browser_of(admin).get("/leagues/rift/").text
    (request,) = api_of(admin).get(REQUESTS).json()["results"]
    assert api_of(admin).post(f"{REQUESTS}{request['id']}/").status_code == 204
    assert taps == [("Pia", "No")]


@pytest.mark.parametrize("typed", ["quill", "Other Name#euw"])
def test_an_existing_player_always_needs_approval_whatever_discord_id_was_typed(league, admin, tap, taps, typed):
    connect(league)
    quill = add_player(league, "Quill", discord_id=PIA.id)
    link_account(quill, "Other Name#EUW")
    assert "**Quill**" in tap(PIA, typed).text
    assert (taps, league.memberships.count()) == ([], 1)
    browser_of(admin).post(f"/leagues/rift/discord/requests/{JoinRequest.objects.get().pk}/", {"approve": ""})
    assert taps == [("Quill", "Yes")]


def test_a_player_with_a_login_cannot_be_asked_for(league, member, tap, taps):
    connect(league)
    add_player(league, "Max", user=member.user)
    assert "already has a login" in tap(PIA, "Max").text
    assert not JoinRequest.objects.exists()
    assert tap(linked(member)).text == "Noted"


def test_approving_a_newcomer_never_hands_over_a_player_who_was_added_since(league, admin, tap):
    connect(league, joins_at_once=False)
    tap(PIA, "Pia")
    add_player(league, "pia")
    request = f"{REQUESTS}{JoinRequest.objects.get().pk}/"
    assert api_of(admin).post(request).status_code == 400
    assert api_of(admin).delete(request).status_code == 204
    assert tap(PIA).modal
    assert league.players.get().user is None
