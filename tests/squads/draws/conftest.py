import pytest
from django.urls import reverse

from rosters.files import Person
from tests.people import import_people

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
ONE_TO_TEN = "\n".join(f"{name}, {rating}" for rating, name in enumerate(NAMES, 1))


@pytest.fixture
def organiser(club, admin):
    return club.memberships.get(user=admin.user)


@pytest.fixture
def pupil(club, member):
    """A member from whom the club hides its ratings."""
    return club.memberships.get(user=member.user)


@pytest.fixture
def roster(organiser):
    """Ann is rated 1371, Bo 1471 and so on: numbers that a page would not hold by chance."""
    people = [Person(name, 1371 + 100 * place) for place, name in enumerate(NAMES)]
    return import_people(organiser, people, "Tuesday").roster


@pytest.fixture
def players(roster):
    return list(roster.players.all())


def partition(summary):
    return frozenset(frozenset(player["name"] for player in team["players"]) for team in summary["teams"])


def options_form(**fields):
    defaults = {"mode": "balanced", "captains": "none", "names": "numbers", "measure": "average"}
    return defaults | {"by": "teams", "count": 2, "seed": 1} | fields


def quick_form(**fields):
    return options_form(text=ONE_TO_TEN) | fields


def draw_on_page(client, **fields):
    return client.post(reverse("quick-draw"), quick_form(**fields))
