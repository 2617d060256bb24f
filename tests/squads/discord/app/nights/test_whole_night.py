from copy import deepcopy

from squads.discord.leases import LEASE
from squads.models import Night, NightMessage
from tests.squads.discord.app.nights.conftest import line, live
from tests.squads.discord.stand_in import Person
from tests.squads.nights.helpers import NAMES


def test_a_night_of_thirteen_from_the_first_in_to_the_recap(discord, worker, host, league):
    """The stand-in checks each request and answer against Discord's schema, and nobody opens the site."""
    planned = discord.command(host, "night", "plan", day="tonight", time="8pm", places=13, weekly=True)
    assert "Tuesday 3 March, 20\\:00 UTC" in planned.text
    worker.wait()
    [message] = discord.messages()

    people = {name: Person(name.lower()) for name in NAMES[:14]}
    replies = [discord.submit(discord.click(person, message, "In"), name) for name, person in people.items()]
    assert "number 1 on the waiting list" in replies[-1].text
    discord.click(people["Ned"], replies[-1].message, "Ping me")
    worker.wait()
    assert (line(message, "13 of 13 in"), line(message, "Waiting"), message.edits) == (NAMES[:13], ["Ned"], 1)

    discord.click(people.pop("Mo"), message, "Out")
    worker.restart()
    worker.wait()
    assert line(message, "Waiting") == ["Ned"]
    worker.wait(seconds=30)
    assert (line(message, "13 of 13 in"), line(message, "Out")) == (list(people), ["Mo"])
    assert "you are in" in discord.messages()[-1].content

    worker.wait(hours=8)
    discord.click(host, message, "Start")
    sat_out, played_by_ned = [], 0
    for number, winner in enumerate(["Blue won", "Red won", "Blue won"], 1):
        worker.wait()
        assert message.content.startswith(f"**Game {number}**")
        assert sorted(line(message, "Blue") + line(message, "Red") + line(message, "Sitting out")) == sorted(people)
        sat_out += line(message, "Sitting out")
        played_by_ned += "Ned" not in line(message, "Sitting out")
        before = deepcopy(message)
        if number == 2:
            with discord.outage():
                discord.click(people["Bo"], message, winner)
                for _ in range(3):
                    worker.wait(minutes=1)
                NightMessage.objects.update(resumes_at=NightMessage.objects.get().resumes_at + LEASE)  # killed mid-try
                worker.restart()
            assert message == before
            worker.wait(minutes=2)
        else:
            discord.click(people["Ann"], message, winner)
            discord.click(people["Bo"], message, winner)
            worker.wait()
        assert f"🏆 {winner}" in message.content
        if number < 3:
            assert "Next game" in live(message)
            discord.click(people["Cy"], message, "Next game")
            assert "moved on" in discord.click(people["Di"], message, "Next game").text
    assert len(set(sat_out)) == 9

    discord.click(host, discord.click(host, message, "Finish").message, "Finish the night")
    worker.wait()
    assert message.content.startswith("**That was the night**")
    assert line(message, "3 games") == ["Blue won", "Red won", "Blue won"]
    assert all(name in message.content for name in people)
    assert live(message) == ["Open the site"]
    assert list(league.results.order_by("pk").values_list("winner", flat=True)) == [0, 1, 0]
    assert list(league.nights.values_list("state", flat=True)) == [Night.State.PLANNED, Night.State.FINISHED]

    first, *pings, next_week = discord.messages()
    assert first is message
    assert [each.pinged for each in pings] == [[people["Ned"].id]] * (1 + played_by_ned)
    assert next_week.content.startswith("**Who is in?**")
