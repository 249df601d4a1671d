"""What a thread has settled about its deck."""

from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from core.tables.base import Derived


class RuleKind(StrEnum):
    STYLE = auto()
    BACKGROUND = auto()
    LOCK = auto()


class Rule(Derived):
    """Never changed once written. A later rule about the same thing overrides an earlier one."""

    __tablename__ = "rules"

    id: Mapped[int] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"), index=True)
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    kind: Mapped[RuleKind]
    value: Mapped[dict[str, Any]]
