import pytest

from rosters.models import Submission
from rosters.players.services.players import add_player
from rosters.players.services.ratings import rate_players
from squads.discord.app.table import COMMANDS
from tests.conftest import api_of
from tests.shared_data import shared_file
from tests.squads.discord import rules
from tests.squads.discord.app.conftest import connect, linked
from tests.squads.discord.stand_in import APP_ID, Person

PIA = Person("pia")


def teams_in(answer):
    return {frozenset(line.partition(": ")[2].split(", ")) for line in answer.text.splitlines()}


def test_teams_splits_a_list_in_any_server_and_posts_no_rating(discord):
    answer = discord.command(PIA, "teams", names="Ann 91, Bo 75, Cy 66, Di 50")
    assert (answer.is_deferred, answer.is_private, Submission.objects.count()) == (False, True, 0)
    posted, again = (discord.click(PIA, answer.message, "Post without the ratings") for _ in range(2))
    assert teams_in(posted) == {frozenset(["Ann", "Di"]), frozenset(["Bo", "Cy"])}
    assert "posted already" in again.text
    assert discord.messages() == [posted.message]


def test_teams_takes_a_number_or_a_size_and_people_picked_with_an_at_sign(discord):
    six = " ".join(f"<@{number}>" for number in range(101, 107))
    assert sorted(map(len, teams_in(discord.command(PIA, "teams", names=six, size=2)))) == [2, 2, 2]
    answer = discord.command(PIA, "teams", names=six, teams=3)
    assert set().union(*teams_in(answer)) == set(six.split())
    assert not answer.message.pinged
    assert not answer.is_private


def test_names_stay_text(discord):
    text = discord.command(PIA, "teams", names="@everyone, a_b_c, <@&12>, Di").text
    assert r"a\_b\_c" in text
    assert "@everyone" not in text
    assert "<@&" not in text


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"names": "Ann Bo Cy Di"}, "Put commas"),
        ({"names": " "}, "List some names"),
        ({"names": "Ann, Bo, Cy", "teams": 5}, "5 teams"),
        ({"names": ", ".join(f"a_b_c_{number}x" for number in range(160))}, "would not fit"),
    ],
)
def test_a_list_that_cannot_be_split_is_refused_privately(discord, options, reason):
    answer = discord.command(PIA, "teams", **options)
    assert answer.is_private
    assert reason in answer.text


def test_standings_and_stats_give_wins_and_losses_and_no_rating(discord, club, owner):
    organiser = club.memberships.get(user=owner.user)
    ann, bo = add_player(club, "Ann", user=owner.user), add_player(club, "B*o")
    rate_players(organiser, {ann: 77, bo: 33})
    connect(club)
    olive = linked(organiser)
    assert discord.command(olive, "standings").is_private
    for day, winner in enumerate([0, 0, 1], 1):
        game = {"teams": [[ann.pk], [bo.pk]], "winner": winner, "played_at": f"2025-05-0{day}T20:00Z"}
        assert api_of(owner).post("/api/v1/leagues/club/results/", game).status_code == 201
    table, stats = discord.command(olive, "standings"), discord.command(olive, "stats")
    assert (table.is_private, stats.is_private) == (False, True)
    assert table.text == "**Five-a-side**, wins and losses\n1\\. Ann: 2–1\n2\\. B\\*o: 1–2"
    assert stats.text == "**Ann**\nAll time: 2–1, place 1 of 2\nLatest games, oldest first: win, win, loss"
    assert discord.command(PIA, "standings").modal
    assert "No league" in discord.command(olive, "standings", channel="4").text


def test_our_commands_meet_discords_specification_and_a_wrong_answer_does_not():
    shared_file(rules.SPECIFICATION)
    commands = [each.definition() for each in COMMANDS]
    assert rules.specification_faults("PUT", f"/applications/{APP_ID}/commands", commands) == []
    assert rules.specification_faults("PUT", f"/applications/{APP_ID}/commands", [{"name": "x" * 33}])
    assert rules.specification_faults("POST", rules.CALLBACK, {"type": 9, "data": {"title": "No id"}})
