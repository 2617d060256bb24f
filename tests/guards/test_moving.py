"""A league with one of everything moves house, and looks the same. No altered export makes a page fail."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from riot_sync.models import Account
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import RiotId
from rosters.models import League
from rosters.players.services.players import update_player
from squads.lifecycle.moving.storing import _reserve_ids
from squads.lifecycle.moving.tables import TABLES
from squads.lineups.oracle.findings import citations_of
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Revision, Tally, Vote
from squads.profiles.services.erasing import erase_player
from squads.results.services.recording import record_game, record_on_sheet
from squads.scoreboards.demo import invent_scoreboard
from tests.conftest import browser_of
from tests.guards.calls import PARAMETER, ROUTES, undone
from tests.guards.table import WHO
from tests.guards.world import WEBHOOK_TOKEN
from tests.squads.lifecycle.archives import exported, files_of, imported, tables_in, unzipped, zipped

FAR = 10**7
RECORDS = ("rosters", "rules", "seasons", "sheets", "results", "nights", "scoreboards")
# These are about logins, Discord, the old site's news or Riot's data. A repair offers teams that are yet to be made.
STAYS = re.compile(
    r"/(members|claims?|invitations|discord|events|syncs?|profile|export|calendar|standings/link|repair)\b"
)
OF_LOGINS_AND_LINKS = {"user", "username", "host", "by", "created_by", "added_by", "member_id", "slug", "version"}
OF_LOGINS_AND_LINKS |= {"stamp", "token", "rater", "is_former"}
TOKEN = re.compile(r"/(teams|groups|in|calendars)/[\w-]{16,}")
JUNK = [None, -1, 0, 1, 2, 9, 10, 29_999, 2**63, 1e308, 0.5, "", "x", "{9}", True, [], [99], [[]], {}]
JUNK += ["0002-01-01T00:00:00Z", "9998-12-31T00:00:00Z"]


@pytest.fixture
def full(scene):
    """The scene's league, with the kinds of record that the other guards do not need."""
    League.objects.filter(pk=scene.league.pk).update(name="On one line")
    league = League.objects.get(pk=scene.league.pk)
    admin = league.memberships.get(level="admin")
    ten = list(league.players.all()[:10])
    for _ in range(6):
        result = record_game(admin, [ten[:5], ten[5:]], 0)
    Vote.objects.get_or_create(result=result, voter=ten[0], player=ten[1])
    if league.is_lol:
        for account in Account.objects.filter(links__league=league):
            account.update(is_demo=False, **Account.spelling(RiotId(f"Made up {account.pk}", "TEST")))
        rebuild_profiles(league)
        first, _ = make_lineup(admin, ten, Wishes(locks={str(ten[1].pk): "MID"}))
        invent_scoreboard(Random(1), record_on_sheet(admin, first, 0), first)
        league.known_accounts.create(key="known", player=ten[0])
        update_player(first.seating[0].player, refused_roles=[first.seating[0].role], main_role="", offered_roles=[])
        second, _ = make_lineup(admin, list(league.players.all()[:10]), Wishes())
        assert second.outcome["changes"]
        assert any(citation.results for citation in citations_of(second))
    else:
        Tally.objects.get_or_create(result=result, player=ten[0], points=3)
    erase_player(ten[9])
    return League.objects.get(pk=league.pk)


def ids_in(table, league):
    rows = table.model._base_manager.filter(**{table.league_path: league.pk})
    return list(rows.order_by("pk").values_list("pk", flat=True))


def addresses(league, prefix, most):
    records = {
        "players": league.players,
        "draws": league.sheets.filter(kind="draw"),
        "lineups": league.sheets.filter(kind="lineup"),
        "rounds": league.rounds_plans,
        **{name: getattr(league, name) for name in RECORDS},
    }
    ids = {name: list(rows.order_by("-pk").values_list("pk", flat=True)) for name, rows in records.items()}
    ids |= {"leagues": [league.slug], "revisions": [1], "citations": range(1, 40), "games": [1]}
    for name, route in ROUTES.items():
        if (name, "GET") in WHO and route.startswith(f"{prefix}/leagues/<") and not STAYS.search(route):
            paths = [route]
            for segment, _ in PARAMETER.findall(route):
                values = ids.get(segment, [])[: 1 if segment == "lineups" and "citations" in route else most]
                paths = [re.sub("<.*?>", str(value), path, count=1) for path in paths for value in values]
            yield from paths


def seen_in(league, user):
    def plain(fields):
        return {key: value for key, value in fields if key not in OF_LOGINS_AND_LINKS}

    browser, seen = browser_of(user), []
    for path in addresses(league, "/api/v1", most=12):
        reply = browser.get(path)
        text = reply.getvalue().decode()
        if "json" in reply["Content-Type"]:
            text = json.dumps(json.loads(text, object_pairs_hook=plain))
        text = re.sub(r"Former player #\w+", "", TOKEN.sub("", f"{path} {reply.status_code} {text}"))
        seen.append(text.replace(f"/{league.slug}/", "/"))
    return seen


