"""The updates from which the user vectors are worked out."""

import sqlalchemy as sa

from core.migrations.columns import derived_table, link, required

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    derived_table(
        "taste_updates",
        link("job_id", "jobs", ondelete="CASCADE", primary_key=True),
        required("thread_id", sa.Integer),
        required("weights", sa.JSON),
        required("match", sa.Double),
        sa.Column("reward", sa.Double),
        sa.Index("ix_taste_updates_workspace_person", "workspace", "person"),
    )
