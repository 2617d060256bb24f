from django.contrib.sessions.models import Session
from django.utils import timezone

from rosters.authentication import SessionStore
from tests.conftest import browser_of


def is_logged_in(browser):
    return browser.get("/leagues/").status_code == 200


def test_a_session_ends_when_it_expires(member):
    browser = browser_of(member)
    assert is_logged_in(browser)
    Session.objects.update(expire_date=timezone.now())
    assert not is_logged_in(browser)


def test_a_session_ends_when_its_user_is_switched_off(member):
    browser = browser_of(member)
    member.user.is_active = False
    member.user.save()
    assert not is_logged_in(browser)


def test_a_visitor_cannot_choose_their_session_key(db):
    session = SessionStore("a" * 32)
    session["anything"] = 1
    session.save()
    assert Session.objects.get().session_key != "a" * 32
