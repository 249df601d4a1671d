"""The plainer form that a kind of slide takes when its own has no room for the content."""

from collections.abc import Iterable

from slides.content import (
    Actions,
    Column,
    Comparison,
    Items,
    KeyFigures,
    Listing,
    Point,
    Quote,
    Table,
    TwoColumns,
)
from slides.frame import Subheading


def as_table(slide: Actions) -> Table:
    """Without the columns that no action fills."""
    rows = [[action.what, action.owner, action.date] for action in slide.actions]
    kept = [column for column in range(3) if not column or any(row[column] for row in rows)]
    header, *rows = ([row[column] for column in kept] for row in ([*slide.header, "", "", ""], *rows))
    return Table(title=slide.title, notes=slide.notes, header=header, rows=rows)


def as_list(slide: TwoColumns | KeyFigures | Comparison | Items | Quote) -> Listing:
    match slide:
        case TwoColumns():
            points = _outline([slide.left, slide.right])
        case Comparison():
            points = _outline(slide.columns) + lines(slide.takeaway)
        case KeyFigures():
            points = [_labelled(figure.value, figure.label) for figure in slide.figures] + lines(slide.takeaway)
        case Items():
            points = [_labelled(item.heading, item.text) for item in slide.items]
        case Quote():
            points = lines(slide.quote) + lines(slide.attribution, level=1)
    return Listing(kind="bullets", title=slide.title, notes=slide.notes, points=points)


def lines(text: str, level: int = 0) -> list[Point]:
    return [Point(text=line, level=level) for line in text.split("\n") if line.strip()]


def _labelled(label: str, text: str) -> Point:
    return Point(text=": ".join(filter(None, [label, text])))


def _outline(columns: Iterable[Column]) -> list[Point]:
    points: list[Point] = []
    for column in columns:
        points += [Subheading(text=line.text) for line in lines(column.heading)]
        points += [Point(text=point.text, level=point.level + 1) for point in column.points]
    return points
