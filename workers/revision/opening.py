"""The first turn of a revision. It holds enough for a simple edit to need no other."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.model.client import Model
from core.model.messages import Part, Prompt
from core.model.prompts import instructions, quoted
from core.text import clip_tokens, estimate_tokens, listed
from slides.deck import Deck
from slides.describe.deck import design, slide_list
from slides.describe.slide import LEGEND, visible_text
from slides.shapes import next_id
from templates.catalogue import describe_themes
from workers.jobs.context import JobContext
from workers.revision.plan import Commission
from workers.revision.rules import HouseRules
from workers.tools.inspect import Inspector
from workers.tools.look import Eyes
from workers.tools.workbench import Workbench

# Each is a share of the context, and the most tokens.
_IN_FULL, _VISIBLE, _LIST = (0.2, 9000), (0.06, 3000), (0.1, 4000)
_NEW_MATERIAL, _OLD_MATERIAL = (0.2, 40_000), (0.05, 1500)
_MOST_PICTURED = 12
_NOT_ALL_PICTURED = "Not all of those slides are pictured. Look at others if you need to."


def editor_instructions() -> str:
    return f"{instructions(__name__, 'act')}\n\n{LEGEND}"


@dataclass(frozen=True)
class Opening:
    context: JobContext
    model: Model
    commission: Commission
    bench: Workbench
    inspector: Inspector

    def prompt(self, house: HouseRules, *advice: str) -> Prompt:
        deck, studied = self.bench.before, self._studied()
        about_the_deck = f"{clip_tokens(design(deck), self._room(_VISIBLE))}\n{self._slide_list()}"
        details, in_full = self._details(studied)
        pictures = Eyes(self.context, self.model).view(self.bench, in_full[:_MOST_PICTURED])
        pictures += [_NOT_ALL_PICTURED] if pictures and len(studied) > min(len(in_full), _MOST_PICTURED) else []
        task: list[Part] = [quoted("slides", details), *pictures, self.context.quoted_history(6)]
        task += ["\n".join(self._facts(house)), *advice, self.context.quoted_request]
        return Prompt(editor_instructions(), task, shared=[quoted("deck", about_the_deck), *self._material()])

    def _room(self, budget: tuple[float, int]) -> int:
        return min(self.model.share(budget[0]), budget[1])

    def _slide_list(self) -> str:
        return clip_tokens(slide_list(self.bench.before), self._room(_LIST))

    def _studied(self) -> list[int]:
        """The slides to show in full, the most needed first."""
        contract, deck = self.commission.contract, self.bench.before
        named = [] if contract.slides == "all" else contract.slides
        is_about_all = contract.slides == "all" or (self.commission.is_question and not self.commission.see)
        wanted = [*named, *self.commission.see, *(deck.slide_ids if is_about_all else ())]
        return [slide for slide in dict.fromkeys(wanted) if slide in deck.slide_parts]

    def _details(self, studied: list[int]) -> tuple[str, list[int]]:
        """As many slides in full as there is room for, then the others' text. Also the ids of the former."""
        deck = self.bench.before
        texts: dict[int, str] = {}
        room = self._room(_IN_FULL)
        for slide in studied:
            text = self.inspector.described(slide, with_figures=self.commission.is_question)
            if estimate_tokens(text) > room and texts:
                break
            texts[slide] = clip_tokens(text, room)
            room -= estimate_tokens(text)
        in_full, room = list(texts), self._room(_VISIBLE)
        for slide in dict.fromkeys([*studied, *_nearest_first(deck, in_full)]):
            if slide not in texts:
                text = visible_text(deck, slide)
                room -= estimate_tokens(text)
                if room < 0:
                    break
                texts[slide] = text
        lines = [texts[slide] for slide in deck.slide_ids if slide in texts]
        if len(in_full) < len(deck.slide_ids):
            lines.append("(To edit a slide whose shapes are not listed here, inspect it first, or name them by role.)")
        return "\n\n".join(lines), in_full

    def _material(self) -> list[Part]:
        names = {file.name for file in self.context.attachments}
        sources = self.bench.sources
        is_needed = any(piece.source in names for piece in sources.evidence.material) or self.commission.is_question
        pictures = [picture for picture in sources.evidence.pictures if picture.source in names]
        return sources.shown(self._room(_NEW_MATERIAL if is_needed else _OLD_MATERIAL), pictures)

    def _facts(self, house: HouseRules) -> Iterator[str]:
        context, deck, standing = self.context, self.bench.before, self.bench.standing
        assert context.version is not None
        yield f"Today is {context.today:%A %Y-%m-%d}. The deck is at v{context.version.number}."
        yield f"Its file is named {context.version.stem}."
        yield from self._renumbering()
        if self.commission.is_question:
            yield "The request is a question. You can change nothing."
            return
        yield f"Your contract, by slide id: {self.commission.contract.model_dump_json(exclude_defaults=True)}"
        if self.commission.contract.add:
            yield f"Unused slide ids start at {next_id(deck.slide_ids, 256)}."
        if standing.locked:
            yield f"Locked, so to be left exactly as they are: ids {list(standing.locked)}."
            yield "Operations on all slides pass over those."
        if self.commission.locks:
            yield "The locking or unlocking that they ask for is done for you: unlocking first, locking last."
        if standing.brand:
            yield f"This workspace enforces the colours and fonts of the {standing.brand} template."
        if house.settings:
            yield f"This thread has settled on: {listed(house.settings)}. Composed slides get that by themselves."
        yield f"Files that operations can name: {clip_tokens(', '.join(self.bench.shelf), 200)}."
        if self.commission.contract.theme:
            yield " ".join(f"The {name} template: {line}" for name, line in describe_themes().items())
        if context.messages[0].all_or_nothing and not self.commission.is_refresh:
            yield "This request is all or nothing: if any part of it can't be done, edit nothing, and say which part."
        if context.job.question and len(context.messages) > 1:
            yield f"You asked this, and the end of the request answers it:\n{quoted('question', context.job.question)}"

    def _renumbering(self) -> Iterator[str]:
        seen, deck = self.context.seen_version, self.bench.before
        ids = Deck(self.context.load(seen.digest)).slide_ids if seen and seen.digest != self.commission.deck else []
        if seen and ids and ids != deck.slide_ids:
            numbers = ", ".join(f"{number} was id {slide}" for number, slide in enumerate(ids, 1))
            yield f"The writer was looking at v{seen.number}, so their slide numbers mean these: {numbers}."


def _nearest_first(deck: Deck, slides: list[int]) -> list[int]:
    """An agenda or summary comes early, so the start of the deck counts as near."""
    places = [1, *(deck.number_of(slide) for slide in slides)]
    return sorted(deck.slide_ids, key=lambda slide: min(abs(deck.number_of(slide) - place) for place in places))
