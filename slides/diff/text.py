"""Differences in a shape's words, in how they look, and in where they lead."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import zip_longest

from slides.diff.model import Aspect, Color, Difference, Value
from slides.matching import heirs_of
from slides.snapshot import Cell, Paragraph, Run, Shape

_OF_RUNS = ("color", "size", "bold", "italic", "underline", "font", "strike", "highlight", "baseline")
_SPACINGS = ("line_spacing", "space_before", "space_after")
_OF_PARAGRAPHS = ("align", "level", "bullet", *_SPACINGS)
_SLIDE_NUMBER = "slidenum"
_LEAST_LIKENESS = 0.5
_MOST_COMPARISONS = 400


def lines_of(shape: Shape | None) -> list[str]:
    """Its paragraphs that hold any text. A slide number is "#", since it follows the slide's place."""
    lines = map(_words, shape.paragraphs if shape else ())
    return [line for line in lines if line.strip()]


def line_differences(old: Sequence[str], new: Sequence[str], aspect: Aspect = Aspect.WORDS) -> Iterator[Difference]:
    if old == new:
        return
    if sorted(old) == sorted(new):
        yield Difference(aspect, tuple(old), tuple(new), "order")
        return
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            for gone, come in _paired(old[start:end], new[new_start:new_end]):
                yield Difference(aspect, gone, come)


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """Line for line if there are as many. Otherwise a line goes only with a later form of itself."""
    if len(old) == len(new) or len(old) * len(new) > _MOST_COMPARISONS:
        yield from zip_longest(old, new)
        return
    left = list(new)
    for line in old:
        alike = get_close_matches(line, left, n=1, cutoff=_LEAST_LIKENESS)
        yield line, left.pop(left.index(alike[0])) if alike else None
    yield from ((None, line) for line in left)


def link_differences(old: Iterable[str], new: Iterable[str]) -> Iterator[Difference]:
    was, now = (list(dict.fromkeys(filter(None, links))) for links in (old, new))
    gone = [link for link in was if link not in now]
    come = [link for link in now if link not in was]
    for before, after in zip_longest(gone, come):
        yield Difference(Aspect.LINK, before, after)


def style_differences(old: Shape, new: Shape) -> Iterator[Difference]:
    if old.anchor != new.anchor:
        yield Difference(Aspect.STYLE, (old.anchor,), (new.anchor,), "anchor")
    if old.paragraphs == new.paragraphs:
        return
    was, now = _filled(old), _filled(new)
    pairs = _in_same_cells(old, new) if old.cells else _with_same_words(was, now)
    for attribute in (*_OF_RUNS, *_OF_PARAGRAPHS):
        replaced, fresh = _changed_values(pairs, attribute)
        fresh |= _unprecedented(was, now, attribute)
        if fresh:
            partly = any(not _value_set(paragraph, attribute) <= fresh for paragraph in now)
            yield Difference(Aspect.STYLE, _ordered(replaced), _ordered(fresh), attribute, partly=partly)


def _words(paragraph: Paragraph) -> str:
    return "".join("#" if run.field_type == _SLIDE_NUMBER else run.text for run in paragraph.runs)


def _filled(shape: Shape) -> list[Paragraph]:
    return [paragraph for paragraph in shape.paragraphs if paragraph.text.strip()]


def _with_same_words(old: list[Paragraph], new: list[Paragraph]) -> list[tuple[Paragraph, Paragraph]]:
    matcher = SequenceMatcher(None, [line.text for line in old], [line.text for line in new], autojunk=False)
    pairs: list[tuple[Paragraph, Paragraph]] = []
    for start, new_start, length in matcher.get_matching_blocks():
        pairs += zip(old[start : start + length], new[new_start : new_start + length], strict=True)
    return [(was, now) for was, now in pairs if was != now]


