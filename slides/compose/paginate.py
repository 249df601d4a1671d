"""Make content fit its layouts: shrink it to a floor, continue on another slide, or move the rest to the notes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.errors import InputError
from slides.compose.diagrams import diagram_pages
from slides.compose.divide import check_length, divide, trim
from slides.compose.graphics import chart_pages, on_one_page, picture_page, table_pages
from slides.compose.page import Page
from slides.compose.simplify import as_list, as_table, lines
from slides.content import (
    Actions,
    Chart,
    Headline,
    Listing,
    Picture,
    Point,
    References,
    SlideContent,
    Table,
    TwoColumns,
)
from slides.frame import Frame, Link, Subheading
from slides.pictures import read_picture
from slides.template import Purpose, Slot, Template

_MOST_POINTS = 8
_MOST_BRIEF_POINTS = 4
_WEB_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?(?:[/?#][^\s<>\"]*)?")


def paginate(
    slides: Sequence[SlideContent], template: Template, may_add_slides: bool, pictures: Mapping[str, bytes] = {}
) -> list[Page]:
    """Long tables always continue. Other kinds do when `may_add_slides`, and otherwise end in the notes."""
    paginator = _Paginator(template, may_add_slides, pictures)
    pages: list[Page] = []
    for slide in slides:
        group = paginator.pages(slide)
        group[0].notes = slide.notes
        for number, page in enumerate(group, 1):
            title = slide.title if len(group) == 1 else f"{slide.title} ({number}/{len(group)})"
            page.texts = {"title": lines(title), **page.texts}
            _trim_to_frames(page, template)
        pages += group
        check_length(len(pages))
    return pages


def _trim_to_frames(page: Page, template: Template) -> None:
    page.frames = {**template.layouts[page.purpose].frames, **page.frames}
    for slot, points in page.texts.items():
        if points:
            page.texts[slot], rest = trim(points, page.frames[slot])
            page.spill(rest)
    page.texts = {slot: points for slot, points in page.texts.items() if points}


@dataclass(frozen=True)
class _Paginator:
    template: Template
    may_add_slides: bool
    pictures: Mapping[str, bytes]

    def pages(self, slide: SlideContent) -> list[Page]:
        match slide:
            case Headline():
                return [Page(slide.kind, {"subtitle": lines(slide.subtitle)})]
            case Listing():
                return self._list_pages(slide)
            case TwoColumns():
                return self._column_pages(slide)
            case Table():
                return table_pages(slide, self.template)
            case Actions():
                pages = table_pages(as_table(slide), self.template)
                return pages if self.may_add_slides else [on_one_page(pages)]
            case Chart():
                return chart_pages(slide, self.template, self.may_add_slides)
            case Picture():
                if slide.picture not in self.pictures:
                    raise InputError(f"The picture “{slide.picture}” is missing. Attach it again.")
                return [picture_page(slide, read_picture(self.pictures[slide.picture]), self.template)]
            case References():
                return self._reference_pages(slide)
            case _:
                return diagram_pages(slide, self.template, self.may_add_slides) or self.pages(as_list(slide))

    def _list_pages(self, slide: Listing) -> list[Page]:
        points = [point for point in slide.points if point.text.strip()]
        if not points:
            return [Page("title_only")]
        if slide.kind == "bullets" and self._is_brief(slide.title, points):
            return [Page("brief", {"content": points})]
        return self._continued(slide.kind, points, self.template.frame(slide.kind, "content"))

    def _is_brief(self, title: str, points: list[Point]) -> bool:
        if "brief" not in self.template.layouts or len(points) > _MOST_BRIEF_POINTS:
            return False
        heading, content = (self.template.frame("brief", slot) for slot in ("title", "content"))
        return heading.size_to_fit(lines(title)) == heading.size and content.fullness(points, content.size) < 0.6

    def _continued(self, purpose: Purpose, points: list[Point], frame: Frame) -> list[Page]:
        def comfortable(run: Sequence[Point]) -> bool:
            size = min(frame.size, 17 * frame.unit)
            return sum(point.level == 0 for point in run) <= _MOST_POINTS and frame.fullness(run, size) <= 1

        runs = [points]
        if self.may_add_slides:
            # A point keeps its sub-points with it, unless they fill a slide by themselves.
            families = [part for family in _families(points) for part in divide(family, comfortable)]
            runs = [_joined(run) for run in divide(families, lambda run: comfortable(_joined(run)))] or runs
        return [Page(purpose, {"content": run}, {"content": frame}) for run in runs]

    def _column_pages(self, slide: TwoColumns) -> list[Page]:
        frames = self.template.layouts["two_column"].frames
        texts: dict[Slot, list[Point]] = {}
        sides: tuple[tuple[Slot, Slot], ...] = ("left_heading", "left"), ("right_heading", "right")
        for (above, slot), column in zip(sides, (slide.left, slide.right), strict=True):
            if above in frames:
                texts |= {above: lines(column.heading), slot: column.points}
            else:
                texts[slot] = [*(Subheading(text=line.text) for line in lines(column.heading)), *column.points]
        if self.may_add_slides and not all(frames[slot].size_to_fit(points) for slot, points in texts.items()):
            return self.pages(as_list(slide))
        return [Page("two_column", texts)]

    def _reference_pages(self, slide: References) -> list[Page]:
        points: list[Point] = []
        for entry in slide.entries:
            points += lines(entry.label)
            kind = Link if _WEB_ADDRESS.fullmatch(entry.url) else Point
            points += [kind(text=entry.url, level=1 if entry.label else 0)] if entry.url else []
        return self._continued("bullets", points, self.template.frame("bullets", "content").at_most(19))


def _families(points: list[Point]) -> list[list[Point]]:
    families: list[list[Point]] = []
    for point in points:
        # A line that ends in a colon stays with what it introduces.
        if families and (point.level or families[-1][-1].text.endswith((":", "："))):
            families[-1].append(point)
        else:
            families.append([point])
    return families


def _joined(families: Sequence[list[Point]]) -> list[Point]:
    return [point for family in families for point in family]
