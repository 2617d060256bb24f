"""Making a new league from an export: all of it, or nothing."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO

from django.core.exceptions import ValidationError
from django.db import transaction

from riot_sync.syncs import sync_if_possible
from rosters.files import ReadError, read_people
from rosters.files.cells import clean
from rosters.files.results import read_results_file
from rosters.leagues.services.leagues import create_league, require_may_create
from rosters.models import League, User
from squads.lifecycle.moving.archive import MANIFEST, NOT_AN_EXPORT, PLAYERS_CSV, RESULTS_CSV, Archive, refusal
from squads.lifecycle.moving.checks import check_contents
from squads.lifecycle.moving.rows import Contents
from squads.lifecycle.moving.storing import store
from squads.profiles.services.adding import plan_import
from squads.results.services.importing import import_results

MAX_NAME = 80
LOL_HEADER = re.compile(rb"[^\n]*Riot IDs")


def import_league(user: User, file: IO[bytes], name: str = "") -> League:
    """`user` becomes its owner. With no `name`, it keeps the one that it had."""
    require_may_create(user)
    archive = Archive(file)
    if MANIFEST in archive.names or any(each.endswith(".jsonl") for each in archive.names):
        contents = Contents(archive)
        check_contents(contents)
        league = store(user, contents, name)
    elif PLAYERS_CSV in archive.names:
        slug = clean(PurePath(file.name).stem.replace("-", " "))
        league = _import_lists(user, archive, name or slug.title()[:MAX_NAME] or "Imported league")
    else:
        raise refusal(NOT_AN_EXPORT)
    sync_if_possible(league)
    return league


def _import_lists(user: User, archive: Archive, name: str) -> League:
    """An export of 0.1.0 has only the two CSV files, and is named after the league's slug."""
    players, results = archive.read(PLAYERS_CSV), archive.read(RESULTS_CSV)
    is_lol = bool(LOL_HEADER.match(players))
    with _refusals_of(PLAYERS_CSV):
        people = read_people(players, lol=is_lol).everyone if _has_rows(players) else []
    with _refusals_of(RESULTS_CSV):
        games = read_results_file(results) if _has_rows(results) else None
    with transaction.atomic():
        league = create_league(user, name, kind=League.Kind.LOL if is_lol else League.Kind.RATED)
        owner = league.memberships.get()
        with _refusals_of(PLAYERS_CSV):
            plan_import(owner, people).carry_out()
        if games:
            with _refusals_of(RESULTS_CSV):
                import_results(owner, games)
    return league


def _has_rows(content: bytes) -> bool:
    return bool(re.search(rb"[\r\n]", content.strip()))


@contextmanager
def _refusals_of(name: str) -> Iterator[None]:
    try:
        yield
    except ReadError as error:
        raise refusal(f"{name}: {error.problems[0]}") from error
    except ValidationError as error:
        raise refusal(f"{name}: {error.messages[0]}") from error
