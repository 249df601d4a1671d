"""Alembic's entry point. `Database.migrate` supplies the connection."""

from alembic import context

from core.tables import Row

context.configure(connection=context.config.attributes["connection"], target_metadata=Row.metadata)
with context.begin_transaction():
    context.run_migrations()
