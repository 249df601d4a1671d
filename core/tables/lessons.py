"""What went wrong in earlier revisions, and what then worked. It names nobody and holds only codes."""

from datetime import datetime

from sqlalchemy import PrimaryKeyConstraint
from sqlalchemy.orm import Mapped

from core.tables.base import Row
from core.tables.work import Stage


class StoredLesson(Row):
    __tablename__ = "lessons"
    __table_args__ = (PrimaryKeyConstraint("workspace", "stage", "codes"),)

    stage: Mapped[Stage]
    codes: Mapped[str]
    worth: Mapped[float]
    used_at: Mapped[datetime]
    dropped_at: Mapped[datetime | None]
