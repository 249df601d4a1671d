"""The colours and fonts of whatever is drawn on a template: cards, timelines, tables and charts."""

from dataclasses import dataclass
from typing import Literal

from slides.colors import READABLE, Ink, contrast

CardStyle = Literal["panel", "outline", "rule", "round"]


@dataclass(frozen=True)
class Font:
    name: str
    reference: str = ""  # "+mj-lt" or "+mn-lt" when it is the theme's

    @property
    def typeface(self) -> str:
        return self.reference or self.name


@dataclass(frozen=True)
class Look:
    """`text`, `muted`, `accent` and `strong` all read on both `ground` and `panel`."""

    ground: Ink
    panel: Ink
    rule: Ink
    text: Ink
    muted: Ink
    accent: Ink
    strong: Ink
    series: tuple[Ink, ...]
    heading_font: Font
    body_font: Font
    cards: CardStyle = "panel"
    scale: float = 1  # below 1 for a template with small titles, which drawn text must not outgrow

    def ink_on(self, fill: Ink) -> Ink:
        # White or black reads on anything.
        inks = self.ground, self.text, self.ground.shifted(1), self.text.shifted(-1)
        return next(ink for ink in inks if contrast(ink.rgb, fill.rgb) >= READABLE)


_BLACK, _WHITE = Ink("tx1", "000000"), Ink("bg1", "FFFFFF")
_OFFICE_ACCENTS = ("4472C4", "ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47")
# For drawing on a deck whose template has not been studied. It takes on that deck's theme.
PLAIN = Look(
    ground=_WHITE,
    panel=_WHITE.shifted(-0.05),
    rule=_WHITE.shifted(-0.15),
    text=_BLACK,
    muted=_BLACK,
    accent=Ink("accent1", _OFFICE_ACCENTS[0]),
    strong=_BLACK,
    series=tuple(Ink(f"accent{number}", color) for number, color in enumerate(_OFFICE_ACCENTS, 1)),
    heading_font=Font("Arial", "+mj-lt"),
    body_font=Font("Arial", "+mn-lt"),
)
