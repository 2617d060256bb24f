from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from rosters.models import Player
from squads.discord.app.dispatch import GONE
from squads.discord.app.nights.message import message_of
from squads.discord.app.services.approving import let_in
from squads.discord.app.services.channels import choose_joining
from squads.discord.markup import length
from squads.models import DiscordChannel, JoinRequest, Night
from squads.nights.evening import Evening
from squads.nights.services import games, nights
from squads.signup.services.answers import Via, answer
from squads.signup.services.plans import change_night, plan_night
from tests.squads.discord.app.conftest import connect, linked
from tests.squads.discord.app.nights.conftest import line, live, people_of
from tests.squads.discord.stand_in import Person
from tests.squads.nights.helpers import in_club, rated

LOBBY, FIRST, SECOND, ELSEWHERE = (f"40000000000000000{number}" for number in range(4))


@pytest.fixture
def organiser(worker, club, owner):
    connect(club)
    return in_club(club, owner)


@pytest.fixture
def host(organiser):
    return linked(organiser)


@pytest.fixture
def begin(discord, worker, organiser):
    def begin(count, **choices):
        players = rated(organiser, [1731 + 97 * number for number in range(count)])
        night = nights.start_night(organiser, players, **choices)
        games.next_game(organiser, night)
        worker.wait()
        return night, players, discord.messages()[0]

    return begin


def places(message):
    """Live buttons, by their row from the foot and their column."""
    rows = reversed(message.components)
    found = {(up, across): each for up, row in enumerate(rows) for across, each in enumerate(row["components"])}
    return {place: each["label"] for place, each in found.items() if not each.get("disabled")}


def test_no_other_live_button_takes_the_place_of_one_that_was_tapped(discord, worker, host, organiser):
    night = plan_night(organiser, timezone.now() + timedelta(hours=1))
    for player in rated(organiser, [1, 2, 3, 4]):
        answer(night, player, True, via=Via.LINK)
    worker.wait()
    [message] = discord.messages()
    for place in [(1, 0), (2, 0), (2, 3), (2, 1), (1, 0)]:  # Start, a winner, Undo, Tie, Next game
        discord.click(host, message, places(message)[place])
        worker.wait()
        assert place not in places(message)
    assert message.content.startswith("**Game 2**")


def test_a_stale_winner_changes_nothing(discord, worker, host, organiser, begin):
    night, _, message = begin(4)
    stale, (first, _, second, *_) = deepcopy(message), live(message)
    games.new_teams(organiser, night)
    assert "skipped" in discord.click(host, stale, first).text
    worker.wait()
    discord.click(host, message, first)
    assert "just recorded" in discord.click(host, message, second).text
    assert [result.winner for result in organiser.league.results.all()] == [0]


def test_an_answer_or_a_start_for_another_time_is_refused(discord, worker, host, organiser):
    night = plan_night(organiser, timezone.now() + timedelta(days=1))
    ann, _ = people_of(rated(organiser, [1, 2]))
    worker.wait()
    [message] = discord.messages()
    assert "host or an admin" in discord.click(ann, message, "Start").text
    asked = discord.click(host, message, "Start")
    change_night(organiser, night, starts_at=night.starts_at + timedelta(days=1))
    assert "moved" in discord.click(ann, message, "In").text
    assert "moved" in discord.click(host, asked.message, "Start it now").text
    assert not night.answers.exists()


def test_a_leaver_is_replaced_and_can_come_back(discord, worker, host, begin):
    _, players, message = begin(5, team_size=2)
    people = {person.username: person for person in people_of(players)}
    [resting] = line(message, "Sitting out")
    leaver = min(people.keys() - {resting})
    discord.click(people[leaver], message, "Out")
    worker.wait()
    assert line(message, "Left") == [leaver]
    discord.click(host, discord.click(host, message, "Mend the teams").message, "Fewest moves")
    discord.click(people[leaver], message, "In")
    worker.wait()
    assert line(message, "Sitting out") == [leaver]


def test_three_teams_play_match_after_match(discord, worker, host, organiser, begin):
    _, _, message = begin(6, team_count=3)
    on, following = line(message, "On now"), line(message, "Next")
    winner = on[0].split(" v ")[1]
    discord.click(host, message, f"{winner} won")
    assert "moved on" in discord.click(host, message, f"{winner} won").text
    worker.wait()
    assert (line(message, "On now"), line(message, "Points")[0]) == (following, f"{winner} 3")
    discord.click(host, message, "Undo")
    worker.wait()
    assert line(message, "On now") == on


def test_three_lobbies_get_buttons_and_no_rating_is_shown(discord, worker, host, begin):
    _, _, message = begin(20, team_size=2)
    assert "Lobby 5" in message.content
    assert "on the site" in message.content
    assert not any(figure in message.content for figure in ["%", *(str(1731 + 97 * each) for each in range(20))])
    discord.click(host, message, "3: Tie")
    worker.wait()
    assert {"3: Undo", "2: Tie"} <= set(live(message))
    assert "Next game" not in live(message)


