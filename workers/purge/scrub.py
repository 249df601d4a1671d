"""Make SQLite let go of deleted bytes."""

import logging
import sqlite3
from contextlib import closing

from sqlalchemy import update

from core.database import Database
from core.tables import PurgeMarker

logger = logging.getLogger(__name__)


def scrub(database: Database) -> bool:
    """Whether the database's files are now clean. PostgreSQL's never are for certain."""
    if database.engine.dialect.name != "sqlite":
        return False
    # Marked first, so that a purge which commits during the rewrite is still due for one.
    with database.write() as session:
        session.execute(update(PurgeMarker).values(scrubbed=True))
    if not (clean := _rewrite(database)):
        logger.warning("the database's files were not rewritten, so the scheduler will try again")
        with database.write() as session:
            session.execute(update(PurgeMarker).values(scrubbed=False))
    return clean


def _rewrite(database: Database) -> bool:
    # secure_delete misses the copies that rows leave behind when they move between pages, and the log has them all.
    with closing(database.engine.raw_connection()) as connection:
        try:
            connection.execute("VACUUM")
            blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            return False
    return not blocked
