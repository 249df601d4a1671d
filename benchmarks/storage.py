"""Twenty retitles of a 58 MB deck through Slack, with previews: what they add to the database, and the worker's peak.

python -m benchmarks.storage [--slides N] [--sqlite]
"""

import argparse
import hashlib
import math
import sys
import tempfile

from sqlalchemy import func, select, text

from benchmarks.gauges import megabytes
from benchmarks.verdicts import Verdicts
from core.database import Database
from core.files import load_file
from core.settings import Settings
from core.tables import File, Part, Version
from tests.support.company import company
from tests.support.decks import photo_deck

DECK_BYTES, RETITLES = 58 * 10**6, 20
_SIZE = {
    "postgresql": "SELECT pg_database_size(current_database())",
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
}


def database_megabytes(database: Database) -> float:
    with database.read() as session:
        return session.scalar(text(_SIZE[database.engine.dialect.name])) / 10**6


def stored_megabytes(database: Database) -> float:
    """Of the files alone. The database's size also counts deleted previews, until it has reused their room."""
    with database.read() as session:
        return sum(session.scalar(select(func.sum(func.length(table.data)))) or 0 for table in (File, Part)) / 10**6


def stored_digests(database: Database) -> list[str]:
    """Worked out afresh from each version's bytes."""
    with database.read() as session:
        versions = session.scalars(select(Version).order_by(Version.number)).all()
        return [hashlib.sha256(load_file(session, one.workspace, one.digest)).hexdigest() for one in versions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slides", type=int, default=40, help="each has a picture of its own")
    parser.add_argument("--sqlite", action="store_true")
    options, verdicts = parser.parse_args(), Verdicts()
    deck = photo_deck(options.slides, math.isqrt(DECK_BYTES // options.slides // 3))
    settings = {"DECKMATE_PREVIEWS": "on", "DECKMATE_ENCODER": ""}
    with tempfile.TemporaryDirectory() as folder:
        if options.sqlite:
            settings["DATABASE_URL"] = f"sqlite:///{folder}/deckmate.db"
        with company(0, **settings) as site:
            site.start("web", "scheduler", "worker")
            database = Database(Settings(database_url=site.deployment.settings["DATABASE_URL"]))
            empty = database_megabytes(database)
            conversation = site.ask_to_retitle("U0", deck)
            seconds = [site.seconds_to_answer(conversation)]
            site.wait_until_idle()
            uploaded, stored = database_megabytes(database), stored_megabytes(database)
            for _ in range(RETITLES):
                site.ask_for_a_plain_edit(conversation)
                seconds.append(site.seconds_to_answer(conversation))
            print(f"{len(deck) / 10**6:.0f} MB, {options.slides} slides: {sum(seconds) / len(seconds):.1f} s a retitle")
            print(f"The upload and its first edit take {uploaded - empty:.1f} MB of the database")
            site.wait_until_idle()
            print(f"The retitles' files, once their previews are posted: {stored_megabytes(database) - stored:.2f} MB")
            verdicts.at_most(f"added by {RETITLES} more retitles (MB)", database_megabytes(database) - uploaded, 5)
            verdicts.at_most("the worker's peak memory (MB)", megabytes(site.processes[-1][1].pid, "VmHWM"), 500)
            seen = [deck, *(posted["data"] for posted in site.slack.decks(conversation.ts))]
            pairs = zip(seen, stored_digests(database), strict=True)
            differing = sum(hashlib.sha256(data).hexdigest() != digest for data, digest in pairs)
            verdicts.at_most("versions that differ from what Slack has", differing, 0)
    sys.exit(verdicts.missed > 0)


if __name__ == "__main__":
    main()
