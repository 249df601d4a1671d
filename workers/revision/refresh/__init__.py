"""REFRESH: last month's deck with this month's numbers. It needs no model."""

from workers.revision.refresh.stage import run

__all__ = ["run"]