def test_a_long_list_gives_way_to_the_short_ones(organiser):
    night = plan_night(organiser, timezone.now() + timedelta(days=1), capacity=60, note="*" * 300)
    players = Player.objects.bulk_create(Player(league=night.league, name=f"{n} {'_😀' * 35}") for n in range(61))
    for player in players:
        night.answers.create(player=player, is_in=True, position=player.pk)
    content = message_of(night).content
    assert length(content) <= 2000
    assert " more\n**Waiting**: 60 " in content


def test_pings_stop_when_asked(discord, worker, organiser, begin):
    night, players, message = begin(2)
    ann, bo = people_of(players)
    discord.click(ann, message, "Ping me")
    discord.click(bo, discord.click(bo, message, "Ping me").message, "Stop pinging me")
    games.new_teams(organiser, night)
    worker.wait()
    worker.wait(minutes=10)
    assert [each.pinged for each in discord.messages()] == [[], [ann.id]]


def test_the_host_moves_the_teams_to_voice_and_back(discord, worker, host, begin):
    _, players, message = begin(5, team_size=2)
    people = {person.username: person for person in people_of(players)}
    rooms = {"lobby": LOBBY, "first": FIRST, "second": SECOND}
    assert "admins" in discord.command(people["Ann"], "night", "voice", **rooms).text
    discord.command(host, "night", "voice", **rooms)
    worker.wait()
    first, second = (line(message, label.removesuffix(" won")) for label in live(message) if label.endswith(" won"))
    [resting], absent = line(message, "Sitting out"), second.pop()
    discord.voice = {people[name].id: LOBBY for name in first + second} | {people[resting].id: SECOND}

    def where():
        return [discord.voice[people[name].id] for name in [*first, *second, resting]]

    assert "host or an admin" in discord.click(people["Ann"], message, "Teams to voice").text
    assert absent in discord.click(host, message, "Teams to voice").text
    assert where() == [FIRST, FIRST, SECOND, LOBBY]
    discord.voice[people[resting].id] = ELSEWHERE
    assert discord.click(host, message, "Back together").text == "Moved 3 players."
    assert where() == [LOBBY, LOBBY, LOBBY, ELSEWHERE]
    discord.closed_channels = {FIRST}
    assert "Move Members" in discord.click(host, message, "Teams to voice").text


def test_night_start_opens_a_sign_up_and_then_starts_it(discord, worker, host, organiser):
    assert "sign-up is open" in discord.command(host, "night", "start", teams=3).text
    worker.wait()
    [message] = discord.messages()
    for person in people_of(rated(organiser, [1, 2, 3])):
        discord.click(person, message, "In")
    assert "has started" in discord.command(host, "night", "start").text
    assert discord.command(host, "night", "start").text.endswith(message.id)
    assert list(Night.objects.values_list("state", "team_count")) == [("open", 3)]


def test_a_night_is_planned_once_in_the_zone_of_the_last(discord, worker, host, organiser):
    plan_night(organiser, timezone.now() + timedelta(days=1), time_zone="Asia/Tokyo")
    assert "20\\:00 JST" in discord.command(host, "night", "plan", day="friday", time="8").text
    assert "already" in discord.command(host, "night", "plan", day="6 March", time="20:00").text
    assert "still to come" in discord.command(host, "night", "plan", day="today", time="8pm").text
    assert Night.objects.count() == 2


def test_a_newcomer_who_is_let_in_after_the_start_is_there(discord, worker, host, organiser):
    choose_joining(organiser.league, joins_at_once=False)
    night = plan_night(organiser, timezone.now() + timedelta(hours=1))
    for player in rated(organiser, [1, 2, 3, 4]):
        answer(night, player, True, via=Via.LINK)
    worker.wait()
    [message] = discord.messages()
    assert "let you in" in discord.submit(discord.click(Person("pia"), message, "In"), "Pia").text
    discord.click(host, message, "Start")
    let_in(organiser, JoinRequest.objects.get().pk)
    worker.wait()
    assert "Game 1" in message.content
    assert "Pia" in message.content


def test_a_message_does_nothing_once_its_channel_is_another_leagues(discord, worker, begin, host, league):
    night, _, message = begin(4)
    before = Evening(night).version
    DiscordChannel.objects.all().delete()
    connect(league)
    for label in set(live(message)) - {"Open the site"}:
        reply = discord.click(host, message, label)
        if label == "Finish":
            reply = discord.click(host, reply.message, "Finish the night")
        assert reply.text == GONE
    night.refresh_from_db()
    assert (night.is_open, Evening(night).version, night.league.results.count()) == (True, before, 0)
