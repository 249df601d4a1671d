from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from core.database import SCHEMA_REVISION, Database
from core.errors import ConfigError
from core.files import load_file, store_file
from core.settings import Settings, load_settings
from core.tables import File, Row


def test_the_migrations_produce_the_declared_tables(either_database, desk):
    with desk.database.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, Row.metadata) == []
        assert context.get_current_revision() == SCHEMA_REVISION


def test_a_named_database_is_not_migrated_unasked(postgres_url):
    database = Database(Settings(database_url=postgres_url.replace("postgresql:", "postgres:")))
    with pytest.raises(ConfigError, match="deckmate migrate"):
        database.prepare()
    assert inspect(database.engine).get_table_names() == []


def test_a_database_from_a_later_release_is_refused(desk):
    with desk.database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ConfigError, match="Upgrade Deckmate"):
        desk.database.prepare()


def test_files_are_stored_once_for_each_workspace(either_database, desk):
    def store(workspace):
        with desk.database.write() as session:
            return store_file(session, workspace, b"\0deck")

    with ThreadPoolExecutor() as pool:
        (digest,) = set(pool.map(store, "AABB"))
    assert sorted(file.workspace for file in desk.rows(File)) == ["A", "B"]
    with desk.database.read() as session:
        assert load_file(session, "A", digest) == b"\0deck"


def test_an_empty_variable_masks_the_env_file(monkeypatch):
    Path(".env").write_text("DATABASE_URL=sqlite:///a.db\nDECKMATE_MODEL=mine\n")
    monkeypatch.setenv("DATABASE_URL", "")
    assert (load_settings().database_url, load_settings().deckmate_model) == (None, "mine")


@pytest.mark.parametrize("name", ["PORT", "REDIS_URL", "OPENAI_BASE_URL", "DATABASE_URL"])
def test_a_bad_setting_is_named_but_not_shown(monkeypatch, name):
    monkeypatch.setenv(name, "hunter2")
    with pytest.raises(ConfigError, match=name) as error:
        Database(load_settings())
    assert "hunter2" not in str(error.value)
