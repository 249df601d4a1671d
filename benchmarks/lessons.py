"""Whether lessons help: the same edits, one after another in one workspace, with them and without.

    python -m benchmarks.lessons

It uses whichever model the environment names. A prompt that is the same in both runs gets the same reply, so any
difference comes from the lessons and not from chance. Reading the intent is left out, since no lesson bears on it.
"""

import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from core.model.endpoint import Completion, Endpoint, Turn
from core.model.schema import Schema
from core.settings import Settings
from core.tables import Intent, Job, ModelCall, Stage, StoredLesson
from tests.support.decks import foreign_deck
from tests.support.desk import Desk

# Each kind comes three times, in other words. The reply, which is worked out from the files, shows what was done.
CASES = [
    ("the worries could do with an underlined heading", "Slide 6: title is now underlined"),
    ("we've shut York, so it shouldn't be in the table", "Slide 5: removed the row “York”.*"),
    ("returns were really 4.5%", "Slide 3: .*3.5%.* → .*4.5%.*"),
    ("第三页的标题换成绿色", "Slide 3: title is now green"),
    ("I'd like the heading over the agenda to be italic", "Slide 2: title is now italic"),
    ("Leeds no longer belongs in the table", "Slide 5: removed the row “Leeds”.*"),
    ("sales rose by 14% in the end", "Slide 3: title .*12%.* → .*14%.*"),
    ("把第六页的正文设成紫色", "Slide 6: text is now purple"),
    ("can the worries be listed in italics", "Slide 6: text is now italic"),
    ("lose York from the table of shops", "Slide 5: removed the row “York”.*"),
    ("that 3.5% for returns is out of date, it's 2.8%", "Slide 3: .*3.5%.* → .*2.8%.*"),
    ("第二页标题用橙色", "Slide 2: title is now orange"),
]


class Remembering(Endpoint):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.replies: dict[str, Completion] = {}

    def complete(self, turns: list[Turn], schema: Schema, name: str, max_tokens: int) -> Completion:
        if (prompt := json.dumps(turns)) not in self.replies:
            self.replies[prompt] = super().complete(turns, schema, name, max_tokens)
        return self.replies[prompt]


def verdict(desk: Desk, thread: str, request: str, expected: str) -> str:
    desk.say("", {"deck.pptx": foreign_deck()}, thread=thread)
    job = desk.accept(request, thread=thread)
    with desk.database.write() as session:
        stored = session.get_one(Job, job.id)
        stored.stage, stored.intent = Stage.PLAN, Intent.MODIFY
    turn = desk.finish(job)
    return "declined" if turn.outcome != "revised" else "right" if re.fullmatch(expected, turn.text) else "wrong"


def run(settings: Settings, endpoint: Remembering) -> None:
    desk, verdicts, asked_before = Desk(settings), [], len(endpoint.replies)
    desk.services = replace(desk.services, endpoint=endpoint)
    for place, (request, expected) in enumerate(CASES):
        earlier = len(desk.rows(ModelCall))
        verdicts.append(verdict(desk, str(place), request, expected))
        print(f"  {verdicts[-1]:8} {len(desk.rows(ModelCall)) - earlier} calls  {request}", flush=True)
    tally = ", ".join(f"{verdicts.count(kind)} {kind}" for kind in ("right", "declined", "wrong"))
    calls, new = len(desk.rows(ModelCall)), len(endpoint.replies) - asked_before
    print(f"Lessons {settings.deckmate_lessons}: {tally}; {calls} calls, {new} with a prompt not seen before; ", end="")
    print(f"{len(desk.rows(StoredLesson))} lessons learnt", flush=True)
    desk.database.engine.dispose()


def main() -> None:
    if not Settings().has_model:
        raise SystemExit("This needs a model: set OPENAI_API_KEY or OPENAI_BASE_URL.")
    endpoint = Remembering(Settings())
    for lessons in ("off", "on"):
        with tempfile.TemporaryDirectory() as home:
            alone = {"deckmate_home": Path(home), "database_url": None, "redis_url": None, "deckmate_previews": "off"}
            run(Settings(**alone, deckmate_lessons=lessons), endpoint)


if __name__ == "__main__":
    main()
