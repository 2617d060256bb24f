"""Manage › Players."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rosters.files import Person
from rosters.groups.services.rules import add_rule
from rosters.models import Rating
from rosters.players.services.players import add_guest, add_player, update_player
from rosters.players.services.ratings import mean_ratings, rate_players
from tests.conftest import api_of, browser_of
from tests.people import import_people
from tests.queries import count_queries

SHEET, SAVE = "/leagues/club/players/", "/leagues/club/ratings/"


@pytest.fixture
def browser(organiser):
    return browser_of(organiser)


@pytest.fixture
def roster(organiser):
    return import_people(organiser, [Person("Ann", 7), Person("Bo", 5, ("keeper",)), Person("Cy")], "Tuesday").roster


def as_opened(form):
    return {field.html_name: field.value() or "" for field in form}


def typed(club, **texts):
    return {f"rating-{club.players.get(name=name).pk}": text for name, text in texts.items()}


def test_a_club_with_one_roster_sees_no_rosters(club, organiser, browser, roster):
    add_rule(club, "spread", [], roster, tag="senior")
    add_guest(club, "Gil")
    page = browser.get(SHEET).text
    assert ("Tuesday" in page, "senior" in page) == (False, True)
    browser.post(f"{SHEET}import/", {"text": "Di"})
    assert roster.players.filter(name="Di").exists()

    assert browser.post(f"{SHEET}import/", {"roster": "Friday"}).url == club.rosters.first().get_absolute_url()
    page = browser.get(SHEET).text
    assert ("Tuesday" in page, "senior" in page, "its own rules" in page) == (True, False, True)


def test_old_addresses_lead_to_the_sheet(browser, roster):
    own = f"?roster={roster.pk}"
    moved = {"rosters/": "", f"rosters/{roster.pk}/": own, f"rules/{own}": f"{own}#rules"}
    for old, new in (moved | {"ratings/?only=stale": "?only=stale"}).items():
        assert browser.get(f"/leagues/club/{old}").url == SHEET + new


def test_a_roster_is_changed_exported_and_deleted(club, browser, roster):
    path, cy = f"/leagues/club/rosters/{roster.pk}/", club.players.get(name="Cy")
    browser.post(f"{SAVE}?roster={roster.pk}", typed(club, Ann="8", Cy="") | {"leaving": cy.pk})
    browser.post(f"{path}players/", {"players": add_player(club, "Di").pk})
    browser.post(f"{path}rename/", {"name": 'Año "2"'})
    export = browser.get(f"{path}export/")
    assert export.text == "\ufeffName,Rating,Tags,evensides_mean\r\nAnn,8,,8\r\nBo,5,keeper,5\r\nDi,,,\r\n"
    assert "a%C3%B1o-2.csv" in export["Content-Disposition"]
    browser.post(f"{path}delete/")
    assert (club.rosters.count(), club.players.count()) == (0, 4)


@pytest.mark.parametrize("pk", [999, 10**30, "Ann"])
def test_an_unknown_player_is_refused(browser, roster, pk):
    page = browser.post(f"/leagues/club/rosters/{roster.pk}/players/", {"players": pk}, follow=True)
    assert "no longer here" in page.text


def test_only_altered_ratings_are_recorded_and_the_mean_is_used(club, browser, roster):
    ann, bo, cy = roster.players.all()
    rate_players(club.memberships.get(level="owner"), {cy: 4.5})
    assert "to 2 players" in browser.post(SAVE, typed(club, Ann="7", Bo="", Cy="7,5"), follow=True).text
    assert mean_ratings(club) == {ann.pk: 7, cy.pk: 6}
    assert club.players.get(pk=bo.pk).tags == ["keeper"]


@pytest.mark.parametrize("text", ["seven", "-1", "nan", "1e999", "1" * 41])
def test_a_bad_rating_saves_nothing_and_keeps_the_rest_typed(club, browser, roster, text):
    page = browser.post(SAVE, typed(club, Ann="9.25", Bo=text)).text
    assert 'value="9.25"' in page
    assert page.count("aria-invalid") == 1
    assert Rating.objects.count() == 2


def test_a_sheet_that_is_saved_later_undoes_nothing(club, organiser, browser, roster):
    ann, bo, cy = roster.players.all()
    opened = as_opened(browser.get(SHEET).context["sheet"])
    rate_players(organiser, {ann: 9})
    update_player(bo, tags=["senior"])
    browser.post(SAVE, opened | typed(club, Cy="3") | {f"tags-{cy.pk}": "#New"})
    assert mean_ratings(club) == {ann.pk: 9, bo.pk: 5, cy.pk: 3}
    assert [player.tags for player in club.players.all()] == [[], ["senior"], ["new"]]
    assert "changed this to “senior”" in browser.post(SAVE, opened | {f"tags-{bo.pk}": "tall"}).text


def test_a_players_page_that_is_saved_later_undoes_nothing(club, browser, roster):
    bo = club.players.get(name="Bo")
    path = f"{SHEET}{bo.pk}/edit/"
    opened = as_opened(browser.get(path).context["form"])
    update_player(bo, tags=["senior"], is_guest=True)
    browser.post(path, opened | {"name": "Bob"})
    assert club.players.values_list("name", "tags", "is_guest").get(pk=bo.pk) == ("Bob", ["senior"], True)


def test_a_rosters_name_that_is_saved_later_undoes_nothing(club, browser, roster):
    path = f"/leagues/club/rosters/{roster.pk}/rename/?roster={roster.pk}"
    opened = as_opened(browser.get(roster.get_absolute_url()).context["name_form"])
    browser.post(path, {"name": "Monday"})
    browser.post(path, opened)
    assert "changed this to “Monday”" in browser.post(path, opened | {"name": "Friday"}).text
    assert club.rosters.get().name == "Monday"


@pytest.mark.parametrize(("pressed", "query"), [({"only": "unrated"}, "only=unrated"), ({"page": 3}, "page=3")])
def test_the_filter_and_the_pager_save_what_was_typed(club, browser, roster, pressed, query):
    assert browser.post(f"{SAVE}?page=2", typed(club, Cy="4") | pressed).url == f"{SHEET}?{query}"
    assert mean_ratings(club)[club.players.get(name="Cy").pk] == 4


def test_a_stale_rating_is_pointed_out_until_it_is_confirmed(club, browser, roster):
    ann = club.players.get(name="Ann")
    ann.ratings.update(created_at=timezone.now() - timedelta(days=200))
    assert browser.get(f"{SHEET}?only=stale").context["sheet"].players == [ann]
    browser.post(SAVE, typed(club, Ann="7") | {f"confirm-{ann.pk}": "on"})
    assert browser.get(SHEET).context["stale"] == 0
    assert len(browser.get(f"{SHEET}{ann.pk}/ratings/").context["page"]) == 2


def test_a_former_admins_ratings_are_named_and_can_be_retired(club, organiser, roster):
    owner, ann = club.memberships.get(level="owner"), club.players.get(name="Ann")
    browser, api, retire = browser_of(owner), api_of(owner), f"/api/v1{SAVE}retire/"
    rate_players(owner, {ann: 9})
    ann.ratings.create(value=1)
    assert api.post(retire, {"rater": "ada"}).status_code == 400
    organiser.delete()
    assert "2 ratings by ada, who is not an admin here" in browser.get(SHEET).text
    assert {"rater": "ada", "ratings": 2, "is_former": True} in api.get(f"/api/v1{SAVE}raters/").json()["results"]
    browser.post(f"{SAVE}retire/", {"rater": "ada"})
    assert mean_ratings(club) == {ann.pk: 5}
    assert api.post(retire, {"rater": None}).json() == {"retired": 1}
    assert (mean_ratings(club), ann.ratings.count()) == ({ann.pk: 9}, 3)


def test_a_rule_takes_only_the_fields_of_its_kind(club, browser, roster):
    sent = {"players": club.players.get(name="Ann").pk, "team": 2, "tag": "keeper"}
    for kind in ("pin", "spread"):
        browser.post(f"/leagues/club/rules/?roster={roster.pk}", sent | {"kind": kind})
    assert list(roster.rules.values_list("kind", "team", "tag")) == [("pin", 1, ""), ("spread", None, "keeper")]
    page = browser.post("/leagues/club/rules/", sent | {"kind": "apart"}).text
    assert "Choose two or more" in page
    assert f'value="{sent["players"]}" checked' in page


def test_what_was_meant_for_a_deleted_roster_does_not_go_to_the_league(club, browser):
    browser.post("/leagues/club/rules/?roster=999", {"kind": "spread", "tag": "keeper"})
    assert "has been deleted" in browser.post(f"{SHEET}import/?roster=999", {"text": "Ann"}).text
    assert (club.rules.count(), club.players.count()) == (0, 0)


def test_queries_do_not_grow_with_rows(club, organiser, browser, roster):
    add_rule(club, "apart", roster.players.all())
    before = count_queries(browser, roster.get_absolute_url())
    import_people(organiser, [Person(f"P{number}", number) for number in range(9)], "Tuesday")
    add_rule(club, "together", import_people(organiser, [Person("Y"), Person("Z")], "Friday").roster.players.all())
    assert count_queries(browser, roster.get_absolute_url()) == before
