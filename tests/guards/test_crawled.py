"""What a crawl finds: who gets in, that nothing planted comes out except as text, and what the forms carry.

A crawl is slow and each process makes its own, so every test that reads one belongs in this file.
"""

import csv
import io
import logging
import re

import pytest
from django.db.models import F

from rosters.models import Rating
from squads.models import Revision, Seat
from tests.conftest import forget_what_was_shown
from tests.guards.calls import ROUTES, call, caller_for, calls_in, has_worked, outcome, send, stores_nothing, undone
from tests.guards.crawl import (
    FORM_TARGETS,
    LINKS,
    Markup,
    address_of,
    files_in,
    is_html,
    posting_forms,
    route_of,
    shown,
    visit,
)
from tests.guards.table import IN, WHO, expected
from tests.guards.test_as_seen import VERSION_FIELD
from tests.guards.test_writes import HARMLESS_TWICE
from tests.guards.world import (
    BROWSERS,
    DISCORD_SECRET,
    HOSTILE,
    MEMBER,
    OWNER,
    RATINGS,
    RIOT_KEY,
    SITE_ADMIN,
    TEAMMATE,
    TOKENS,
    VISITOR,
    WEBHOOK_TOKEN,
    Caller,
)

SECRET = re.compile(f"{RIOT_KEY}|{WEBHOOK_TOKEN}|{DISCORD_SECRET}")
# Any rating, and any mean of some, with its decimals.
RATING = re.compile(r"\b7,?[3-8]\d\d\.\d")
LEAGUE_OF_LEGENDS = re.compile(
    r"\b(riot|league of legends|summon\w*|rift|(?<!season )champions?(?! of)"
    r"|jungle|lanes?|lobby|op\.gg|line-ups?|ranks?|oracle)\b",
    re.I,
)
CRAWLERS = {VISITOR, TEAMMATE, MEMBER, OWNER, SITE_ADMIN}
# A button that is sent with the form of another route.
IN_FORM_OF = {
    "remove-discord": "test-discord",
    "remove-discord-app": "test-discord-app",
    "disconnect-discord": "discord-channel",
}


@pytest.fixture(params=[VISITOR, TEAMMATE, OWNER, SITE_ADMIN], ids=lambda caller: str(caller.user))
def seen(request, scene):
    return visit(scene, request.param)


def pages_of(seen):
    return [(address_of(reply), Markup(reply.body)) for reply in seen.everything if is_html(reply)]


def test_each_caller_gets_what_the_table_says(scene):
    wrong = []
    for name, method in WHO:
        if scene.league.is_lol and "<slug:slug>" not in ROUTES[name]:
            continue  # It has nothing to do with a league, so once is enough.
        for caller in BROWSERS + (TOKENS if name.startswith("api:") else [Caller("owner", "write")]):
            crawled = visit(scene, caller).answers if caller in CRAWLERS else {}
            reply = crawled.get((name, method)) or call(scene, caller, name, method)
            wanted = expected(scene.league, caller, name, method)
            # A reset link moves its token into the session, to keep it out of the next page's address.
            may_write = wanted == IN and (method != "GET" or name == "reset-password")
            if outcome(reply) != wanted or (reply.writes and not may_write):
                wrong.append(f"{method} {name} as {caller}: {reply.status_code}, not {wanted}; {reply.writes[:1]}")
            elif wanted == IN and caller == caller_for(name, method) and not has_worked(reply, name, method):
                wrong.append(f"{method} {name} needs a good input: {reply.status_code} {reply.body[:200]}")
    assert not wrong, "\n".join(map(str, wrong))


def test_no_reply_holds_a_secret(seen):
    assert [address_of(each) for each in seen.everything if SECRET.search(str([each.headers, files_in(each)]))] == []


def test_a_secret_that_is_sent_is_neither_logged_nor_sent_back(site, db, caplog):
    caplog.set_level(logging.DEBUG)
    for name, method, caller in calls_in(site.lol):
        if name.endswith(("riot-key", "discord", "discord-app")):
            accepted = call(site.lol, caller, name, method, follow=True)
            mistyped = {"key": f"{RIOT_KEY} x", "url": f"https://example.org/{WEBHOOK_TOKEN}"}
            mistyped |= dict.fromkeys(["bot_token", "client_secret"], f"{DISCORD_SECRET} x")
            refused = send(site.lol, caller, method, address_of(accepted), {} if method == "GET" else mistyped)
            assert not SECRET.search(f"{accepted.body} {refused.body}")
    assert not SECRET.search(caplog.text)


def test_hidden_ratings_reach_admins_only(site, db):
    def showing(caller):
        return [address_of(each) for each in visit(site.rated, caller).everything if RATING.search(str(files_in(each)))]

    assert showing(OWNER)
    assert showing(TEAMMATE) == showing(VISITOR) == showing(SITE_ADMIN) == []


def test_a_member_sees_the_same_whatever_the_ratings_are(site, db):
    """This catches what is derived from them: odds, gaps, strengths, charts and the order of rows."""
    scene = site.rated

    def differing(caller):
        replies = [each for each in visit(scene, caller).everything if each.status_code == 200]
        reads = {address_of(each) for each in replies if each.wsgi_request.method == "GET"}
        reads = [each for each in reads if f"/{scene.league.slug}/" in each or each.startswith("/teams/")]
        before = {address: shown(send(scene, caller, "GET", address)) for address in reads}
        with undone():
            turn_ratings_round(scene.league)
            return {each for each in reads if shown(send(scene, caller, "GET", each)) != before[each]}

    # A repair offers balanced teams, which is the one thing that the ratings are for.
    assert {route_of(address).url_name for address in differing(TEAMMATE)} <= {"night-repair"}
    assert {route_of(address).url_name for address in differing(OWNER)} >= {
        "player-table",
        "draw",
        "standings",
        "results",
    }


