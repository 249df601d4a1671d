"""Threads, messages, jobs, decks and the outbox."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_CHOICE = sa.String(24)


def _required(name: str, kind: Any, *options: Any, **keywords: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *options, nullable=False, **keywords)


def _id() -> sa.Column[Any]:
    return _required("id", sa.Integer, primary_key=True)


def _link(name: str, table: str, **keywords: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), **{"nullable": False, **keywords})


def _table(name: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, _required("workspace", sa.Text), *items, _required("created_at", sa.DateTime))


def _derived_table(name: str, *items: sa.schema.SchemaItem) -> None:
    lineage = _required("person", sa.Text), _required("channel", sa.Text), _required("source_messages", sa.JSON)
    _table(name, *items, *lineage)


def upgrade() -> None:
    _table(
        "files",
        _required("digest", sa.Text),
        _required("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("workspace", "digest"),
    )
    _table(
        "threads",
        _id(),
        _required("origin", sa.Text),
        _required("channel", sa.Text),
        _required("name", sa.Text),
        _required("owner", sa.Text),
        _required("private", sa.Boolean),
        sa.UniqueConstraint("workspace", "channel", "name"),
    )
    _table(
        "leases",
        _link("thread_id", "threads", primary_key=True),
        _required("lane", _CHOICE, primary_key=True),
        _required("token", sa.Integer),
        sa.Column("expires_at", sa.DateTime),
    )
    _table(
        "messages",
        _id(),
        _link("thread_id", "threads", index=True),
        _required("channel", sa.Text),
        _required("ts", sa.Text),
        _required("person", sa.Text),
        _required("text", sa.Text),
        _required("addressed", sa.Boolean),
        sa.Column("template", sa.Text),
        _required("sent_at", sa.DateTime),
        sa.Column("seen_version", sa.Integer),
        sa.UniqueConstraint("workspace", "channel", "ts"),
    )
    _derived_table(
        "attachments",
        _id(),
        _link("message_id", "messages", index=True),
        _required("name", sa.Text),
        sa.Column("role", _CHOICE),
        _required("locator", sa.JSON),
        sa.Column("digest", sa.Text),
    )
    _derived_table(
        "jobs",
        _id(),
        _link("thread_id", "threads", index=True),
        _link("message_id", "messages", unique=True),
        sa.Column("intent", _CHOICE),
        _required("stage", _CHOICE),
        _required("status", _CHOICE, index=True),
        sa.Column("outcome", _CHOICE),
        sa.Column("question", sa.Text),
        _link("resumed_job_id", "jobs", nullable=True),
        _required("attempts", sa.Integer),
        _required("not_before", sa.DateTime),
    )
    _derived_table(
        "stage_results",
        _link("job_id", "jobs", primary_key=True),
        _required("stage", _CHOICE, primary_key=True),
        _required("result", sa.JSON),
    )
    _derived_table(
        "model_calls",
        _id(),
        _link("job_id", "jobs", index=True),
        _required("stage", _CHOICE),
        _required("fingerprint", sa.Text),
        _required("content", sa.Text),
        _required("ending", sa.Text),
        _required("prompt_tokens", sa.Integer),
        _required("completion_tokens", sa.Integer),
        _required("seconds", sa.Double),
        _required("discarded", sa.Boolean),
    )
    _derived_table(
        "versions",
        _id(),
        _link("thread_id", "threads"),
        _link("job_id", "jobs"),
        _required("number", sa.Integer),
        sa.Column("undo_to", sa.Integer),
        sa.Column("redo_to", sa.Integer),
        _required("uploaded", sa.Boolean),
        _required("stem", sa.Text),
        _required("digest", sa.Text),
        _required("changed_slides", sa.JSON),
        sa.UniqueConstraint("thread_id", "number"),
    )
    _derived_table(
        "rules",
        _id(),
        _link("thread_id", "threads", index=True),
        _link("job_id", "jobs"),
        _required("kind", _CHOICE),
        _required("value", sa.JSON),
    )
    _derived_table(
        "outbox",
        _id(),
        _link("thread_id", "threads", index=True),
        _link("job_id", "jobs", index=True),
        _required("kind", _CHOICE),
        _required("text", sa.Text),
        _link("version_id", "versions", nullable=True),
        sa.Column("filename", sa.Text),
        sa.Column("digest", sa.Text),
        _required("private", sa.Boolean),
        _required("status", _CHOICE, index=True),
        _required("attempts", sa.Integer),
        _required("not_before", sa.DateTime),
        _required("receipt", sa.JSON),
    )
