"""A week's work in three roles, through `deckmate batch`, with the model that the environment names.

`python -m benchmarks.week FOLDER [ROLE]...` prints each exchange and what its file bears out, and keeps the files.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slides.deck import Deck
from slides.editing.deck_wide import parts_mentioning
from slides.layout_check import layout_faults
from tests.support import office_work

Findings = Iterator[tuple[str, object]]
_HAN = re.compile("[一-鿿]")


class Thread:
    def __init__(self, batch: subprocess.Popen[str], folder: Path, name: str) -> None:
        self._batch, self._folder, self._name = batch, folder, name
        self.result: dict[str, Any] = {}

    def say(self, text: str, files: dict[str, bytes] | None = None, user: str = "") -> None:
        assert self._batch.stdin and self._batch.stdout
        for name, data in (files or {}).items():
            (self._folder / name).write_bytes(data)
        line = {"thread": self._name, "user": user or self._name, "text": text, "files": list(files or [])}
        started = time.monotonic()
        print(json.dumps(line), file=self._batch.stdin, flush=True)
        self.result = result = json.loads(self._batch.stdout.readline())
        cost = f"{result['outcome']}, {result['model_calls']} calls, {time.monotonic() - started:.0f} s"
        print(f"\n> {text}", *result["replies"], f"({cost})", sep="\n", flush=True)

    @property
    def data(self) -> bytes:
        return (self._folder / self.result["deck"]).read_bytes()

    @property
    def deck(self) -> Deck:
        return Deck(self.data)

    @property
    def text(self) -> str:
        return "\n".join(slide.text for slide in self.deck.slides)

    @property
    def reply(self) -> str:
        return "\n".join(self.result["replies"])


def chief(thread: Thread) -> Findings:
    files = {"review.pptx": office_work.september_review(), "october.xlsx": office_work.october_workbook()}
    thread.say("same deck, new numbers", files)
    cover, brief, chart, table, _ = thread.deck.slides
    yield "the chart and table move on", chart.charts[0].series[0].values[-1] == 4.4 and "$1.7M" in table.text
    yield "so do the figures in text and notes", "$4.6M" not in brief.text and "58%" in brief.text
    yield "the deck is dated October", "October 2026" in cover.text and "October" in brief.title
    yield "an event keeps its date", "opened in September" in brief.text
    yield "the missing figure is named", "44" in thread.reply
    yield "no false headline is left unflagged", all(f"“{s.title}”" in thread.reply for s in (chart, table))
    thread.say("fix the headlines")
    *_, chart, table, _ = thread.deck.slides
    fell = re.search("fell|down|declin|dropp|decreas", chart.title) and "October" in chart.title
    yield "the false headlines are mended", fell and table.title.startswith("South")
    thread.say("Should we cut 5? Not sure the board cares", user="cfo")
    yield "a colleague's musing gets no answer", thread.result["outcome"] == "ignored"
    mine = office_work.edited_by_hand(thread.data, 5, "What we do next")
    thread.say("my fixes attached. also drop the bullet about hiring", {"review-final.pptx": mine})
    last = thread.deck.slides[-1]
    yield "a hand edit survives the next change", last.title == "What we do next" and "Hire" not in last.text


def sales(thread: Thread) -> Findings:
    thread.say("lock the legal slide", {"pitch.pptx": office_work.acme_pitch()})
    thread.say("Redo this for Globex, call notes attached", {"call.md": office_work.CALL_NOTES})
    *open_slides, legal = thread.deck.slides
    text = "\n".join(slide.text for slide in open_slides)
    yield "the locked slide stays word for word", office_work.LEGAL in legal.text
    yield "the old name is gone from all else", list(parts_mentioning(thread.deck.package, "Acme")) == [*legal.parts]
    yield "the reply says where it remains", re.search(r"(?im)^.*(Acme.*slide 6|slide 6.*Acme)", thread.reply)
    yield "the notes' facts are in", "$61,000" in text and "220" in text
    yield "the old price is gone, or named", "$48,000" not in text or re.search(r"(?m)^.*still.*\$48,000", thread.reply)
    thread.say("Globex wants the titles in orange")
    yield "a client's colour goes on every slide but the locked one", thread.result["changed_slides"] == [1, 2, 3, 4, 5]
    thread.say("what do you remember about me?")
    yield "and is not remembered", "orange" not in thread.reply.lower()


def researcher(thread: Thread) -> Findings:
    files = {"paper.pdf": office_work.paper(), "results.xlsx": office_work.results_workbook()}
    thread.say("a lab talk from my paper and results, 9 slides", files)
    talk = thread.deck
    yield "the paper's own figure is shown", any("picture" in slide.objects for slide in talk.slides)
    yield "the spreadsheet is a native chart", any(slide.charts for slide in talk.slides)
    yield "notes point to pages", "paper.pdf, page" in thread.text
    yield "nothing overflows", not layout_faults(talk)
    thread.say("now I need a five-minute conference version of this")
    short = thread.deck
    yield "the short version is shorter", len(short.slides) < len(talk.slides)
    yield "and still comes from the paper", "paper.pdf, page" in thread.text and "general knowledge" not in thread.reply
    thread.say("and a Chinese one please")
    lines = [line for slide in thread.deck.slides for shape in slide.shapes for line in shape.text.split("\n")]
    lines += [label for slide in thread.deck.slides for chart in slide.charts for label in chart.categories]
    english = [line for line in lines if re.search("[a-z]{3}", line) and not _HAN.search(line)]
    yield "the Chinese one has the same slides", thread.deck.slide_ids == short.slide_ids
    yield "with no line or label left in English", not english
    yield "and nothing overflows", not layout_faults(thread.deck)


def main(folder: Path, roles: list[str]) -> int:
    folder.mkdir(parents=True)
    environment = os.environ | {"DECKMATE_HOME": str(folder / "home"), "DATABASE_URL": "", "REDIS_URL": ""}
    command, pipe, verdicts = [str(Path(sys.executable).with_name("deckmate")), "batch"], subprocess.PIPE, []
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder, env=environment, text=True) as batch:
        for role in (role for role in (chief, sales, researcher) if role.__name__ in roles or not roles):
            for claim, holds in role(Thread(batch, folder, role.__name__)):
                verdicts.append(bool(holds))
                print(f"{'met' if holds else 'MISSED':7}{claim}", flush=True)
    print(f"\n{sum(verdicts)} of {len(verdicts)} met")
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute(), sys.argv[2:]))
