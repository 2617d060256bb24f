"""Exports to import: the smallest, and any with some of it changed."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.base import ContentFile

from squads.lifecycle.moving.exporting import download_league
from squads.lifecycle.moving.importing import import_league


def zipped(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def exported(league):
    return download_league(league).getvalue()


def imported(user, content, name=""):
    return import_league(user, ContentFile(content, "export.zip"), name)


def tables_in(content):
    """Each table's rows, as dicts."""
    tables = {}
    for name, data in unzipped(content).items():
        if name.endswith(".jsonl"):
            columns, *rows = map(json.loads, data.splitlines())
            tables[name.removeprefix("tables/").removesuffix(".jsonl")] = [
                dict(zip(columns, row, strict=True)) for row in rows
            ]
    return tables


def files_of(tables, **manifest):
    tables = {name: rows for name, rows in tables.items() if rows}
    counts = {name: len(rows) for name, rows in tables.items()}
    files = {
        f"tables/{name}.jsonl": "\n".join(map(json.dumps, [list(rows[0]), *(list(row.values()) for row in rows)]))
        for name, rows in tables.items()
    }
    return files | {"league.json": json.dumps({"version": 1, "rows": counts, "riot_ids": []} | manifest)}


SMALLEST = {"settings": [{"name": "Moved", "kind": "rated"}], "players": [{"id": 1, "name": "Ana"}]}
EXPORT = zipped(files_of(SMALLEST))