@pytest.mark.parametrize(("first", "reader"), [(OWNER, TEAMMATE), (MEMBER, OWNER)], ids=lambda caller: caller.user)
def test_a_page_is_the_same_whoever_looked_before(scene, first, reader):
    """So no part that is kept for all readers has anything of one reader in it, such as their rights or their zone."""
    abroad = {"Cookie": f"{scene.headers[first]['Cookie']}; time_zone=Asia/Tokyo"}
    replies = [each for each in visit(scene, TEAMMATE).everything if is_html(each) and each.status_code == 200]
    pages = sorted({address_of(each) for each in replies if each.wsgi_request.method == "GET"})

    def read_afresh(*, is_second):
        scene.league.touch()
        forget_what_was_shown()
        for address in pages if is_second else ():
            send(scene, first, "GET", address, **abroad)
        return {address: shown(send(scene, reader, "GET", address)) for address in pages}

    with undone():
        alone, second = read_afresh(is_second=False), read_afresh(is_second=True)
    assert [address for address in pages if alone[address] != second[address]] == []


def turn_ratings_round(league):
    top = max(RATINGS) + 1
    Rating.objects.filter(player__league=league).update(value=(top - F("value")) / 3)
    Seat.objects.filter(player__league=league).update(score=(top - F("score")) / 3)
    league.results.update(published_odds=F("published_odds") / 3)
    for revision in Revision.objects.filter(sheet__league=league):
        outcome = revision.outcome
        outcome |= {"values": [1, 9], "gap": 8, "lower_bound": 2, "optimal": not outcome["optimal"]}
        revision.odds = revision.odds and revision.odds / 3
        revision.save()
    league.touch()


@pytest.mark.parametrize("caller", [TEAMMATE, OWNER], ids=lambda caller: caller.user)
def test_a_rated_league_shows_nothing_of_league_of_legends(site, db, caller):
    found = set()
    for reply in visit(site.rated, caller).everything:
        if f"/{site.rated.league.slug}/" in address_of(reply):
            words = Markup(reply.body).words if is_html(reply) else str(files_in(reply, ".csv")).replace("_", " ")
            found |= {(address_of(reply), word) for word in LEAGUE_OF_LEGENDS.findall(words)}
    assert not found, "\n".join(map(str, sorted(found)))


def test_names_stay_text_in_pages(seen):
    pages = pages_of(seen)
    assert any(HOSTILE in page.words for _, page in pages)
    for address, page in pages:
        assert not [tag for tag, attributes in page.tags if tag == "xss" or "a" in attributes], address
        assert not re.search("&lt;xss|&amp;81", page.words), f"{address} escapes twice, or ran it as a template"


def test_names_stay_text_in_spreadsheets_and_headers(scene):
    replies = visit(scene, OWNER).everything
    downloads = [reply for reply in replies if "Content-Disposition" in reply and "attachment" in str(reply.headers)]
    assert len(downloads) > 8
    for reply in downloads:
        assert re.fullmatch(r'attachment; filename="[\w-]+\.(csv|zip)"', reply["Content-Disposition"])
        cells = [cell for text in files_in(reply, ".csv") for row in csv.reader(io.StringIO(text)) for cell in row]
        assert any("<xss" in cell for cell in cells), address_of(reply)
        assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))], address_of(reply)
    assert not [address_of(reply) for reply in replies if "<xss" in str(reply.headers)]


def test_pages_have_the_strict_policy_and_keep_to_it(seen):
    for reply in filter(is_html, seen.everything):
        policy = reply["Content-Security-Policy"]
        assert {"default-src 'none'", "script-src 'self'", "style-src 'self'"} <= set(policy.split("; "))
        assert "frame-ancestors 'none'" in policy
    for address, page in pages_of(seen):
        for tag, attributes in page.tags:
            is_inline = tag == "style" or (tag == "script" and "src" not in attributes)
            assert not is_inline, address
            assert not [name for name in attributes if re.match("style$|on[a-z]+$|hx-on", name)], address


def test_every_link_leads_somewhere_that_the_reader_may_go(seen):
    assert {address: each.status_code for address, each in seen.linked.items() if each.status_code >= 400} == {}
    for address, page in pages_of(seen):
        # The offline page is shown at any address, and its one link leads to that address again.
        assert all(page.values(LINKS | FORM_TARGETS)) or address == "/offline/", address
        for target in page.values(FORM_TARGETS):
            assert not target.startswith("/") or route_of(target), (address, target)
        for target in page.values({"hx-post", "formaction"}):
            assert (route_of(target).view_name, "POST") in WHO, (address, target)


def test_every_form_that_stores_something_can_be_told_from_its_repeat(scene):
    forms = [(name, form) for name, form in posting_forms(scene) if not stores_nothing(name, "POST")]
    assert len({name for name, _ in forms}) > 40
    assert {name for name, form in forms if "once" not in dict(form.hidden)} == HARMLESS_TWICE


def test_the_pages_send_the_version_that_they_show(site, db):
    forms = [(name, form) for scene in (site.rated, site.lol) for name, form in posting_forms(scene)]
    carried = {
        name: {field in dict(form.hidden) for shown, form in forms if shown == IN_FORM_OF.get(name, name)}
        for name, field in VERSION_FIELD.items()
    }
    assert {name: each for name, each in carried.items() if each != {True}} == {
        "import-results": {False},  # It is on the button under the preview.
        "plan-link": {True, False},  # Choosing one's name changes nothing.
        "draw-move": {True, False},  # A draw that is closed has no buttons.
    }