def _in_same_cells(old: Shape, new: Shape) -> list[tuple[Paragraph, Paragraph]]:
    """A table repeats its words and numbers, so each is known by its row and column too."""
    rows, columns = (heirs_of(was, now) for was, now in zip(_labels(old), _labels(new), strict=True))
    earlier: dict[tuple[int | None, int | None, str], Paragraph] = {
        (cell.row, cell.column, paragraph.text): paragraph for cell, paragraph in _in_cells(old)
    }
    row_was, column_was = dict(enumerate(rows)), dict(enumerate(columns))
    pairs = (
        (earlier.get((row_was.get(cell.row), column_was.get(cell.column), now.text)), now)
        for cell, now in _in_cells(new)
    )
    return [(was, now) for was, now in pairs if was and was != now]


def _labels(table: Shape) -> tuple[list[str], list[str]]:
    """Of its rows, and of its columns."""
    rows = table.rows
    return [row[0] if row else "" for row in rows], list(rows[0]) if rows else []


def _in_cells(table: Shape) -> Iterator[tuple[Cell, Paragraph]]:
    every = ((cell, table.paragraphs[line]) for cell in table.cells for line in cell.lines)
    return ((cell, paragraph) for cell, paragraph in every if paragraph.text.strip())


def _changed_values(pairs: list[tuple[Paragraph, Paragraph]], attribute: str) -> tuple[set[Value], set[Value]]:
    """The values that letters had, and those that the same letters have instead."""
    changes: set[tuple[Value, Value]] = set()
    for was, now in pairs:
        if _follows_from_another_change(was, now, attribute):
            continue
        if attribute in _OF_PARAGRAPHS:
            changes.add((_value(was, attribute), _value(now, attribute)))
            continue
        for run, new_run in set(zip(_letters(was), _letters(now), strict=True)):
            if _shows(run, attribute) and _shows(new_run, attribute):
                changes.add((_value(run, attribute), _value(new_run, attribute)))
    real = [(was, now) for was, now in changes if _seen(was) != _seen(now)]
    return {was for was, _ in real}, {now for _, now in real}


def _follows_from_another_change(old: Paragraph, new: Paragraph, attribute: str) -> bool:
    """A new level brings its own size and bullet, and spacing is often a share of the size."""
    if old.level != new.level:
        return attribute != "level"
    return attribute in _SPACINGS and _value_set(old, "size") != _value_set(new, "size")


def _unprecedented(old: list[Paragraph], new: list[Paragraph], attribute: str) -> set[Value]:
    """The values in reworded or added paragraphs that the shape had nowhere at their level."""
    if attribute not in (*_OF_RUNS, "align"):
        return set()
    kept = {paragraph.text for paragraph in old}
    known: dict[int, set[Value]] = {}
    for paragraph in old:
        known.setdefault(paragraph.level, set()).update(map(_seen, _value_set(paragraph, attribute)))
    fresh: set[Value] = set()
    for paragraph in new:
        if paragraph.text not in kept and known.get(paragraph.level):
            fresh |= {value for value in _value_set(paragraph, attribute) if _seen(value) not in known[paragraph.level]}
    return fresh


def _letters(paragraph: Paragraph) -> list[Run]:
    """The run of each letter."""
    return [run for run in paragraph.runs for letter in run.text if not letter.isspace()]


def _shows(run: Run, attribute: str) -> bool:
    """A link takes the theme's colour for links, whatever its own is."""
    return bool(run.text.strip()) and not (run.link and attribute == "color")


def _value_set(paragraph: Paragraph, attribute: str) -> set[Value]:
    if attribute in _OF_PARAGRAPHS:
        return {_value(paragraph, attribute)}
    return {_value(run, attribute) for run in paragraph.runs if _shows(run, attribute)}


def _value(holder: Run | Paragraph, attribute: str) -> Value:
    if isinstance(holder, Run) and attribute == "color":
        return Color(holder.color, holder.color_name) if holder.color else None
    value: Value = getattr(holder, attribute)
    return round(value, 2) if isinstance(value, float) else value


def _seen(value: Value) -> Value:
    """Two colours look the same whether or not they follow the theme."""
    return value.rgb if isinstance(value, Color) else value


def _ordered(values: set[Value]) -> tuple[Value, ...]:
    return tuple(sorted(values, key=str))
