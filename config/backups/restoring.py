from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from config.backups import tables
from config.backups.archive import Backup, BackupError
from config.database import migrate, schema_lock
from rosters.models import League, User
from squads.models import Share


def site_has_data() -> bool:
    """Everything that people make hangs on one of these; the rest is what a first start leaves."""
    return any(model.objects.exists() for model in (User, League, Share))


def require_known_migrations(backup: Backup) -> None:
    if not set(backup.manifest.migrations) <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError(
            f"{backup.path} was made by Evensides {backup.manifest.release}, whose tables this release does not know. "
            "Upgrade this one first."
        )


def restore(backup: Backup) -> None:
    """Build the tables as the backup knew them, fill them and migrate on, all in one transaction."""
    require_known_migrations(backup)
    # SQLite can change tables inside a transaction only if its foreign keys were switched off before.
    with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
        drop_tables()
        state = migrate_to(backup.manifest.migrations)
        fill_tables(backup, tables.models_by_table(state.apps))
        ContentType.objects.clear_cache()
        migrate_to(MigrationLoader(None).graph.leaf_nodes())
        migrate()  # none is left, but the command also adds the content types and permissions of new models


def migrate_to(targets: list[tuple[str, str]]) -> ProjectState:
    def check_rows(action: str, *details: object) -> None:
        # These checks wait for a commit, and PostgreSQL lets no later migration alter a table while any is waiting.
        if action == "apply_success":
            connection.check_constraints()

    return MigrationExecutor(connection, progress_callback=check_rows).migrate(targets)


def drop_tables() -> None:
    ours = {*tables.models_by_table(apps), MigrationRecorder.Migration._meta.db_table}
    tables.run_on_each(connection.SchemaEditorClass.sql_delete_table, ours)


def fill_tables(backup: Backup, models: dict[str, tables.Model]) -> None:
    wanted = {name: set(tables.fields_by_column(model)) for name, model in models.items()}
    if wanted != {name: set(table.columns) for name, table in backup.manifest.tables.items()}:
        raise BackupError(f"The tables in {backup.path} are not those of the migrations that it names.")
    tables.run_on_each("DELETE FROM %(table)s", models)  # a migration may have added rows
    try:
        for name, table in backup.manifest.tables.items():
            tables.insert_rows(models[name], table.columns, backup.batches(name))
            if table.last_id:
                tables.continue_ids_after(models[name], table.last_id)
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        raise BackupError(f"The database would not take the rows of {backup.path}: {error}") from error
