from datetime import timedelta

from django.test import Client

from rosters.models import ApiToken, Submission, User
from tests.conftest import PASSWORD, api_of, browser_of
from tests.rosters.conftest import race

INVITATIONS = "/api/v1/leagues/rift/invitations/"
KEY = {"Idempotency-Key": "k1"}


def test_a_double_tap_on_joining_ends_logged_in_whichever_reply_the_browser_keeps(league):
    link = league.invitations.create(player=league.players.create(name="Ann")).get_absolute_url()
    first, second = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    token = str(first.get(link).context["csrf_token"])
    second.cookies.load(first.cookies.output(header=""))
    form = {"username": "ann", "password": PASSWORD, "password_again": PASSWORD, "csrfmiddlewaretoken": token}
    for browser in (first, second, first):
        page = browser.post(link, form | {"once": "1"}, follow=True)
        assert (page.wsgi_request.path, page.wsgi_request.user.username) == ("/leagues/rift/", "ann")
    assert User.objects.count() == 1


def test_another_site_cannot_log_a_visitor_in_by_repeating_its_own_form(league):
    link = league.invitations.create().get_absolute_url()
    form = {"username": "eve", "password": PASSWORD, "password_again": PASSWORD, "once": "1"}
    Client().post(link, form)
    for origin in ("https://elsewhere.example", "null"):
        reply = Client(enforce_csrf_checks=True).post(link, form, headers={"Origin": origin})
        assert reply.status_code == 403
        assert "eve" not in reply.text


def test_reloading_a_new_token_shows_the_same_one_which_is_stored_nowhere(member):
    browser = browser_of(member)
    first, again = (browser.post("/account/tokens/new/", {"name": "Bot", "once": "1"}) for _ in range(2))
    assert ApiToken.objects.count() == 1
    assert first.context["secret"] in again.text
    assert first.context["secret"] not in str(Submission.objects.values().get())


def test_taps_that_arrive_together_make_one(transactional_db, admin):
    browsers, replies = [browser_of(admin) for _ in range(3)], []
    form = {"days": 1, "once": "1"}
    race(*(lambda each=each: replies.append(each.post("/leagues/rift/members/", form)) for each in browsers))
    assert [reply.status_code for reply in replies] == [302] * 3
    assert admin.league.invitations.count() == 1


def test_an_old_page_that_is_sent_again_says_that_nothing_more_was_done(admin, time_machine):
    browser, form = browser_of(admin), {"days": 1, "once": "1"}
    browser.post("/leagues/rift/members/", form, follow=True)
    time_machine.shift(timedelta(minutes=5))
    page = browser.post("/leagues/rift/members/", form, follow=True)
    assert [str(each) for each in page.context["messages"]] == ["You had already sent that, so it was not done again."]


def test_a_form_that_was_changed_is_a_new_one(admin):
    for days in (1, 30):
        browser_of(admin).post("/leagues/rift/members/", {"days": days, "once": "1"})
    assert admin.league.invitations.count() == 2


def test_a_key_holds_for_one_token_for_a_day(admin, time_machine):
    api, other = api_of(admin), api_of(admin)
    first = api.post(INVITATIONS, {}, headers=KEY).json()
    assert api.post(INVITATIONS, {}, headers=KEY).json() == first
    assert other.post(INVITATIONS, {}, headers=KEY).json() != first
    time_machine.shift(timedelta(days=1, seconds=1))
    assert api.post(INVITATIONS, {}, headers=KEY).json() != first
    assert Submission.objects.count() == 1


def test_a_key_is_not_spent_by_a_refusal_nor_shared_by_two_requests(admin):
    api = api_of(admin)
    statuses = [api.post(INVITATIONS, {"days": days}, headers=KEY).status_code for days in (-1, 1, 2)]
    assert statuses == [400, 201, 422]


def test_a_key_does_not_lower_the_limit_on_a_body(admin, settings):
    largest = "{}".ljust(settings.MAX_REQUEST_BYTES)
    assert api_of(admin).post(INVITATIONS, largest, content_type="application/json", headers=KEY).status_code == 201


def test_a_revoked_token_gets_no_repeat(admin):
    api = api_of(admin)
    api.post(INVITATIONS, {}, headers=KEY)
    ApiToken.objects.all().delete()
    assert api.post(INVITATIONS, {}, headers=KEY).status_code == 401


def test_a_random_draw_is_repeated_for_a_token_but_not_stored_for_a_visitor(member, client):
    body, api = {"text": "a\nb\nc\nd", "teams": 2}, api_of(member)
    client.post("/api/v1/draws/", body, "application/json", headers=KEY)
    assert not Submission.objects.exists()
    assert len({api.post("/api/v1/draws/", body, headers=KEY).json()["seed"] for _ in range(3)}) == 1
