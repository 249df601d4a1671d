"""Lessons from repaired revisions."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("workspace", sa.Text, nullable=False),
        sa.Column("stage", sa.String(24), nullable=False),
        sa.Column("codes", sa.Text, nullable=False),
        sa.Column("worth", sa.Double, nullable=False),
        sa.Column("used_at", sa.DateTime, nullable=False),
        sa.Column("dropped_at", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("workspace", "stage", "codes"),
    )
