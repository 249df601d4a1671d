"""Make content fit its layouts: shrink it to a floor, continue on another slide, or move the rest to the notes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from core.errors import InputError
from slides.compose.simplify import simplified
from slides.content import Chart, Headline, Listing, Point, SlideContent, Table, TwoColumns
from slides.tables import fit_table
from slides.template import Frame, Purpose, Slot, Template

MAX_SLIDES = 200
_MOST_COLUMNS = 8
_MOST_POINTS = 8
_LONGEST_CELL = 600
Item = TypeVar("Item")


@dataclass
class Page:
    """One slide's content, known to fit."""

    purpose: Purpose
    texts: dict[Slot, list[Point]]
    notes: str
    rows: list[list[str]] = field(default_factory=list)
    chart: Chart | None = None
    spilled: bool = False

    def spill(self, lines: Sequence[str]) -> None:
        self.notes = "\n".join(filter(None, [self.notes, *lines]))
        self.spilled = self.spilled or bool(lines)


def paginate(slides: Sequence[SlideContent], template: Template, may_add_slides: bool) -> list[Page]:
    """Long tables always continue. Long lists do when `may_add_slides`, and otherwise end in the notes."""
    pages: list[Page] = []
    for slide in slides:
        group = _pages(slide, template, may_add_slides)
        for number, page in enumerate(group, 1):
            title = slide.title if len(group) == 1 else f"{slide.title} ({number}/{len(group)})"
            page.texts["title"] = _lines(title)
            page.texts = {slot: points for slot, points in page.texts.items() if points}
            for slot, points in page.texts.items():
                page.texts[slot], rest = _trim(points, template.frame(page.purpose, slot))
                page.spill(rest)
        pages += group
        _check_length(len(pages))
    return pages


def _pages(slide: SlideContent, template: Template, may_add_slides: bool) -> list[Page]:
    match slide:
        case Headline():
            return [Page(slide.kind, {"subtitle": _lines(slide.subtitle)}, slide.notes)]
        case Chart():
            purpose: Purpose = "chart" if slide.takeaway else "bullets"
            return [Page(purpose, {"takeaway": _lines(slide.takeaway)}, slide.notes, chart=slide)]
        case Table():
            return _table_pages(slide, template)
        case TwoColumns():
            left, right = slide.left, slide.right
            texts: dict[Slot, list[Point]] = {
                "left_heading": _lines(left.heading),
                "left": left.points,
                "right_heading": _lines(right.heading),
                "right": right.points,
            }
            if not may_add_slides or all(template.frame("two_column", s).scale_to_fit(p) for s, p in texts.items()):
                return [Page("two_column", texts, slide.notes)]
            points = [point for side in (left, right) for point in _lines(side.heading) + _indented(side.points)]
            return _pages(Listing(kind="bullets", title=slide.title, points=points, notes=slide.notes), template, True)
        case Listing(points=[]):
            return [Page("title_only", {}, slide.notes)]
        case Listing():
            frame, runs = template.frame(slide.kind, "content"), [slide.points]
            if may_add_slides:
                runs = _divide(slide.points, lambda points: _comfortable(points, frame))
            return [Page(slide.kind, {"content": run}, "" if i else slide.notes) for i, run in enumerate(runs)]
        case _:
            return _pages(simplified(slide), template, may_add_slides)


def _comfortable(points: Sequence[Point], frame: Frame) -> bool:
    return sum(point.level == 0 for point in points) <= _MOST_POINTS and frame.scale_to_fit(points) is not None


def _table_pages(slide: Table, template: Template) -> list[Page]:
    purpose: Purpose = "table" if slide.takeaway else "bullets"
    frame = template.frame(purpose, "content")
    pages: list[Page] = []
    # A wide table continues too, repeating its first column.
    for columns in _divide(range(1, len(slide.header)), lambda run: len(run) < _MOST_COLUMNS) or [[]]:
        header, *rows = ([row[0], *(row[c] for c in columns)] for row in (slide.header, *slide.rows))

        def fits(run: Sequence[list[str]], header: list[str] = header) -> bool:
            return fit_table([header, *run], frame) is not None

        for run in _divide(rows, fits) or [[]]:
            page = Page(purpose, {"takeaway": _lines(slide.takeaway)}, "" if pages else slide.notes, [header, *run])
            pages.append(_with_short_cells(page, frame))
    return pages


def _with_short_cells(page: Page, frame: Frame) -> Page:
    """A single row may be taller than the slide."""
    rows, longest = page.rows, _LONGEST_CELL
    while longest and fit_table(rows, frame) is None:
        rows = [[_cut(cell, longest) for cell in row] for row in page.rows]
        longest = longest * 2 // 3
    cut = zip((cell for row in page.rows for cell in row), (cell for row in rows for cell in row), strict=True)
    page.spill([whole for whole, shown in cut if whole != shown])
    return replace(page, rows=rows)


def _divide(items: Sequence[Item], fits: Callable[[Sequence[Item]], bool]) -> list[list[Item]]:
    """The fewest runs that fit, evened out so that the last is not a lone item."""

    def fill(most: int) -> list[list[Item]]:
        runs: list[list[Item]] = []
        for item in items:
            if runs and len(runs[-1]) < most and fits([*runs[-1], item]):
                runs[-1].append(item)
            else:
                runs.append([item])
                _check_length(len(runs))
        return runs

    full = fill(len(items))
    even = fill(math.ceil(len(items) / len(full))) if len(full) > 1 else full
    return even if len(even) == len(full) else full


def _trim(points: list[Point], frame: Frame) -> tuple[list[Point], list[str]]:
    """The points that fit, and the full text of those that don't."""
    count = 0
    while count < len(points) and frame.scale_to_fit(points[: count + 1]):
        count += 1
    shown, length = points[:count], min(len(points[0].text), 2000)
    while not shown:
        length = length * 9 // 10
        opening = [Point(text=_cut(points[0].text, length), level=points[0].level)]
        shown = opening if not length or frame.scale_to_fit(opening) else []
    return shown, [point.text for point in points[count:]]


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"


def _lines(text: str) -> list[Point]:
    return [Point(text=line) for line in text.split("\n") if line.strip()]


def _indented(points: list[Point]) -> list[Point]:
    return [Point(text=point.text, level=point.level + 1) for point in points]


def _check_length(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise InputError(f"That would take more than {MAX_SLIDES} slides, which is the limit. Send it in parts.")
