"""What all tables share."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, DateTime, Dialect, Enum, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


def now() -> datetime:
    return datetime.now(UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """Aware datetimes on both databases: SQLite drops the zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Row(DeclarativeBase):
    """Every row knows its workspace."""

    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: UtcDateTime,
        dict[str, Any]: JSON,
        list[int]: JSON,
        # Plain strings in the database, so a new member needs no migration.
        StrEnum: Enum(StrEnum, native_enum=False, length=24, values_callable=lambda kind: [m.value for m in kind]),
    }

    workspace: Mapped[str] = mapped_column(sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=1)


class Derived(Row):
    """A row made from people's messages. It names them, so that it can be erased with them."""

    __abstract__ = True

    person: Mapped[str]
    channel: Mapped[str]
    source_messages: Mapped[list[int]]

    def lineage(self) -> dict[str, Any]:
        """The columns that a row derived from this one inherits."""
        return {name: getattr(self, name) for name in ("workspace", "person", "channel", "source_messages")}
