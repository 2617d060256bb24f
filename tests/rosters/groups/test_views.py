from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from rosters.files import Person
from rosters.groups.services.rosters import import_people
from rosters.groups.services.rules import add_rule
from rosters.models import Rating
from rosters.players.services.players import add_player
from rosters.players.services.ratings import mean_ratings, rate_players
from tests.conftest import browser_of
from tests.queries import count_queries


@pytest.fixture
def organiser(club):
    return club.memberships.get(level="admin")


@pytest.fixture
def browser(organiser):
    return browser_of(organiser)


@pytest.fixture
def roster(organiser):
    return import_people(organiser, [Person("Ann", 7), Person("Bo", 5, ("keeper",)), Person("Cy")], "Tuesday").roster


def test_a_faulty_list_stays_in_the_box_with_its_lines_named(club, browser):
    page = browser.post("/leagues/club/rosters/", {"name": "A", "text": "Ann, 7\nBo, 1,500\nAnn, 3"}).text
    assert "Line 2:" in page
    assert "Line 3:" in page
    assert "Ann, 7\nBo, 1,500\nAnn, 3</textarea>" in page
    assert not club.players.exists()


def test_repeated_names_can_be_kept(club, browser):
    sent = {"name": "A", "text": "Emma\nEmma", "number_repeats": "on"}
    assert "kept as “Emma (2)”" in browser.post("/leagues/club/rosters/", sent, follow=True).text
    assert [player.name for player in club.rosters.get().players.all()] == ["Emma", "Emma (2)"]


def test_an_upload_is_previewed_in_the_chosen_encoding_and_not_saved(club, browser):
    upload = SimpleUploadedFile("class.csv", "Юлия;7,5".encode("windows-1251"))
    page = browser.post("/leagues/club/rosters/preview/", {"file": upload, "encoding": "windows-1251"}).text
    assert "Юлия" in page
    assert "7.5" in page
    assert not club.players.exists()


def test_a_roster_is_changed_exported_and_deleted(club, browser, roster):
    path = roster.get_absolute_url()
    browser.post(f"{path}players/", {"leaving-players": club.players.get(name="Cy").pk})
    browser.post(f"{path}players/", {"players": add_player(club, "Di").pk})
    browser.post(f"{path}rename/", {"name": 'Año "2"'})
    export = browser.get(f"{path}export/")
    assert export.text == "\ufeffName,Rating,Tags\r\nAnn,7,\r\nBo,5,keeper\r\nDi,,\r\n"
    assert "a%C3%B1o-2.csv" in export["Content-Disposition"]
    browser.post(f"{path}delete/")
    assert (club.rosters.count(), club.players.count()) == (0, 4)


@pytest.mark.parametrize("pk", [999, 10**30, "Ann"])
def test_an_unknown_player_is_refused(browser, roster, pk):
    assert "no longer here" in browser.post(f"{roster.get_absolute_url()}players/", {"players": pk}, follow=True).text


def ratings_form(club, **texts):
    ids = dict(club.players.values_list("name", "pk"))
    return {"players": [ids[name] for name in texts]} | {f"rating-{ids[name]}": text for name, text in texts.items()}


def test_only_altered_ratings_are_recorded_and_the_mean_is_used(club, browser, roster):
    ann, _, cy = roster.players.all()
    rate_players(club.memberships.get(level="owner"), {cy: 4.5})
    reply = browser.post("/leagues/club/ratings/", ratings_form(club, Ann="7", Bo="", Cy="7,5"), follow=True)
    assert "Saved 2 ratings" in reply.text
    assert mean_ratings(club) == {ann.pk: 7, cy.pk: 6}


@pytest.mark.parametrize("text", ["seven", "-1", "nan", "1e999"])
def test_a_bad_rating_saves_nothing_and_keeps_the_rest_typed(club, browser, roster, text):
    page = browser.post("/leagues/club/ratings/", ratings_form(club, Ann="9.25", Bo=text)).text
    assert 'value="9.25"' in page
    assert page.count("aria-invalid") == 1
    assert Rating.objects.count() == 2


def test_a_stale_rating_is_pointed_out_until_it_is_confirmed(club, browser, roster):
    ann = club.players.get(name="Ann")
    ann.ratings.update(created_at=timezone.now() - timedelta(days=200))
    assert [row.player for row in browser.get("/leagues/club/ratings/?only=stale").context["sheet"].rows] == [ann]
    browser.post("/leagues/club/ratings/", ratings_form(club, Ann="7") | {f"confirm-{ann.pk}": "on"})
    assert browser.get("/leagues/club/ratings/").context["stale"] == 0
    assert len(browser.get(f"/leagues/club/players/{ann.pk}/ratings/").context["page"]) == 2


def test_a_rule_takes_only_the_fields_of_its_kind(club, browser, roster):
    sent = {"players": club.players.get(name="Ann").pk, "team": 2, "tag": "keeper"}
    for kind in ("pin", "spread"):
        browser.post(f"/leagues/club/rules/?roster={roster.pk}", sent | {"kind": kind})
    assert list(roster.rules.values_list("kind", "team", "tag")) == [("pin", 1, ""), ("spread", None, "keeper")]
    page = browser.post("/leagues/club/rules/", sent | {"kind": "apart"}).text
    assert "Choose two or more" in page
    assert f'value="{sent["players"]}" checked' in page


def test_the_league_wide_rules_say_that_rosters_have_more(club, browser, roster):
    add_rule(club, "spread", [], tag="keeper")
    add_rule(club, "spread", [], roster, tag="senior")
    league_wide, own = (browser.get(f"/leagues/club/rules/?roster={pk}").text for pk in ("", roster.pk))
    assert ("senior" in league_wide, "its own rules" in league_wide) == (False, True)
    assert ("senior" in own, "its own rules" in own) == (True, False)


@pytest.mark.parametrize("path", ["rosters/", "rosters/{pk}/", "ratings/", "rules/?roster={pk}"])
def test_queries_do_not_grow_with_rows(club, organiser, browser, roster, path):
    path = f"/leagues/club/{path.format(pk=roster.pk)}"
    add_rule(club, "apart", roster.players.all())
    before = count_queries(browser, path)
    import_people(organiser, [Person(f"P{number}", number) for number in range(9)], "Tuesday")
    add_rule(club, "together", import_people(organiser, [Person("Y"), Person("Z")], "Friday").roster.players.all())
    assert count_queries(browser, path) == before


def test_a_rosters_page_is_under_the_rosters_tab(club, organiser, browser):
    import_people(organiser, [Person("Ann")], "Thursday")
    page = browser.get(f"/leagues/{club.slug}/rosters/{club.rosters.get().pk}/")
    assert f'<a aria-current="page" href="/leagues/{club.slug}/rosters/">' in page.text
