"""The definition from which a built-in template is made. Lengths are points on a 960 by 540 page."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from slides.template import Purpose, Slot

# Slots of the theme, never fixed colours, so that changing the theme in PowerPoint restyles everything.
Ink = Literal["tx1", "tx2", "bg1", "bg2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6"]
Hex = Annotated[str, Field(pattern="^[0-9A-F]{6}$")]
Bounds = tuple[float, float, float, float]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Palette(_Strict):
    text: Hex
    background: Hex
    muted: Hex
    panel: Hex
    accents: Annotated[list[Hex], Field(min_length=6, max_length=6)]


class Ornament(_Strict):
    box: Bounds
    fill: Ink
    shape: Literal["rect", "ellipse", "pieWedge", "donut", "rtTriangle"] = "rect"
    turn: Literal[0, 90, 180, 270] = 0


class Placeholder(_Strict):
    """Whatever is left out is inherited from the master."""

    box: Bounds | None = None
    holds: Literal["text", "list", "numbers", "anything", "chart", "table"] = "text"
    size: float | None = None
    bold: bool = False
    color: Ink | None = None
    fill: Ink | None = None
    anchor: Literal["t", "ctr", "b"] | None = None
    padding: float | None = None


class LayoutDesign(_Strict):
    name: str
    slots: dict[Slot, Placeholder]
    ornaments: list[Ornament] = []
    background: Ink | None = None
    master_ornaments: bool = True
    footer: bool = True


class MasterDesign(_Strict):
    title: Bounds
    body: Bounds
    footer: Bounds
    slide_number: Bounds
    title_size: float
    body_size: float
    ornaments: list[Ornament]


class Theme(_Strict):
    name: str
    heading_font: str
    body_font: str
    palette: Palette
    master: MasterDesign
    layouts: dict[Purpose, LayoutDesign]
