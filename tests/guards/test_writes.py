"""The promises that every write keeps, on every route: once, as typed and under the lock."""

from contextlib import contextmanager

import pytest
from django.db import connection

from rosters.leagues.services.members import remove_member
from rosters.models import League, Player
from squads.lifecycle.services import delete_league
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from tests.conftest import PASSWORD, forget_what_was_shown
from tests.guards.calls import CLIENT, ROUTES, WRITES, calls_once, path_of, send, send_for_good, stores_nothing, undone
from tests.guards.crawl import Markup, shown
from tests.guards.inputs import inputs
from tests.guards.table import LOG_IN, expected
from tests.guards.world import OWNER, VISITOR

HARMLESS_TWICE = {"login", "logout"}


def writes_of(site):
    return [call for call in calls_once(site) if call[2] != "GET"]


def test_no_write_leaves_an_outdated_part_on_a_page(site, db):
    """A write that touches the league retires all that is kept, so only the others can."""

    def read(scene):
        names = ["league", "new-night", "night", "results", "standings", "lineup" if scene.league.is_lol else "draw"]
        return {name: shown(send(scene, OWNER, "GET", path_of(scene, name))) for name in names}

    def has_touched(statements):
        return any(each.startswith('UPDATE "rosters_league" SET "version"') for each in statements)

    outdated = []
    for scene, name, method, caller in calls_once(site, rather_lol=True):
        if "<slug:slug>" not in ROUTES[name] or stores_nothing(name, method):
            continue
        sending = scene, caller, method, path_of(scene, name), inputs(scene, name, method)
        if has_touched(send(*sending).writes):
            continue
        read(scene)
        with undone():
            send_for_good(*sending)
            as_kept = read(scene)
            League.objects.filter(pk=scene.league.pk).update(version="new")
            forget_what_was_shown()
            outdated += [(name, page) for page, text in read(scene).items() if text != as_kept[page]]
    assert outdated == []


def test_what_is_sent_twice_is_done_once_with_the_same_reply(site, db):
    for scene, name, method, caller in writes_of(site):
        if method != "POST" or name in HARMLESS_TWICE or stores_nothing(name, method):
            continue
        mark = {} if name.startswith("api:") else {"once": "1"}
        sending = scene, caller, method, path_of(scene, name)
        with undone():
            first = send_for_good(*sending, inputs(scene, name, method) | mark, **{"Idempotency-Key": "1"})
            second = send(*sending, inputs(scene, name, method) | mark, **{"Idempotency-Key": "1"})
        assert first.status_code < 400, name
        assert [sql for sql in second.writes if "rosters_submission" not in sql] == [], name
        assert (second.status_code, second.get("Location"), second.body) == (
            first.status_code,
            first.get("Location"),
            first.body,
        ), name


def test_a_form_that_is_sent_after_the_login_has_ended_is_kept_through_the_next(site, db):
    for scene, name, method, caller in writes_of(site):
        # The quick draw keeps its own typing, in the tab.
        if name.startswith(("api:", "quick-")) or expected(scene.league, VISITOR, name, method) != LOG_IN:
            continue
        path, typed = path_of(scene, name), inputs(scene, name, method)
        with undone():
            *_, login = Markup(send_for_good(scene, VISITOR, method, path, typed).body).forms
            credentials = dict(login.hidden) | {"username": caller.user, "password": PASSWORD}
            *_, again = Markup(CLIENT.post(login.attributes["action"], credentials).content).forms
        assert again.attributes["action"] == path
        for field, value in typed.items():
            if field != "file" and "password" not in field:
                sent = [str(each) for each in (value if isinstance(value, list) else [value])]
                assert [text for each, text in again.hidden if each == field] == sent, (name, field)


def written_by(rival, scene):
    """Its statements are the same in every race, and far quicker to repeat than to work out."""
    statements = []

    def note(execute, sql, params, *args):
        if sql.startswith(WRITES):
            statements.append((sql, params))
        return execute(sql, params, *args)

    with undone(), connection.execute_wrapper(note):
        rival(scene)
    assert statements
    return statements


@contextmanager
def overtaken_by(statements):
    """The rival's write lands at the last moment: as the request begins its first transaction."""
    waiting = list(statements)

    def overtake(execute, sql, *args):
        while waiting and sql.startswith("SAVEPOINT"):
            with connection.cursor() as cursor:
                cursor.execute(*waiting.pop(0))
        return execute(sql, *args)

    with connection.execute_wrapper(overtake):
        yield waiting


def member_of(scene, username):
    return scene.league.memberships.select_related("league").get(user__username=username)


def player_of(scene, field):
    return Player.objects.get(pk=getattr(scene.ids, field))


RIVALS = {
    "erasing": lambda scene: [erase_player(player_of(scene, field)) for field in ("player", "free_player")],
    "merging": lambda scene: merge_players(player_of(scene, "player"), player_of(scene, "spare_player")),
    "removing": lambda scene: remove_member(member_of(scene, "owner"), member_of(scene, "member")),
    "deleting": lambda scene: delete_league(member_of(scene, "owner"), scene.league.name),
}


@pytest.mark.parametrize("rival", RIVALS)
def test_a_write_that_loses_a_race_is_refused_or_done_but_never_fails(site, db, rival):
    statements = {scene: written_by(RIVALS[rival], scene) for scene in (site.lol, site.rated)}
    for scene, name, method, caller in writes_of(site):
        if "<slug:slug>" not in ROUTES[name] or stores_nothing(name, method):
            continue
        path, data = path_of(scene, name), inputs(scene, name, method)
        with undone():
            with overtaken_by(statements[scene]) as waiting:
                reply = send_for_good(scene, caller, method, path, data)
            assert not waiting, f"{name} took no lock"
            assert reply.status_code < 500, (name, method)
            connection.check_constraints()
            erased = Player.with_erased.filter(is_erased=True)
            assert not erased.exclude(name=Player.ERASED_NAME, user=None).exists(), (name, method)