def is_same(before, after):
    are_decimals = all(re.fullmatch(r"\d+\.\d+", each) for each in (before, after))
    return float(before) == pytest.approx(float(after)) if are_decimals else before == after


def differences(old, new, user):
    """An id may differ only by becoming the same row's new one, and one that is unmistakable must."""
    pairs = {pair for table in TABLES for pair in zip(ids_in(table, old), ids_in(table, new), strict=True)}
    unmistakable = {str(pk) for pk, _ in pairs if pk > FAR}
    pairs = {(str(before), str(after)) for before, after in pairs}
    for then, now in zip(seen_in(old, user), seen_in(new, user), strict=True):
        words = (re.split(r"(\d+(?:\.\d+)?)", text) for text in (then, now))
        for before, after in zip(*words, strict=False):
            if (before, after) not in pairs and (before in unmistakable or not is_same(before, after)):
                yield f"{then[:70]}: {before[:200]!r} became {after[:200]!r}"
                break


def test_a_league_looks_the_same_after_moving_and_after_moving_again(full, site):
    user = site.users["site_admin"]
    full.memberships.create(user=user, level="owner")
    for table in TABLES:
        if "id" in table.columns:
            _skip_ids(table.model)
    moved = imported(user, exported(full))
    assert not (found := "\n".join(differences(full, moved, user))), found
    assert not (found := "\n".join(differences(moved, imported(user, exported(moved)), user))), found


def _skip_ids(model):
    """So that ids cannot be mistaken for other numbers."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [model._meta.db_table, FAR])
    else:
        _reserve_ids(model, FAR)


def test_no_secret_or_link_travels(full, site):
    tokens = [*full.invitations.values_list("token"), *full.sheets.values_list("token")]
    tokens += [*full.plans.values_list("token"), *full.rounds_plans.values_list("token")]
    content = b"".join(unzipped(exported(full)).values()).decode()
    secrets = [WEBHOOK_TOKEN, site.users["admin"].password, *(token for [token] in tokens)]
    assert [secret for secret in secrets if secret in content] == []


def test_a_line_up_is_compared_with_its_own_leagues_last_one(site, db):
    league = site.lol.league
    moved = imported(site.users["site_admin"], exported(league))
    names = [seat.player.name for seat in Revision.objects.get(sheet=site.lol.ids.lineup).seating]
    again, _ = make_lineup(moved.memberships.get(), list(moved.players.filter(name__in=names)), Wishes())
    assert moved.sheets.filter(pk=again.outcome["earlier_sheet"]).exists()


def test_evidence_says_that_its_matches_are_not_here_yet(site, db):
    user = site.users["site_admin"]
    moved = imported(user, exported(site.lol.league))
    revision = moved.sheets.filter(kind="lineup").first().latest
    number = next(number for number, each in enumerate(citations_of(revision), 1) if each.snapshot)
    [path] = (each for each in addresses(moved, "", number) if each.endswith(f"/citations/{number}/"))
    assert "not here yet" in browser_of(user).get(path).text


def altered(tables, random):
    """One value, at any depth, becomes junk or another row's, or one row is left out."""
    tables = json.loads(json.dumps(tables))
    name = random.choice([name for name, rows in tables.items() if rows] + ["revisions"] * 8 + ["rounds_plans"] * 2)
    holder, key, trail = tables[name], random.randrange(len(tables[name])), [name]
    if random.random() < 0.1:
        return tables, f"{name} without {holder.pop(key)!r:.200}"
    while isinstance(holder[key], dict | list) and holder[key] and (len(trail) == 1 or random.random() < 0.9):
        holder, trail = holder[key], [*trail, key]
        keys = (
            list(holder)
            + ["inputs", "outcome", "report"] * 4 * ("report" in holder)
            + ["content"] * 9 * ("content" in holder)
        )
        key = random.choice(keys) if isinstance(holder, dict) else random.randrange(len(holder))
    alike = [each for each in JUNK if each is None or isinstance(each, str) == isinstance(holder[key], str)]
    holder[key] = random.choice([*alike, *[random.choice(tables[name])[key]] * 12] if len(trail) == 2 else alike)
    return tables, f"{[*trail, key]} = {holder[key]!r:.200}"


def test_an_altered_export_is_refused_or_every_page_works(full, site):
    """The changes that are let in add up. Set MOVING_SEED and MOVING_TRIALS for a longer search."""
    user, tables = site.users["site_admin"], tables_in(exported(full))
    random, changes = Random(os.environ.get("MOVING_SEED", "1")), []
    for _ in range(trials := int(os.environ.get("MOVING_TRIALS", "40"))):
        changed, change = altered(tables, random)
        with suppress(ValidationError), undone():
            imported(user, zipped(files_of(changed)))
            tables, changes = changed, [*changes, change]
    assert 0 < len(changes) < trials
    moved, browser = imported(user, zipped(files_of(tables))), browser_of(user)
    print(*changes, sep="\n")
    for path in [*addresses(moved, "", most=12), *addresses(moved, "/api/v1", most=12)]:
        assert browser.get(path).status_code < 500
