"""Key figures, each with its label and its change or its progress towards a target."""

from dataclasses import replace
from functools import partial
from typing import ClassVar, Literal, Self

from pydantic import Field

from slides.blocks.base import Part
from slides.blocks.cards.grid import Slot, Tile, Tiled, value_size
from slides.blocks.context import Context
from slides.blocks.icons.library import IconName
from slides.colors import Ink
from slides.draw.markup import plain
from slides.draw.shapes import Drawn, Shape
from slides.look import Tone
from slides.snapshot import Box


class Figure(Part):
    value: str = Field(min_length=1, description="with its unit")
    label: str = ""
    change: str = Field("", description="or target")
    tone: Tone | None = Field(None, description="of the change, else of the value")
    progress: float | None = Field(None, ge=0, description="share of the target reached, as a bar")
    icon: IconName = ""


class Figures(Tiled):
    """Key figures. They arrange themselves in a row, a grid or a stack."""

    type: Literal["figures"] = "figures"
    items: list[Figure] = Field(min_length=1, max_length=12)

    weight: ClassVar[float] = 0.95
    tile_name: ClassVar[str] = "Key figure"

    def tiles(self, width: float, zoom: float, context: Context) -> list[Tile]:
        size = value_size([figure.value for figure in self.items], context.sizes.figure * zoom, width, context)
        label_size = min(round(context.sizes.label + 10 * (zoom - 1)), max(context.sizes.body, context.sizes.label))
        # A label stays well below its figure, even when that has had to shrink.
        label_size = min(label_size, max(size // 2, context.points(14)))
        # For one to stand out in the accent, the others must do without it.
        usual: Tone = "muted" if any(figure.tone == "accent" for figure in self.items) else "accent"
        return [_tile(figure, size, label_size, usual, context) for figure in self.items]

    def has_icons(self) -> bool:
        return any(figure.icon for figure in self.items)

    def zooms(self) -> tuple[float, ...]:
        return {1: (1, 1.4, 2.4), 2: (1, 1.2, 1.8)}.get(len(self.items), (1, 1.2))

    def describe(self) -> str:
        return "\n".join(_described(figure) for figure in self.items)

    def entries(self) -> int:
        return len(self.items)

    def part(self, start: int, stop: int) -> Self:
        return self.model_copy(update={"items": self.items[start:stop]})


def _tile(figure: Figure, size: float, label_size: float, usual: Tone, context: Context) -> Tile:
    look = context.look
    ground: Tone | None = "strong" if figure.tone == "strong" else None

    def slot(name: str, text: str, size: float, ink: Ink, gap: float, bold: bool = False) -> Slot:
        lines = [context.line(text, size, context.ink_on(ground, ink), bold=bold)] if text else []
        return Slot(name, lines, gap)

    value_ink = look.tone(figure.tone if figure.tone and (figure.tone == "accent" or not figure.change) else usual).ink
    bar = Slot("progress", gap=context.tight)
    if figure.progress is not None:
        fill = context.ink_on(ground, look.tone(figure.tone or "accent").ink)
        bar = replace(bar, height=6 * context.unit, draw=partial(_bar, figure.progress, fill, look.rule))
    slots = [
        slot("value", figure.value, size, value_ink, 0, bold=True),
        slot("label", figure.label, label_size, look.text, 0),
        bar,
        slot("change", figure.change, label_size, look.tone(figure.tone or "muted").ink, context.tight / 2, bold=True),
    ]
    return Tile(slots, ground, figure.icon)


def _bar(progress: float, fill: Ink, track: Ink, box: Box) -> list[Drawn]:
    reached = replace(box, width=box.width * min(progress, 1))
    return [Shape("Target", box, fill=track), Shape("Progress", reached, fill=fill, alt=f"{progress:.0%}")]


def _described(figure: Figure) -> str:
    remarks = [plain(figure.change), "" if figure.progress is None else f"{figure.progress:.0%}"]
    stated = ": ".join(plain(text) for text in (figure.label, figure.value) if text)
    return ", ".join(filter(None, [stated, *remarks]))
