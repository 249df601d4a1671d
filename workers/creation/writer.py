"""Have the model write a few of the outline's slides. Their faults come straight back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from core.errors import ModelError
from core.model.client import REPAIRS, Model
from core.model.messages import Part, Prompt
from core.model.prompts import instructions, quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from core.translation import tr
from slides.content import Headline, Listing, Point, WithBody
from slides.layout.tree import SlideTree
from workers.creation.proofing import Proofer
from workers.creation.storyline import Assignment
from workers.creation.written import Written
from workers.guard.figures import Support
from workers.tools.sources import Sources

_TURNS = 6
_EVIDENCE_SHARE, _MOST_EVIDENCE_TOKENS = 0.2, 12_000


class Page(Arguments):
    number: int
    slide: SlideTree
    support: Support = Support()


class Write(Arguments):
    """Hand in slides."""

    slides: list[Page] = Field(min_length=1)


class WriteHeadline(Arguments):
    """Hand in your slide."""

    slide: Headline


class WritePreset(Arguments):
    """Hand in your slide."""

    slide: WithBody = Field(discriminator="kind")


class WriteList(Arguments):
    """Hand in your slide, as a list of points."""

    title: str
    # A field of its own, because a server's grammar lets any list be empty.
    first_point: str = Field(min_length=1)
    more_points: list[str]
    notes: str = ""

    @property
    def slide(self) -> Listing:
        points = [Point(text=text) for text in (self.first_point, *self.more_points)]
        return Listing(kind="bullets", title=self.title, points=points, notes=self.notes)


@dataclass(frozen=True)
class Desk:
    """What all of a deck's writers share."""

    model: Model
    sources: Sources
    proofer: Proofer
    shared: Sequence[Part]  # the start of every writer's prompt
    has_all_material: bool  # `shared` holds it
    fixed_titles: Sequence[str]
    more_tools: Sequence[Tool[Any]]
    on_written: Callable[[], None]


class Writer:
    def __init__(self, desk: Desk, assignments: dict[int, Assignment]) -> None:
        """`assignments` are by slide number."""
        self._desk, self._assignments = desk, assignments
        self._latest: dict[int, Written] = {}
        self._accepted: set[int] = set()
        self._tries = 0

    def write(self) -> dict[int, Written]:
        """Each slide as last written. What is still wrong with it is marked when the deck is built."""
        desk, branch = self._desk, f"slides/{min(self._assignments)}"
        if desk.model.is_small:
            self._write_preset(branch)
        else:
            tools = [*desk.sources.tools(), *desk.more_tools, Tool("write_slides", Write, self._take, is_final=True)]
            desk.model.work(branch, self._prompt(), tools, _TURNS)
        if missing := self._assignments.keys() - self._latest.keys():
            desk.model.give_up(branch)
            raise ModelError(tr("The model gave me nothing usable for slide {number}.", number=min(missing)))
        return self._latest

    def _write_preset(self, branch: str) -> None:
        """A small model seldom mends a chart or table, so one that stays faulty is asked for again as a list."""
        (assignment,) = self._assignments.values()
        model, form = self._desk.model, WritePreset if assignment.has_body else WriteHeadline
        model.work(branch, self._prompt(), [Tool("write_slide", form, self._take_preset)], _TURNS)
        if assignment.has_body and self._latest and not self._accepted:
            self._tries, as_a_list = 0, Tool("write_slide", WriteList, self._take_preset)
            # The faulty slide can still be marked and sent.
            with suppress(ModelError):
                model.work(f"{branch}/list", self._prompt(), [as_a_list], _TURNS)

    def _prompt(self) -> Prompt:
        desk, assignments = self._desk, self._assignments
        ids = [name for one in assignments.values() for name in one.evidence if not desk.sources.unknown([name])]
        room = min(desk.model.share(_EVIDENCE_SHARE), _MOST_EVIDENCE_TOKENS)
        evidence = desk.sources.cited(ids, room, is_shown_already=desk.has_all_material)
        if not ids and not desk.has_all_material:
            words = " ".join(f"{one.title} {one.content}" for one in assignments.values())
            evidence = [quoted("material", desk.sources.evidence.search(words, room))]
        briefs = [f"{number}. {one.model_dump_json(exclude_defaults=True)}" for number, one in assignments.items()]
        task = [*evidence, "Yours to write:\n" + "\n".join(briefs)]
        return Prompt(instructions(__name__, "schema"), task, desk.shared)

    def _take(self, call: Write) -> Result:
        if strays := [page.number for page in call.slides if page.number not in self._assignments]:
            raise ToolError(f"Slide {strays[0]} is not yours. Yours are {list(self._assignments)}.")
        return self._judge({page.number: Written(tree=page.slide, support=page.support) for page in call.slides})

    def _take_preset(self, call: WritePreset | WriteHeadline | WriteList) -> Result:
        return self._judge(dict.fromkeys(self._assignments, Written(preset=call.slide)))

    def _judge(self, slides: dict[int, Written]) -> Result:
        self._tries += 1
        lines = []
        for number, written in slides.items():
            self._latest[number] = written
            problems = self._problems(number, written)
            lines += [f"Slide {number}: {problem}" for problem in problems]
            if problems:
                self._accepted.discard(number)
            elif number not in self._accepted:
                self._accepted.add(number)
                self._desk.on_written()
        waiting = [number for number in self._assignments if number not in self._accepted]
        if not waiting or (self._tries > REPAIRS and len(self._latest) == len(self._assignments)):
            return Result("Accepted.", ends=True)
        return Result("\n".join([*lines, f"Still to hand in: slides {waiting}."]), needs_reading=True)

    def _problems(self, number: int, written: Written) -> list[str]:
        desk, planned = self._desk, self._assignments[number].title
        slide = written.tree or written.preset
        problems = desk.proofer.problems(written, lenient=self._tries > 1 or written.tree is None)
        if slide and planned in desk.fixed_titles and slide.title != planned:
            problems.append(f"The person chose its title, so it must be exactly: {planned}")
        return problems
