"""The plainer form that a kind of slide takes when its own has no room for the content."""

from collections.abc import Iterable

from slides.content import (
    Actions,
    Column,
    Comparison,
    Items,
    KeyFigures,
    Listing,
    Picture,
    Point,
    Quote,
    References,
    Table,
    TwoColumns,
)

Elaborate = TwoColumns | KeyFigures | Comparison | Items | Quote | Picture | Actions | References


def simplified(slide: Elaborate) -> Listing | Table:
    """The same words, as a list or a table."""
    match slide:
        case Actions():
            rows = [[action.what, action.owner, action.date] for action in slide.actions]
            return Table(title=slide.title, notes=slide.notes, header=slide.header, rows=rows)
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
        case Picture():
            points = slide.points + lines(slide.caption)
        case References():
            points = [_labelled(entry.label, entry.url) for entry in slide.entries]
    return Listing(kind="bullets", title=slide.title, notes=slide.notes, points=points)


def lines(text: str, level: int = 0) -> list[Point]:
    return [Point(text=line, level=level) for line in text.split("\n") if line.strip()]


def _labelled(label: str, text: str) -> Point:
    return Point(text=": ".join(filter(None, [label, text])))


def _outline(columns: Iterable[Column]) -> list[Point]:
    points = []
    for column in columns:
        points += lines(column.heading)
        points += [Point(text=point.text, level=point.level + 1) for point in column.points]
    return points
