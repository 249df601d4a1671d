"""Threads, messages, jobs, decks and the outbox."""

import sqlalchemy as sa

from core.migrations.columns import CHOICE, derived_table, link, required, row_id, table

revision = "0001"
down_revision = None


def upgrade() -> None:
    table(
        "files",
        required("digest", sa.Text),
        required("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("workspace", "digest"),
    )
    table(
        "threads",
        row_id(),
        required("origin", sa.Text),
        required("channel", sa.Text),
        required("name", sa.Text),
        required("owner", sa.Text),
        required("private", sa.Boolean),
        sa.UniqueConstraint("workspace", "channel", "name"),
    )
    table(
        "leases",
        link("thread_id", "threads", primary_key=True),
        required("lane", CHOICE, primary_key=True),
        required("token", sa.Integer),
        sa.Column("expires_at", sa.DateTime),
    )
    table(
        "messages",
        row_id(),
        link("thread_id", "threads", index=True),
        required("channel", sa.Text),
        required("ts", sa.Text),
        required("person", sa.Text),
        required("text", sa.Text),
        required("addressed", sa.Boolean),
        sa.Column("template", sa.Text),
        required("sent_at", sa.DateTime),
        sa.Column("seen_version", sa.Integer),
        sa.UniqueConstraint("workspace", "channel", "ts"),
    )
    derived_table(
        "attachments",
        row_id(),
        link("message_id", "messages", index=True),
        required("name", sa.Text),
        sa.Column("role", CHOICE),
        required("locator", sa.JSON),
        sa.Column("digest", sa.Text),
    )
    derived_table(
        "jobs",
        row_id(),
        link("thread_id", "threads", index=True),
        link("message_id", "messages", unique=True),
        sa.Column("intent", CHOICE),
        required("stage", CHOICE),
        required("status", CHOICE, index=True),
        sa.Column("outcome", CHOICE),
        sa.Column("question", sa.Text),
        link("resumed_job_id", "jobs", nullable=True),
        required("attempts", sa.Integer),
        required("not_before", sa.DateTime),
    )
    derived_table(
        "stage_results",
        link("job_id", "jobs", primary_key=True),
        required("stage", CHOICE, primary_key=True),
        required("result", sa.JSON),
    )
    derived_table(
        "model_calls",
        row_id(),
        link("job_id", "jobs", index=True),
        required("stage", CHOICE),
        required("fingerprint", sa.Text),
        required("content", sa.Text),
        required("ending", sa.Text),
        required("prompt_tokens", sa.Integer),
        required("completion_tokens", sa.Integer),
        required("seconds", sa.Double),
        required("discarded", sa.Boolean),
    )
    derived_table(
        "versions",
        row_id(),
        link("thread_id", "threads"),
        link("job_id", "jobs"),
        required("number", sa.Integer),
        sa.Column("undo_to", sa.Integer),
        sa.Column("redo_to", sa.Integer),
        required("uploaded", sa.Boolean),
        required("stem", sa.Text),
        required("digest", sa.Text),
        required("changed_slides", sa.JSON),
        sa.UniqueConstraint("thread_id", "number"),
    )
    derived_table(
        "rules",
        row_id(),
        link("thread_id", "threads", index=True),
        link("job_id", "jobs"),
        required("kind", CHOICE),
        required("value", sa.JSON),
    )
    derived_table(
        "outbox",
        row_id(),
        link("thread_id", "threads", index=True),
        link("job_id", "jobs", index=True),
        required("kind", CHOICE),
        required("text", sa.Text),
        link("version_id", "versions", nullable=True),
        sa.Column("filename", sa.Text),
        sa.Column("digest", sa.Text),
        required("private", sa.Boolean),
        required("status", CHOICE, index=True),
        required("attempts", sa.Integer),
        required("not_before", sa.DateTime),
        required("receipt", sa.JSON),
    )
