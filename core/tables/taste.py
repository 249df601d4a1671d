"""What recall chose for a request, and how that went down."""

from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from core.tables.base import Derived


class TasteUpdate(Derived):
    """The user vectors are never stored, but worked out from these, so erasing one leaves no trace of it."""

    __tablename__ = "taste_updates"
    __table_args__ = (Index(None, "workspace", "person"),)

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    thread_id: Mapped[int]
    weights: Mapped[dict[str, Any]] = mapped_column(
        doc="By card id: its share of those chosen, less its probability. Unlike a vector, it suits any encoder."
    )
    match: Mapped[float] = mapped_column(doc="The best cosine between the request and a chosen card.")
    reward: Mapped[float | None] = mapped_column(doc="None until the person's next message.")
