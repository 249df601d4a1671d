"""Let the model compare the deck with the thread's earlier versions, and take slides from them."""

from pydantic import Field
from sqlalchemy import select

from core.model.prompts import quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from core.tables import Version
from core.text import clip_tokens
from core.translation import ENGLISH, speaking
from slides.deck import Deck
from slides.describe.slide import in_full
from workers.jobs.context import JobContext
from workers.revision.report import change_list
from workers.tools.look import must_exist
from workers.tools.workbench import Workbench


class Compare(Arguments):
    """List what has changed since an earlier version."""

    version: int
    slides: list[int] = Field([], description="also show these as they were then")


class EarlierVersions:
    def __init__(self, context: JobContext, bench: Workbench, tokens: int) -> None:
        self._context, self._bench, self._tokens = context, bench, tokens
        newest_first = select(Version).filter_by(thread_id=context.job.thread_id).order_by(Version.number.desc())
        with context.database.read() as session:
            self._digests = {version.number: version.digest for version in session.scalars(newest_first)}

    @property
    def tool(self) -> Tool[Compare]:
        return Tool("compare", Compare, self._run, only_reads=True)

    def shelve(self) -> None:
        """Offer each to operations, as the file "v3"."""
        for number, digest in self._digests.items():
            self._bench.shelf.add_stored(f"v{number}", digest)

    def _run(self, call: Compare) -> Result:
        if call.version not in self._digests:
            raise ToolError(f"The versions are {sorted(self._digests)}.")
        earlier = Deck(self._context.load(self._digests[call.version]))
        must_exist(earlier, call.slides)
        with speaking(ENGLISH):  # it is for the model
            changes = [str(change) for change in change_list(earlier, self._bench.before)] or ["Nothing has changed."]
        lines = [*(in_full(earlier, slide) for slide in call.slides), f"Since v{call.version}:", *changes]
        lines.append(f"Its slides' ids, in order: {earlier.slide_ids}")
        return Result(quoted("slides", clip_tokens("\n".join(lines), self._tokens)))
