"""Workspace policy, templates, the audit log, and what purge needs."""

import json
import re

import sqlalchemy as sa
from alembic import op

from core.migrations.columns import link, required, row_id, table

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    table("policies", required("choices", sa.JSON), sa.PrimaryKeyConstraint("workspace"))
    table(
        "workspace_templates",
        required("key", sa.Text),
        required("name", sa.Text),
        required("digest", sa.Text),
        sa.PrimaryKeyConstraint("workspace", "key"),
    )
    table(
        "audit",
        row_id(),
        required("actor", sa.Text),
        required("action", sa.Text),
        required("details", sa.JSON),
        sa.Index("ix_audit_workspace_id", "workspace", "id"),
    )
    table(
        "spending",
        required("month", sa.Date),
        required("tokens", sa.BigInteger),
        sa.PrimaryKeyConstraint("workspace", "month"),
    )
    table(
        "purge_markers",
        row_id(),
        required("person", sa.Text),
        required("channel", sa.Text),
        required("ts", sa.Text),
        sa.Column("until", sa.DateTime),
        required("scrubbed", sa.Boolean),
        sa.UniqueConstraint("workspace", "person", "channel", "ts"),
    )
    table("departures", required("person", sa.Text), sa.PrimaryKeyConstraint("workspace", "person"))
    table(
        "thread_access",
        link("thread_id", "threads", "CASCADE", primary_key=True),
        required("mention_only", sa.Boolean),
        sa.Column("editors", sa.JSON),
    )
    table(
        "file_uses", link("job_id", "jobs", "CASCADE", primary_key=True), required("digest", sa.Text, primary_key=True)
    )
    _claim_pictures()


def _claim_pictures() -> None:
    """Until now, a source's pictures were named only inside stage results."""
    names = "workspace", "job_id", "created_at"
    results = sa.table("stage_results", *map(sa.column, names), sa.column("result", sa.JSON))
    uses = {
        (row.job_id, digest): {name: getattr(row, name) for name in names} | {"digest": digest}
        for row in op.get_bind().execute(sa.select(results))
        for digest in re.findall(r"\b[0-9a-f]{64}\b", json.dumps(row.result))
    }
    op.bulk_insert(sa.table("file_uses", *map(sa.column, (*names, "digest"))), list(uses.values()))
