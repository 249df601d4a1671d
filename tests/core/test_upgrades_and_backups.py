"""A database with decks in it survives an upgrade, and a backup and restore, and the conversation goes on."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, select, text

from core.database import Database
from core.settings import Settings
from core.tables import Job, Row
from tests.support.decks import titles
from tests.support.desk import WITH_NOTES, Desk
from tests.support.servers import program


@pytest.fixture(params=["sqlite", "postgres"])
def empty(request):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else "sqlite:///other.db"
    return Settings(database_url=url)


def populate(desk):
    """Returns the first version, and a job that is left halfway."""
    first = desk.say("a deck", WITH_NOTES).deck
    desk.say("change the title of slide 3 to Europe leads")
    desk.say("lock slide 2")
    halfway = desk.accept("a deck", WITH_NOTES, thread="halfway")
    for _ in range(4):
        desk.step(halfway)
    return first, halfway


def assert_it_goes_on(settings, first, halfway):
    desk = Desk(settings)
    assert desk.finish(halfway).outcome == "created"
    revised = desk.say("change the title of slide 4 to Still here", ts="later")
    assert titles(revised.deck)[2:4] == ["Europe leads", "Still here"]
    assert desk.say("back to v1", ts="last").deck == first
    assert len(desk.rows(Job)) == 6
    desk.database.engine.dispose()


def test_a_populated_database_is_upgraded_from_the_first_migration(model, desk, empty):
    first, halfway = populate(desk)
    old, tables, alembic = Database(empty), MetaData(), config.Config()
    alembic.set_main_option("script_location", "core:migrations")
    with old.engine.begin() as connection, desk.database.engine.connect() as source:
        alembic.attributes["connection"] = connection
        command.upgrade(alembic, "0001")
        tables.reflect(connection, only=lambda name, _: name != "alembic_version")
        # Today's rows, less the columns that were added since.
        for table in tables.sorted_tables:
            rows = source.execute(select(*(Row.metadata.tables[table.name].c[name] for name in table.c.keys())))  # noqa: SIM118
            connection.execute(table.insert(), [_naive(row) for row in rows.mappings()])
            if "id" in table.c and connection.dialect.name == "postgresql":
                connection.execute(text(f"SELECT setval('{table.name}_id_seq', max(id)) FROM {table.name}"))
        before = _contents(connection, tables)
    assert all(before.values())

    old.migrate()
    with old.engine.connect() as connection:
        assert _contents(connection, tables) == before
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []
    old.engine.dispose()
    assert_it_goes_on(empty, first, halfway)


def test_a_backup_taken_while_running_is_restored(either_database, desk):
    first, halfway = populate(desk)
    url = desk.database.engine.url
    if url.drivername == "sqlite":
        with closing(sqlite3.connect(url.database)) as live, closing(sqlite3.connect("restored.db")) as backup:
            live.backup(backup)
        restored = "sqlite:///restored.db"
    else:
        live = url.set(drivername="postgresql").render_as_string(hide_password=False)
        restored = f"{live}_restored"
        for name, *arguments in (
            ("pg_dump", "--format=custom", "--file=deckmate.dump", live),
            ("createdb", f"--maintenance-db={live}", f"{url.database}_restored"),
            ("pg_restore", "--no-owner", "--single-transaction", f"--dbname={restored}", "deckmate.dump"),
        ):
            subprocess.run([program(name), *arguments], check=True)
    assert_it_goes_on(Settings(database_url=restored), first, halfway)


def _naive(row):
    return {name: value.replace(tzinfo=None) if hasattr(value, "tzinfo") else value for name, value in row.items()}


def _contents(connection, tables):
    return {t.name: connection.execute(select(t).order_by(*t.primary_key)).all() for t in tables.sorted_tables}
