from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backups import tables
from config.backups.archive import FORMAT, BackupError, Manifest, Table, open_backup, write_manifest, write_rows
from config.backups.drafts import clear_abandoned_drafts, replacing
from config.database import migrate_if_needed
from rosters.common.snapshots import snapshot


def back_up(path: Path) -> Manifest:
    """Write the whole site, as it was at one moment, while it keeps running."""
    if path.exists() and not may_overwrite(path):
        raise BackupError(f"{path} is not an earlier backup, so it stays. Choose another file name.")
    clear_abandoned_drafts(path.parent)  # first, as SQLite cannot even be read on a full disk
    migrate_if_needed()
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
        manifest = Manifest(FORMAT, version("evensides"), timezone.now(), last_migrations(), {})
        for name, model in tables.models_by_table(apps).items():
            rows = write_rows(archive, name, tables.read_rows(model))
            manifest.tables[name] = Table(list(tables.fields_by_column(model)), tables.last_id(model), rows)
        write_manifest(archive, manifest)
    return manifest


def may_overwrite(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(BackupError), open_backup(path):
        return True
    return path.stat().st_size == 0


def last_migrations() -> list[tuple[str, str]]:
    """One for each app. All have been applied by now."""
    return list(MigrationLoader(None).graph.leaf_nodes())
