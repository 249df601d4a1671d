"""The workbook behind a chart, which PowerPoint opens for "Edit data"."""

import io
import re
from collections.abc import Callable, Mapping, Sequence

from lxml import etree

from core.errors import InputError
from slides.package import Package
from slides.snapshot import Series
from slides.xml import Element, tag

SHEET = "Sheet1"
_RANGE = re.compile(r"\(?'?(?P<sheet>.+?)'?!\$?([A-Z]+)\$?(\d+)(?::\$?([A-Z]+)\$?(\d+))?\)?")


def column_letters(column: int) -> str:
    """Counted from 0."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def new_workbook(
    labels: Sequence[str | float], label_format: str, series: Sequence[Series], formats: Sequence[str]
) -> bytes:
    """Labels down column A, and a series in each column after it."""
    from xlsxwriter import Workbook

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet(SHEET)
        for row, label in enumerate(labels, 1):
            if isinstance(label, str):
                sheet.write_string(row, 0, label)
            else:
                sheet.write_number(row, 0, label, book.add_format({"num_format": label_format}))
        for column, (one, code) in enumerate(zip(series, formats, strict=True), 1):
            sheet.write_string(0, column, one.name)
            sheet.write_column(1, column, one.values, book.add_format({"num_format": code}))
    return buffer.getvalue()


def with_numbers(data: bytes, changes: Mapping[str, Mapping[int, float | None]]) -> bytes | None:
    """The workbook with new numbers at these places in these ranges, and all else kept.

    None if that isn't safe, as when formulas would be left with stale results.
    """
    try:
        book = Package(data)
        for formula, values in changes.items():
            cells = _cells(book, formula)
            for place, value in values.items():
                if value is None or place >= len(cells) or (cell := cells[place]) is None:
                    return None
                cell.attrib.pop("t", None)
                cell[:] = []
                etree.SubElement(cell, str(cell.tag)[:-1] + "v").text = f"{value:.15g}"
        return book.save()
    except InputError:
        return None


def reworded(data: bytes, reword: Callable[[str], str]) -> bytes:
    """The workbook with new words in its cells, its tables' headings and its properties."""
    try:
        book = Package(data)
        for part in filter(
            re.compile(r"xl/(sharedStrings|worksheets/|tables/).*xml$|docProps/.*xml$").match, book.names
        ):
            for element in book.edit(part).iter("{*}t", "{*}tableColumn", "{*}title", "{*}subject", "{*}Company"):
                if element.text:
                    element.text = reword(element.text)
                if name := element.get("name"):
                    element.set("name", reword(name))
        return book.save() if book.is_changed else data
    except InputError:
        return data


def _cells(book: Package, formula: str) -> list[Element | None]:
    main, match = book.related("", "officeDocument"), _RANGE.fullmatch(formula)
    if main is None or match is None:
        return []
    name, left, top, right, bottom = match.groups()
    links = {link.id: link.target for link in book.relationships(main)}
    sheets = {sheet.get("name"): links.get(sheet.get(tag("r:id"), "")) for sheet in book.xml(main).iter("{*}sheet")}
    part = sheets.get(name.replace("''", "'"))
    if part is None or any(book.xml(other).find(".//{*}f") is not None for other in sheets.values() if other):
        return []
    cells = {cell.get("r"): cell for cell in book.edit(part).iter("{*}c")}
    if (right or left) == left:
        return [cells.get(f"{left}{row}") for row in range(int(top), int(bottom or top) + 1)]
    letters = [column_letters(column) for column in range(16384)]
    if bottom != top or left not in letters or right not in letters:
        return []
    return [cells.get(f"{letter}{top}") for letter in letters[letters.index(left) : letters.index(right) + 1]]
