"""Shorthand for migrations. Released migrations use it, so what is here must never change."""

from typing import Any

import sqlalchemy as sa
from alembic import op

CHOICE = sa.String(24)


def required(name: str, kind: Any, *options: Any, **keywords: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *options, nullable=False, **keywords)


def row_id() -> sa.Column[Any]:
    return required("id", sa.Integer, primary_key=True)


def link(name: str, table: str, ondelete: str | None = None, **keywords: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
    return sa.Column(name, sa.Integer, key, **{"nullable": False, **keywords})


def table(name: str, *items: sa.schema.SchemaItem, **options: Any) -> None:
    op.create_table(name, required("workspace", sa.Text), *items, required("created_at", sa.DateTime), **options)


def derived_table(name: str, *items: sa.schema.SchemaItem, **options: Any) -> None:
    lineage = required("person", sa.Text), required("channel", sa.Text), required("source_messages", sa.JSON)
    table(name, *items, *lineage, **options)
