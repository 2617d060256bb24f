from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import Z_BEST_SPEED

from django.db import models
from django.db.models.functions import Cast
from django.http import FileResponse
from msgspec import Raw, json

from riot_sync.riot_ids import RiotId
from rosters.common.snapshots import snapshot
from rosters.models import League
from squads.lifecycle.moving.archive import MANIFEST, PLAYERS_CSV, RESULTS_CSV, Manifest
from squads.lifecycle.moving.tables import TABLES, VERSION, Table
from squads.profiles.exporting import export_players
from squads.results.exporting import export_results


def download_league(league: League) -> FileResponse:
    """The whole league for another site, and two lists for a spreadsheet, zipped."""
    content, counts = BytesIO(), {}
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=Z_BEST_SPEED) as archive:
        archive.writestr(PLAYERS_CSV, export_players(league))
        archive.writestr(RESULTS_CSV, export_results(league))
        with snapshot():
            for table in TABLES:
                lines = json.Encoder().encode_lines([list(table.columns), *_rows(table, league)])
                archive.writestr(f"tables/{table.file_name}", lines)
                counts[table.name] = lines.count(b"\n") - 1
            archive.writestr(MANIFEST, json.encode(Manifest(VERSION, counts, _riot_ids(league))))
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=f"{league.slug}.zip", content_type="application/zip")


def _rows(table: Table, league: League) -> Iterator[list[object]]:
    """Stored JSON passes through as text, unparsed."""
    cells, holds_json = [], []
    for place, (name, field) in enumerate(table.columns.items()):
        if isinstance(field, models.JSONField):
            holds_json.append(place)
        cells.append(Cast(name, models.TextField()) if place in holds_json else table.read_as.get(name, name))
    found = table.model._base_manager.filter(**{table.league_path: league.pk})
    for row in map(list, found.order_by("pk").values_list(*cells)):
        for place in holds_json:
            row[place] = Raw(row[place])
        yield row


def _riot_ids(league: League) -> list[tuple[int, str]]:
    """The demo's are invented, and must never be looked up."""
    links = league.account_links.filter(account__is_demo=False)
    named = links.values_list("player", "account__game_name", "account__tag_line")
    return [(player, str(RiotId(name, tag))) for player, name, tag in named if RiotId(name, tag).is_valid]
