"""A deck's colours and fonts, as they can be used for drawing on its slides."""

from collections.abc import Sequence

from slides.colors import READABLE, Ink, chroma, contrast, distance, hls, is_colorful, is_dark, luminance, readable
from slides.design.frames import FAINT
from slides.design.roles import main_body
from slides.design.survey import Survey
from slides.draw.text import Line
from slides.geometry import area, shared
from slides.look import AMBER, GREEN, RED, Look
from slides.snapshot import Box
from slides.xml import find

_NEUTRALS = ("bg1", "tx1", "bg2", "tx2")
_ALIKE = 0.22  # colours nearer than this can't be told apart in a chart
# The first accents of the themes that PowerPoint, LibreOffice and Google Slides start with.
_STOCK_ACCENTS = ("4472C4", "5B9BD5", "4F81BD", "156082", "BBE0E3", "00CC99", "18A303", "4285F4", "FFAB40")
_DEEP = 0.045  # the luminance below which a colour can't stand out from black text
_STATUS_HUES = {GREEN: (85, 165), AMBER: (28, 56), RED: (-18, 14)}  # in degrees


def read_look(survey: Survey, room: Box, title: Line, body: Line) -> Look:
    """`title` and `body` are the styles of the slide's own text."""
    neutrals = [survey.palette.ink(slot) for slot in _NEUTRALS]
    accents = [survey.palette.ink(f"accent{number}") for number in range(1, 7)]
    beneath = _beneath(survey, room, body, neutrals)
    ground = from_theme(beneath, neutrals, 0.06)
    cards = survey.own_cards
    accent = accents[0] if cards else _accent(survey, title.ink, accents, beneath)
    deep = _deep(ground, [accents[1]] if cards else [title.ink, neutrals[3], *accents[:2]], accent, bool(cards))
    panel = _panel(ground, neutrals[2], deep)
    grounds = [beneath, ground.rgb, panel.rgb]
    text = readable([*neutrals, body.ink] if is_colorful(body.ink.rgb) else [body.ink, *neutrals], grounds)
    muted = _muted(text, neutrals[3], grounds)
    good, warn, bad = (_status(default, accents[::-1]) for default in (GREEN, AMBER, RED))
    return Look(
        ground,
        panel,
        rule=ground.shifted(0.22) if is_dark(beneath) else muted.faded(beneath, 0.3),
        text=text,
        muted=muted,
        accent=readable([accent], grounds),
        strong=text if is_dark(beneath) else readable([deep], grounds),
        series=_series(accent, accents[:3] if cards else [*accents, *neutrals[2:]], muted, beneath),
        heading_font=title.font,
        body_font=body.font,
        cards=cards or "panel",
        good=good,
        warn=warn,
        bad=bad,
        deep=deep,
    )


def _beneath(survey: Survey, room: Box, body: Line, neutrals: Sequence[Ink]) -> str:
    holder = main_body(survey)
    if holder and not survey.is_plain_beneath(room) and contrast(body.ink.rgb, survey.ground_of(holder)) < FAINT:
        # Nobody sets text that faint, so something that was not understood lies beneath it.
        return max(neutrals, key=lambda ink: contrast(ink.rgb, body.ink.rgb)).rgb
    return survey.ground(room)


def _accent(survey: Survey, title: Ink, accents: list[Ink], ground: str) -> Ink:
    """The colour that the layout itself wears, or else the theme's first that stands out from the ground."""
    candidates = list(accents)
    worn = _worn_color(survey, title)
    if worn and (luminance(worn) > _DEEP or accents[0].base in _STOCK_ACCENTS):
        others = [survey.palette.ink(slot) for slot in ("tx2", "bg2")]
        candidates.insert(0, from_theme(worn, accents + others, 0.1))
    least = 3 if is_dark(ground) else 1.7
    showing = [ink for ink in candidates if is_colorful(ink.rgb) and contrast(ink.rgb, ground) >= least]
    vivid = [ink for ink in showing if luminance(ink.rgb) > _DEEP or ink is candidates[0]]
    return next(iter(vivid or showing), None) or readable(accents, [ground], 3)


