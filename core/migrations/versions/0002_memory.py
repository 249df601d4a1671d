"""Long-term memory, and messages about it."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from core.migrations.columns import CHOICE, derived_table, link, required, row_id, table

revision = "0002"
down_revision = "0001"


def _embedded() -> list[sa.Column[Any]]:
    return [sa.Column("vector", sa.LargeBinary), sa.Column("encoder", sa.Text)]


def _worded() -> list[sa.Column[Any]]:
    return [
        required("condition", sa.Text),
        required("action", sa.Text),
        required("bucket", CHOICE),
        required("dimension", CHOICE),
        sa.Column("setting", sa.JSON),
    ]


def upgrade() -> None:
    op.add_column("outbox", required("details", sa.JSON, server_default="{}"))
    table(
        "profiles",
        required("person", sa.Text),
        required("paused", sa.Boolean),
        required("epoch", sa.Integer),
        sa.PrimaryKeyConstraint("workspace", "person"),
    )
    derived_table(
        "cards",
        row_id(),
        *_worded(),
        *_embedded(),
        required("status", CHOICE, index=True),
        required("stated", sa.Boolean),
        required("confidence", sa.Double),
        sa.Column("superseded_by", sa.Integer, index=True),
        sqlite_autoincrement=True,
    )
    derived_table(
        "signals",
        row_id(),
        *_worded(),
        *_embedded(),
        link("job_id", "jobs", "SET NULL", nullable=True, index=True),
        sa.Column("gist", sa.Text, index=True),
        sa.Column("thread_id", sa.Integer),
        required("lasting", sa.Boolean),
        link("card_id", "cards", "SET NULL", nullable=True, index=True),
        required("supports", sa.Boolean),
    )
    derived_table(
        "journal",
        row_id(),
        *_embedded(),
        link("thread_id", "threads", "CASCADE", index=True),
        required("private", sa.Boolean),
        required("ended_at", sa.DateTime),
        required("text", sa.Text),
        required("facts", sa.JSON),
    )
    derived_table(
        "rolling_summaries",
        required("private", sa.Boolean),
        required("text", sa.Text),
        sa.PrimaryKeyConstraint("workspace", "person", "channel"),
    )
    derived_table(
        "edges",
        row_id(),
        *_embedded(),
        required("private", sa.Boolean),
        required("subject", sa.Text, index=True),
        required("relation", sa.Text),
        required("object", sa.Text),
        required("weight", sa.Double),
        required("evidence", sa.JSON),
    )
    derived_table(
        "house_entries",
        row_id(),
        required("text", sa.Text),
        sa.Column("setting", sa.JSON),
        sa.Column("approved", sa.Boolean),
        sqlite_autoincrement=True,
    )
    table("unconsolidated", link("job_id", "jobs", "CASCADE", primary_key=True), required("person", sa.Text))
    table(
        "chores",
        row_id(),
        required("name", sa.Text),
        required("person", sa.Text),
        required("due_at", sa.DateTime),
        sa.UniqueConstraint("workspace", "name", "person"),
    )
    for name in ("cards", "signals", "journal", "edges", "unconsolidated"):
        op.create_index(f"ix_{name}_workspace_person", name, ["workspace", "person"])
