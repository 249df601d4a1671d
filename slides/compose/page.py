"""One slide's worth of content."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from slides.content import Chart, Point
from slides.frame import Frame
from slides.pictures import Bitmap
from slides.scene import Block
from slides.snapshot import Box
from slides.tables import Grid
from slides.template import Purpose, Slot


@dataclass(frozen=True)
class PlacedPicture:
    bitmap: Bitmap
    box: Box
    alt: str


@dataclass
class Page:
    purpose: Purpose
    texts: dict[Slot, list[Point]] = field(default_factory=dict)
    frames: dict[Slot, Frame] = field(default_factory=dict)  # those that differ from the layout's
    graphic: Chart | Grid | PlacedPicture | None = None
    blocks: list[Block] = field(default_factory=list)
    notes: str = ""
    overflow: list[str] = field(default_factory=list)  # text that goes on in the notes

    def spill(self, lines: Sequence[str]) -> None:
        self.overflow += lines

    @property
    def spilled(self) -> bool:
        return bool(self.overflow)

    @property
    def full_notes(self) -> str:
        return "\n".join(filter(None, [self.notes, *self.overflow]))
