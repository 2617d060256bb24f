from django.urls import reverse

from rosters.models import Player, Role
from rosters.players.services.ratings import rate_players
from squads.nights.evening import Evening
from squads.nights.overview import load_attendance
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet
from tests.conftest import browser_of

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Mo", "Ned", "Oz", "Pia"]


def name_of(number):
    return NAMES[number] if number < len(NAMES) else f"Player {number}"


def summoners(league, count, **details):
    """Players with a rank that an admin entered and no Riot account."""
    players = Player.objects.bulk_create(
        Player(
            league=league,
            name=name_of(number),
            **{"entered_rank": 800 + 170 * (number * 7 % 11), "main_role": Role.values[number % 5], **details},
        )
        for number in range(count)
    )
    league.touch()
    return players


def rated(organiser, ratings):
    league = organiser.league
    players = Player.objects.bulk_create(Player(league=league, name=name_of(each)) for each in range(len(ratings)))
    rate_players(organiser, dict(zip(players, ratings, strict=True)))
    return players


def in_club(club, member):
    return club.memberships.get(user=member.user)


def play(member, night, winner=0):
    """The next game's first lobby, after every lobby has had its result."""
    revisions = games.next_game(member, night).revisions
    for revision in revisions:
        record_on_sheet(member, revision, winner)
    return revisions[0]


def mark(member, night, player, **changes):
    nights.set_attendance(member, load_attendance(night, player.pk), **changes)


def playing(revision):
    return {seat.player for team in revision.teams for seat in team}


def bench(revision):
    return {seat.player for seat in revision.bench}


def teams(revision):
    return [[seat.player for seat in team] for team in revision.teams]


def tag(league, players, *tags):
    league.players.filter(pk__in=[player.pk for player in players]).update(tags=list(tags))
    league.touch()


def press(member, night, route, *args, seen=None, **fields):
    """A button of the night's page, as it stands now unless `seen` says otherwise. Gives the page that follows."""
    url = reverse(route, args=[night.league.slug, night.pk, *args])
    sent = {"seen": seen or Evening(night).version, **fields}
    return browser_of(member).post(url, sent, follow=True, HTTP_REFERER=f"http://testserver{night.get_absolute_url()}")


def page_of(member, night):
    return browser_of(member).get(night.get_absolute_url())
