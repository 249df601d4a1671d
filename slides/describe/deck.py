"""A whole deck in words: its page, theme and layouts, and a line for each slide."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from core.errors import InputError
from slides.deck import Deck
from slides.describe.styles import quoted
from slides.editing.placeholders import slots_of
from slides.inheritance import FOOTER_TYPES
from slides.palette import THEME_COLORS
from slides.snapshot import Slide
from slides.xml import local_name

_LONGEST_TITLE = 100
_PROPERTIES = ("title", "subject", "creator", "keywords", "description")


def overview(deck: Deck) -> str:
    return f"{design(deck)}\n{slide_list(deck)}"


def design(deck: Deck) -> str:
    """The page, and each master's theme and layouts. A master that no slide uses is only named."""
    lines = [f"Page: {deck.page.width:.0f} x {deck.page.height:.0f} points."]
    lines += _properties(deck)
    uses = Counter(deck.layout_of(slide) for slide in deck.slide_ids)
    for master, part in deck.master_parts.items():
        layouts = [layout for layout in deck.layout_parts if deck.master_of(layout) == master]
        if uses and not any(uses[layout] for layout in layouts):
            lines.append(f"Master {master}: unused, with {len(layouts)} layouts from {min(layouts, default='none')}.")
            continue
        ancestry = deck.ancestry(part)
        colors = " ".join(f"{name} #{ancestry.palette.ink(name).base}" for name in THEME_COLORS)
        fonts = f"heading {ancestry.theme_font('major')}, body {ancestry.theme_font('minor')}"
        lines.append(f"Master {master}: {colors}. Fonts: {fonts}. Layouts:")
        lines += [f"  {layout} {quoted(deck.name_of(layout))}: {_slots(deck, layout)}" for layout in layouts]
    return "\n".join(lines)


def _properties(deck: Deck) -> list[str]:
    """Those that travel with the file, and that a recipient can read."""
    part = deck.package.related("", "core-properties")
    fields = {}
    # No edit needs them, so a file whose properties are damaged can still be revised.
    with suppress(InputError):
        fields = {local_name(one): one.text or "" for one in deck.package.xml(part)} if part else {}
    values = {name: fields.get(name, "").strip()[:_LONGEST_TITLE] for name in _PROPERTIES}
    shown = [f"{name} {quoted(value)}" for name, value in values.items() if value]
    return [f"File properties: {', '.join(shown)}."] if shown else []


def slide_list(deck: Deck) -> str:
    """Only what an audience sees is quoted. Notes and comments are merely noted."""
    starts = {section.slides[0]: section.name for section in deck.sections if section.slides}
    lines = [f"{len(deck.slide_ids)} slides, as number (id):"]
    for slide in deck.slides:
        if slide.id in starts:
            lines.append(f"Section {quoted(starts[slide.id])}")
        holds = ", ".join(_contents(slide))
        lines.append(f"{slide.number} ({slide.id}) {_title(slide)}" + (f" [{holds}]" if holds else ""))
    return "\n".join(lines)


def _slots(deck: Deck, layout: int) -> str:
    kinds = Counter(slot.kind for slot in slots_of(deck, deck.layout_parts[layout]) if slot.kind not in FOOTER_TYPES)
    return ", ".join(kind if count == 1 else f"{count} {kind}" for kind, count in kinds.items()) or "blank"


def _title(slide: Slide) -> str:
    words = slide.title or next((shape.text for shape in slide.with_role("subtitle", "body") if shape.text), "")
    words = " ".join(words.split())
    short = words[:_LONGEST_TITLE] + "…" * (len(words) > _LONGEST_TITLE)
    return short if slide.title else f"(no title) {short[:50]}".strip()


def _contents(slide: Slide) -> Iterator[str]:
    if slide.hidden:
        yield "hidden"
    kinds = Counter(item.kind for item in slide.items if item.kind not in ("text", "shape", "connector", "group"))
    for kind, count in kinds.items():
        yield kind if count == 1 else f"{count} {kind}s"
    if slide.notes:
        yield "notes"
    if slide.comments:
        yield "comments"
