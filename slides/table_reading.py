"""Read a table's cells, with the fills and text styles that its table style gives them."""

from collections.abc import Mapping
from copy import deepcopy

from slides.inheritance import Ancestry, text_style, theme_color_name
from slides.package import Package
from slides.placement import on_page
from slides.shapes import paragraphs_of
from slides.snapshot import Cell, Paragraph, Shape
from slides.xml import DECLARATIONS, EMU_PER_POINT, Element, attribute, find, find_all, is_on, number, parse

_DEFAULT_MARGINS = {"marL": 91440, "marR": 91440, "marT": 45720, "marB": 45720}
# PowerPoint knows its default style, so files may name it without defining it.
_DEFAULT_STYLE_ID = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"
_PART = (
    '<a:{0}><a:tcTxStyle b="{1}"><a:schemeClr val="{2}"/></a:tcTxStyle><a:tcStyle><a:fill><a:solidFill>'
    '<a:schemeClr val="accent1"><a:tint val="{3}"/></a:schemeClr></a:solidFill></a:fill></a:tcStyle></a:{0}>'
)
_DEFAULT_PARTS = (
    _PART.format("wholeTbl", "def", "dk1", 20_000),
    *(_PART.format(name, "def", "dk1", 40_000) for name in ("band1H", "band1V")),
    *(_PART.format(name, "on", "lt1", 100_000) for name in ("firstRow", "lastRow", "firstCol", "lastCol")),
)


def table_style(package: Package, presentation: str, frame: Element) -> Element | None:
    name = frame.findtext(".//{*}tableStyleId")
    for part in package.all_related(presentation, "tableStyles"):
        for style in package.xml(part):
            if name and style.get("styleId") == name:
                return style
    if name == _DEFAULT_STYLE_ID:
        return parse(f"<a:tblStyle {DECLARATIONS}>{''.join(_DEFAULT_PARTS)}</a:tblStyle>")
    return find(frame, ".//a:tblPr/a:tableStyle")


def read_table(frame: Element, style: Element | None, ancestry: Ancestry, links: Mapping[str, str]) -> Shape:
    widths = [number(column.get("w")) / EMU_PER_POINT for column in find_all(frame, ".//a:gridCol")]
    rows = find_all(frame, ".//a:tr")
    flags = find(frame, ".//a:tblPr")
    switched_on = set() if flags is None else {name for name, value in flags.items() if is_on(value)}
    paragraphs: list[Paragraph] = []
    cells = []
    for row, row_element in enumerate(rows):
        for column, element in enumerate(find_all(row_element, "a:tc")):
            names = _style_parts(switched_on, row, column, len(rows), len(widths))
            parts = [part for name in names for part in find_all(style, f"a:{name}")]
            styles = _text_styles(parts)
            own = [ancestry.paragraph(paragraph, styles, links) for paragraph in paragraphs_of(element)]
            lines = range(len(paragraphs), len(paragraphs) + len(own))
            paragraphs += own
            cells.append(_cell(element, row, column, widths, lines, *_fill(element, parts, ancestry)))
    return Shape(
        0,
        "table",
        tuple(paragraphs),
        on_page(frame, ancestry.outer_box(frame)),
        grows=True,
        cells=tuple(cells),
        row_heights=tuple(number(row.get("h")) / EMU_PER_POINT for row in rows),
        column_widths=tuple(widths),
        has_header="firstRow" in switched_on,
    )


def _cell(
    element: Element, row: int, column: int, widths: list[float], lines: range, fill: str | None, fill_name: str
) -> Cell:
    left, right, top, bottom = (
        number(attribute(element, "a:tcPr", side), default) / EMU_PER_POINT
        for side, default in _DEFAULT_MARGINS.items()
    )
    column_span = int(number(element.get("gridSpan"), 1))
    return Cell(
        row,
        column,
        width=sum(widths[column : column + column_span]) - left - right,
        padding=top + bottom,
        lines=lines,
        row_span=int(number(element.get("rowSpan"), 1)),
        column_span=column_span,
        is_covered=is_on(element.get("hMerge")) or is_on(element.get("vMerge")),
        fill=fill,
        fill_name=fill_name,
    )


def _style_parts(switched_on: set[str], row: int, column: int, rows: int, columns: int) -> list[str]:
    """The parts of a table style that apply to a cell, strongest first."""
    edges = {
        "firstRow": row == 0,
        "lastRow": row == rows - 1,
        "firstCol": column == 0,
        "lastCol": column == columns - 1,
    }
    names = [name for name, applies in edges.items() if applies and name in switched_on]
    if "bandCol" in switched_on and not {"firstCol", "lastCol"} & set(names):
        names.append(f"band{(column - ('firstCol' in switched_on)) % 2 + 1}V")
    if "bandRow" in switched_on and not {"firstRow", "lastRow"} & set(names):
        names.append(f"band{(row - ('firstRow' in switched_on)) % 2 + 1}H")
    return [*names, "wholeTbl"]


def _text_styles(parts: list[Element]) -> list[Element]:
    styles = []
    for text in (text for part in parts for text in find_all(part, "a:tcTxStyle")):
        color = next((deepcopy(child) for child in text if str(child.tag).endswith("Clr")), None)
        flags = {name: str(int(value == "on")) for name, value in text.items() if value in ("on", "off")}
        styles.append(text_style(color, flags))
    return styles


def _fill(cell: Element, parts: list[Element], ancestry: Ancestry) -> tuple[str | None, str]:
    """Its colour, and the name of the theme colour that this follows."""
    holders = find_all(cell, "a:tcPr") + [fill for part in parts for fill in find_all(part, "a:tcStyle/a:fill")]
    for holder in holders:
        if any(str(child.tag).endswith("Fill") for child in holder):
            paint = ancestry.palette.plain_paint(holder)
            return ancestry.flattened(paint) if paint else None, theme_color_name(find(holder, "a:solidFill/*"))
    return None, ""
