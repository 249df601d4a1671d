"""A timeline that runs across, with a card for each event: below the line, or above and below by turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from slides.blocks.base import Size
from slides.blocks.context import Context
from slides.blocks.schedule.events import DOT, Entry, fractions_of
from slides.blocks.schedule.ruler import Ruler, legible_ruler
from slides.blocks.schedule.scale import Scale, finest_unit, scales
from slides.blocks.schedule.wording import date_wording
from slides.draw.shapes import Connector, Drawn, Shape, Stroke
from slides.draw.spacing import spread
from slides.draw.text import text_height
from slides.draw.wrapping import safe_width
from slides.geometry import right
from slides.snapshot import Box

# On a 960 by 540 page. Pairs are the least and the most.
_STEM, _PADDING, _CARD_WIDTH = (20, 50), (6, 22), (130, 250)


class Across:
    def __init__(self, entries: Sequence[Entry], sides: int, width: float, context: Context) -> None:
        self._entries, self._width, self._context = entries, width, context
        self._sides = [range(side, len(entries), sides) for side in range(sides)]
        self._ruler = _ruler_for(entries, width, context)
        per_side = len(entries) if sides == 1 else (len(entries) + 1) / 2
        narrowest, widest = (length * context.unit for length in _CARD_WIDTH)
        self._card_width = min((width + context.gap) / per_side - context.gap, widest)
        if self._ruler:
            # Narrow cards can stay nearer to their dates.
            longest = max(safe_width(entry.lines) for entry in entries) + 2 * context.gap
            self._card_width = min(self._card_width, max(longest, narrowest))
            self._offsets = [self._ruler.offset(entry.time) for entry in entries]
        else:
            margin = ((width + context.gap) / per_side - context.gap) / 2
            self._offsets = [margin + (width - 2 * margin) * fraction for fraction in fractions_of(entries)]
        self.text_width = max(self._card_width - 2 * context.tight, 1)
        self._text_height = max(text_height(entry.lines, self.text_width) for entry in entries)
        self._thickness = self._ruler.height + context.tight if self._ruler else DOT * context.unit

    @property
    def is_crowded(self) -> bool:
        """Whether some card would have to stand aside from its date."""
        centres = [pair for side in self._sides for pair in self._centres(side).items()]
        return any(abs(centre - self._offsets[index]) > self._card_width / 2 for index, centre in centres)

    @property
    def heights(self) -> Size:
        extras = ((stem + 2 * padding) * self._context.unit for stem, padding in zip(_STEM, _PADDING, strict=True))
        least, most = (self._thickness + len(self._sides) * (self._text_height + extra) for extra in extras)
        return Size(least, least + (most - least) / 5, most)

    def shapes(self, box: Box) -> Iterator[Drawn]:
        context, heights = self._context, self.heights
        height = min(box.height, heights.most)
        looseness = (height - heights.least) / (heights.most - heights.least)
        stem, padding = ((least + (most - least) * looseness) * context.unit for least, most in (_STEM, _PADDING))
        card_height = self._text_height + 2 * padding
        above = (card_height + stem) * (len(self._sides) - 1)
        band = Box(box.left, box.top + (box.height - height) / 2 + above, box.width, self._thickness)
        radius = DOT * context.unit / 2
        yield from self._line(band)
        for side in self._sides:
            is_above = side is not self._sides[-1]
            edge, outwards = (band.top, -1) if is_above else (band.bottom, 1)
            # On a ruler, a dot keeps clear of the names.
            foot = edge + outwards * radius / 2 if self._ruler else band.top + band.height / 2
            tip = edge + outwards * stem
            for index, centre in self._centres(side).items():
                left = box.left + centre - self._card_width / 2
                card = Box(left, tip - card_height if is_above else tip, self._card_width, card_height)
                entry, mark = self._entries[index], box.left + self._offsets[index]
                mark = min(max(mark, box.left + radius), right(box) - radius)
                nearest = min(max(mark, card.left + radius), right(card) - radius)
                yield entry.stem((mark, foot), (nearest, tip), context)
                yield self._card(entry, card, padding)
                yield entry.dot((mark, foot), context)

    def _card(self, entry: Entry, box: Box, padding: float) -> Shape:
        context = self._context
        lines = [replace(line, align="center") for line in entry.lines]
        fill = context.look.tone(entry.tone).tint if entry.tone else None
        # Dates line up, unless that would leave some cards half empty.
        is_even = len({len(own.lines) for own in self._entries}) == 1
        margins = (context.tight, padding if is_even else 0, context.tight, 0)
        card = context.panel(entry.name, box, lines, fill, padding=margins, anchor="t" if is_even else "ctr")
        if entry.tone in (None, "muted"):
            return card
        # A tint alone may be hard to tell from the other cards' colour.
        return replace(card, stroke=Stroke(context.look.tone(entry.tone).fill, 1.5))

    def _line(self, band: Box) -> Iterator[Drawn]:
        look = self._context.look
        if self._ruler is None:
            ends = [(x, band.top + band.height / 2) for x in (band.left, right(band))]
            yield Connector("Time", ends, Stroke(look.tone("muted").fill, 2.5), arrow_at_end=True)
            return
        swatch = look.tone("strong")
        yield Shape("Scale", band, fill=swatch.fill)
        yield from self._ruler.names(band.left, band.top + self._context.tight / 2, swatch.on_fill)
        for column in self._ruler.scale.columns[1:]:
            ends = [(band.left + self._ruler.offset(column.start), y) for y in (band.top, band.bottom)]
            yield Connector("Tick", ends, Stroke(look.ground, 1))

    def _centres(self, side: range) -> dict[int, float]:
        wanted = [self._offsets[index] for index in side]
        centres = spread(wanted, [self._card_width] * len(wanted), self._context.tight, 0, self._width)
        return dict(zip(side, centres, strict=True))


def _ruler_for(entries: Sequence[Entry], width: float, context: Context) -> Ruler | None:
    stretches = [entry.stretch for entry in entries if entry.stretch]
    if not stretches:
        return None
    start, end = min(own.start for own in stretches), max(own.end for own in stretches)
    options = scales(start, end, finest_unit(stretches), date_wording(context.language))
    return legible_ruler(map(_without_years, options), width, context)


def _without_years(scale: Scale) -> Scale:
    """The cards name those. A bare day's number still needs its month."""
    months = [replace(heading, label=heading.short_label) for heading in scale.headings if heading.short_label]
    return replace(scale, headings=months)