def _worn_color(survey: Survey, title: Ink) -> str | None:
    """Many files keep Office's theme colours, and have the brand's only in their titles and artwork."""
    if is_colorful(title.rgb):
        return title.rgb
    shapes = [art for art in survey.art if not art.is_picture and find(art.element, "p:spPr") is not None]
    shapes.sort(key=lambda art: -area(shared(art.box, survey.page)))
    paints = (survey.paint(art) for art in shapes)
    return next((paint.color for paint in paints if paint and paint.opacity > 0.9 and is_colorful(paint.color)), None)


def _deep(ground: Ink, candidates: Sequence[Ink], accent: Ink, is_own: bool) -> Ink:
    """The ground of headers and bands: dark enough for white text, and distinct from the slide."""
    if is_dark(ground.rgb):
        if luminance(ground.rgb) > 0.07:
            return ground.shifted(-0.6)
        shades = ((candidates[0] if is_own else accent).faded(ground.rgb, share / 20) for share in range(12, 0, -1))
        return next((shade for shade in shades if contrast(shade.rgb, "FFFFFF") >= 6), ground.shifted(0.2))
    for ink in candidates:
        is_in_keeping = is_own or chroma(ink.rgb) < 0.25 or abs(hls(ink.rgb)[0] - hls(accent.rgb)[0]) < 0.15
        if (
            luminance(ink.rgb) < 0.07
            and chroma(ink.rgb) > 0.06
            and is_in_keeping
            and distance(ink.rgb, accent.rgb) > 0.15
        ):
            return ink
    return readable([accent.shifted(-0.45)], ["FFFFFF"], 9)


def _panel(ground: Ink, second_ground: Ink, deep: Ink) -> Ink:
    """A step from the ground: towards the text, unless that would leave too little contrast."""
    if 1.04 < contrast(second_ground.rgb, ground.rgb) < 1.17:
        return second_ground
    if luminance(ground.rgb) > 0.85:
        return deep.faded(ground.rgb, 0.06)
    towards, extreme = (1, "FFFFFF") if is_dark(ground.rgb) else (-1, "000000")
    panel = ground.shifted(0.08 if towards > 0 else -0.05)
    return panel if contrast(panel.rgb, extreme) >= 7 else ground.shifted(-towards * 0.35)


def _muted(text: Ink, second_text: Ink, grounds: Sequence[str]) -> Ink:
    def weakest(ink: Ink) -> float:
        return min(contrast(ink.rgb, ground) for ground in grounds)

    softer = [second_text] if chroma(second_text.rgb) < 0.2 else []
    softer += [text.faded(grounds[0], strength) for strength in (0.7, 0.8, 0.9)]
    return next((ink for ink in softer if READABLE <= weakest(ink) < weakest(text) * 0.85), text)


def _status(default: Ink, accents: Sequence[Ink]) -> Ink:
    """The theme's own green, amber or red, if it has a clear one."""
    low, high = _STATUS_HUES[default]
    for ink in accents:
        hue, lightness, _ = hls(ink.rgb)
        if (hue * 360 - low) % 360 <= high - low and chroma(ink.rgb) > 0.3 and 0.25 < lightness < 0.75:
            return ink
    return default


def _series(accent: Ink, others: Sequence[Ink], muted: Ink, ground: str) -> tuple[Ink, ...]:
    """Colours that show on this ground and differ from each other, led by the accent."""
    shades = [muted, muted.faded(ground, 0.36)]
    shades += [ink.faded(ground, strength) for strength in (0.72, 0.45) for ink in others]
    shades += [ink.shifted(0.5 if is_dark(ground) else -0.4) for ink in others]
    extremes = [muted.shifted(brightness) for brightness in (-1, 0.5, 0.95)]
    chosen = [accent]
    for candidates, least in ((others, _ALIKE), (shades, _ALIKE * 0.7), (shades, _ALIKE / 2), (extremes, _ALIKE * 0.7)):
        for ink in candidates:
            if contrast(ink.rgb, ground) > FAINT and all(distance(ink.rgb, other.rgb) > least for other in chosen):
                chosen.append(ink)
    return tuple(chosen[:6])


def from_theme(color: str, inks: Sequence[Ink], tolerance: float) -> Ink:
    nearest = min(inks, key=lambda ink: distance(ink.rgb, color))
    return nearest if distance(nearest.rgb, color) <= tolerance else Ink("", color)
