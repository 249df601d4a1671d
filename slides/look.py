"""The colours and fonts of whatever is drawn on a template: cards, timelines, tables and charts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from slides.colors import READABLE, Ink, contrast, is_dark, luminance, readable

CardStyle = Literal["panel", "outline", "rule", "round"]
Tone = Literal["accent", "strong", "muted", "good", "warn", "bad"]


@dataclass(frozen=True)
class Font:
    name: str
    reference: str = ""  # "+mj-lt" or "+mn-lt" when it is the theme's

    @property
    def typeface(self) -> str:
        return self.reference or self.name


_LEAST_FOR_A_FILL = 2.2  # contrast with the ground
CODE_FONT = Font("Courier New")
GREEN, AMBER, RED = Ink("", "237A4B"), Ink("", "F0AB2E"), Ink("", "C2392B")


@dataclass(frozen=True)
class Swatch:
    """The colours of one tone."""

    fill: Ink  # solid: a bar, a header, a marked node
    on_fill: Ink  # text on that
    tint: Ink  # a soft ground, on which the look's `text` reads
    ink: Ink  # text or a line in this tone, which reads on the slide's ground, on a panel and on the tint


@dataclass(frozen=True)
class TableLook:
    text_size: float
    header: Ink
    on_header: Ink
    bands: tuple[Ink | None, Ink | None]  # of the first row and the second, and so on in turn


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
    good: Ink = GREEN
    warn: Ink = AMBER
    bad: Ink = RED
    deep: Ink | None = None  # the ground of headers and bands, where that is not `strong`
    table: TableLook | None = None  # that of the deck's own tables
    named: tuple[tuple[str, Ink], ...] = ()  # the colours that series and slices have elsewhere in the deck

    def tone(self, tone: Tone) -> Swatch:
        return _swatch(self, tone)

    def ink_on(self, fill: Ink) -> Ink:
        """The best of the look's own inks for text on this fill, or else white or black, one of which reads on any."""
        lighter, darker = (self.text, self.panel) if is_dark(self.ground.rgb) else (self.ground, self.text)
        inks = lighter, darker, lighter.shifted(1), darker.shifted(-1)
        return next(ink for ink in inks if contrast(ink.rgb, fill.rgb) >= READABLE)


@lru_cache(maxsize=512)
def _swatch(look: Look, tone: Tone) -> Swatch:
    ground = look.ground.rgb
    if tone == "muted":
        grey = look.muted.faded(ground, 0.45)
        return Swatch(grey, look.ink_on(grey), look.panel, look.muted)
    if tone == "strong":
        fill = look.deep or look.strong
        return Swatch(fill, look.ink_on(fill), _tint(look, fill), look.strong)
    own = look.series[0] if tone == "accent" else getattr(look, tone)
    fill = own
    if is_dark(ground):
        fill = readable([own], [ground], _LEAST_FOR_A_FILL)
    elif contrast(own.rgb, "FFFFFF") > 3:
        # Black on a middle tone passes the test but looks muddy, so the fill darkens until white reads.
        fill = readable([own], ["FFFFFF"])
    tint = _tint(look, own)
    return Swatch(fill, look.ink_on(fill), tint, readable([own], [ground, look.panel.rgb, tint.rgb]))


def _tint(look: Look, ink: Ink) -> Ink:
    """On a ground that is neither light nor dark, every tint is muddy, so the panel serves for all."""
    ground = look.ground.rgb
    if 0.05 < luminance(ground) < 0.7:
        return look.panel
    tint = ink.faded(ground, 0.2 if is_dark(ground) else 0.12)
    return tint if contrast(tint.rgb, look.text.rgb) >= READABLE else look.panel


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
