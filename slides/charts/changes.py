"""How two versions of a chart differ, in short plain sentences. They start in lower case and have no full stop."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.translation import N_, spoken, tr
from core.translation.wording import comma_separated, in_quotes, joined
from slides.charts.coloring import automatic
from slides.charts.describe import error_text, mark_text, type_name
from slides.charts.fitting.room import category_texts
from slides.charts.model import Axis, Chart, Series
from slides.charts.names import chart_name, ink_name, kind_name
from slides.charts.numbers import pattern_of, shown, with_marks_of
from slides.charts.table import reference_heirs
from slides.matching import heirs_of

_MOST_VALUES, _MOST_NAMES = 6, 6
_LABELS = {
    "values": N_("the labels of {names} show values"),
    "percent": N_("the labels of {names} show percentages"),
    "last": N_("the labels of {names} show the last value"),
    "none": N_("the labels of {names} are gone"),
}
_LEGENDS = {
    "top": N_("moved the chart's legend to the top"),
    "bottom": N_("moved the chart's legend to the bottom"),
    "left": N_("moved the chart's legend to the left"),
    "right": N_("moved the chart's legend to the right"),
}
_SHADINGS = {
    "sign": N_("the bars are coloured by sign"),
    "reference": N_("the bars are coloured against the reference line"),
}
_CATEGORY, _SERIES = N_("the category “{name}”"), N_("the series “{name}”")
Pairs = Sequence[tuple[Series, Series]]


def chart_changes(old: Chart, new: Chart) -> list[str]:
    rows = heirs_of(old.categories, new.categories)
    heirs = heirs_of(_series_keys(old, new), _series_keys(new, old))
    pairs = [(old.series[heir], one) for heir, one in zip(heirs, new.series, strict=True) if heir is not None]
    changes = [*_type(old, new, pairs), *_wording(tr("the chart's title"), old.title, new.title)]
    changes += _members(category_texts(old), category_texts(new), rows, _CATEGORY, _values_by_row(new))
    changes += _members([s.name for s in old.series], [s.name for s in new.series], heirs, _SERIES, _values_of(new))
    changes += [
        *_values(pairs, rows, new),
        *_error_bars(pairs),
        *_annotations(old, new),
        *_labels(old, new, pairs, rows),
    ]
    changes += _colors(old, new, pairs, rows)
    if (old.is_round) == (new.is_round):
        changes += _axis(tr("category axis"), old.category_axis, new.category_axis)
        changes += _axis(tr("value axis"), _comparable(old, new), new.value_axis)
    if old.second_axis.shown is not None and new.second_axis.shown is not None:
        changes += _axis(tr("second axis"), old.second_axis, new.second_axis)
    if changes or replace(old, index=new.index) == new:
        return list(dict.fromkeys(changes))
    is_resized = (old.text_size, old.label_size) != (new.text_size, new.label_size)
    return [tr("the chart's text changed size") if is_resized else tr("the chart's formatting changed")]


def new_type(old: Chart, new: Chart) -> str:
    """The first of the changes, if the type is among them. Otherwise empty."""
    return f"{chart_name(old)} → {chart_name(new)}" if type_name(old) != type_name(new) else ""


def _series_keys(chart: Chart, other: Chart) -> list[str]:
    """A series is known by its name, or by its values if the other chart has none of that name."""
    names = {one.name for one in other.series}
    return [one.name if one.name in names else str(one.values) for one in chart.series]


def _comparable(old: Chart, new: Chart) -> Axis:
    """The old value axis. A new range goes without saying when the type is new too."""
    if type_name(old) == type_name(new):
        return old.value_axis
    return replace(old.value_axis, min=new.value_axis.min, max=new.value_axis.max)


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    if len(every) > _MOST_NAMES:
        first = every[: _MOST_NAMES - 1]
        return tr("{items} and {number} more", items=comma_separated(first), number=len(every) - len(first))
    return joined(every) if every else ""


def _figure(value: float | None, series: Series, exact: bool = False) -> str:
    if value is None:
        return tr("nothing")
    text = f"{value:,.12g}" if exact or series.number_format == "General" else shown(value, series.number_format)
    return with_marks_of(spoken(), text)


def _values_by_row(chart: Chart) -> list[str]:
    return [_listed(_figure(one.values[row], one) for one in chart.series) for row in range(len(chart.categories))]


def _values_of(chart: Chart) -> list[str]:
    return [_listed(_figure(value, one) for value in one.values) for one in chart.series]


def _wording(what: str, old: str, new: str) -> Iterator[str]:
    if old and new and old != new:
        yield f"{what} {in_quotes(old)} → {in_quotes(new)}"
    elif old != new:
        yield (
            tr("added {what} “{text}”", what=what, text=new)
            if new
            else tr("removed {what} “{text}”", what=what, text=old)
        )


def _type(old: Chart, new: Chart, pairs: Pairs) -> Iterator[str]:
    yield from filter(None, [new_type(old, new)])
    for was, now in pairs:
        if was.kind != now.kind and new.is_combined:
            yield _drawn_as(now.name, new.kind_of(now))
        if now.secondary and not was.secondary:
            yield tr("{series} is now on the second axis", series=now.name)
        elif was.secondary and not now.secondary:
            yield tr("{series} is now on the first axis", series=now.name)


def _drawn_as(series: str, kind: str) -> str:
    if kind == "area":
        return tr("{series} is now drawn as an area series", series=series)
    return tr("{series} is now drawn as a {kind} series", series=series, kind=kind_name(kind))


def _members(
    old: Sequence[str], new: Sequence[str], heirs: Sequence[int | None], naming: str, values: Sequence[str]
) -> Iterator[str]:
    """Categories or series that came, went, were renamed or moved."""
    added = [
        f"{tr(naming, name=name)} ({own})" for name, heir, own in zip(new, heirs, values, strict=True) if heir is None
    ]
    gone = [tr(naming, name=name) for place, name in enumerate(old) if place not in heirs]
    pairs = [(old[heir], name) for name, heir in zip(new, heirs, strict=True) if heir is not None]
    renamed = [f"{in_quotes(was)} → {in_quotes(now)}" for was, now in pairs if was != now]
    kept = [heir for heir in heirs if heir is not None]
    if added:
        yield tr("chart: added {things}", things=_listed(added))
    if gone:
        yield tr("chart: removed {things}", things=_listed(gone))
    if renamed:
        yield tr("chart: {change}", change=_listed(renamed))
    if kept != sorted(kept):
        names = comma_separated(new[:_MOST_NAMES]) + (" …" if len(new) > _MOST_NAMES else "")
        yield tr("chart: the order is now {names}", names=names)


def _values(pairs: Pairs, rows: Sequence[int | None], chart: Chart) -> Iterator[str]:
    changed, names = [], category_texts(chart)
    for was, now in pairs:
        for row, origin in enumerate(rows):
            if origin is None:
                continue
            where = f"{names[row]} ({now.name})" if len(chart.series) > 1 else names[row]
            before, after = was.values[origin], now.values[row]
            if before != after:
                is_hidden = _figure(before, was) == _figure(after, now)
                changed.append(f"{where} {_figure(before, was, is_hidden)} → {_figure(after, now, is_hidden)}")
            for noun, old, new in (("x", was.x, now.x), (tr("size"), was.sizes, now.sizes)):
                if old and new and old[origin] != new[row]:
                    changed.append(f"{where} {noun} {_figure(old[origin], was, True)} → {_figure(new[row], now, True)}")
            bars = error_text(was, origin) or tr("nothing"), error_text(now, row) or tr("nothing")
            if was.error_bars and now.error_bars and bars[0] != bars[1]:
                changed.append(f"{where} {bars[0]} → {bars[1]}")
    yield from (tr("chart: {change}", change=change) for change in changed[:_MOST_VALUES])
    if len(changed) > _MOST_VALUES:
        yield tr("chart: {number} more of its values changed", number=len(changed) - _MOST_VALUES)


def _error_bars(pairs: Pairs) -> Iterator[str]:
    for was, now in pairs:
        if bool(was.error_bars) != bool(now.error_bars):
            yield _switched(tr("the error bars"), bool(now.error_bars))


def _annotations(old: Chart, new: Chart) -> Iterator[str]:
    yield from _came_and_went(tr("reference line"), _reference_texts(old), _reference_texts(new))
    yield from _came_and_went(
        tr("mark"), [mark_text(old, m) for m in old.marks], [mark_text(new, m) for m in new.marks]
    )
    if old.stack_totals != new.stack_totals:
        yield _switched(tr("the stacks' totals"), new.stack_totals)
    if old.kind == new.kind and old.losses != new.losses:
        yield _switched(tr("the stages' losses"), new.losses)
    was, now = ([name for row, name in enumerate(one.categories) if row in one.totals] for one in (old, new))
    if old.kind == new.kind and len(was) != len(now):
        yield tr("the waterfall's totals are now {names}", names=_listed(now) or tr("none"))


def _reference_texts(chart: Chart) -> list[str]:
    code = "0%" if chart.stacking == "percent" else "General"
    factor = 100 if chart.in_percent and code == "General" else 1
    unit = "%" * (factor == 100)
    values = [(line.label, shown(line.value * factor, code) + unit) for line in chart.references]
    return [tr("{label} at {value}", label=label, value=value).strip() for label, value in values]


def _switched(thing: str, is_on: bool | None) -> str:
    return tr("added {thing}", thing=thing) if is_on else tr("removed {thing}", thing=thing)


def _came_and_went(noun: str, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    gone, come = [text for text in old if text not in new], [text for text in new if text not in old]
    if len(gone) == len(come):
        yield from (
            tr("the {kind} {old} → {new}", kind=noun, old=was, new=now) for was, now in zip(gone, come, strict=True)
        )
    else:
        yield from (tr("removed the {kind} {text}", kind=noun, text=text) for text in gone)
        yield from (tr("added a {kind}: {text}", kind=noun, text=text) for text in come)


def _labels(old: Chart, new: Chart, pairs: Pairs, rows: Sequence[int | None]) -> Iterator[str]:
    if old.has_legend != new.has_legend:
        yield _switched(tr("the chart's legend"), new.has_legend)
    elif new.has_legend and old.legend != new.legend:
        yield tr(_LEGENDS[new.legend]) if new.legend in _LEGENDS else tr("moved the chart's legend")
    relabelled = [now for was, now in pairs if was.labels != now.labels]
    if old.has_labels != new.has_labels and all(one.labels in ("none", "values") for one in relabelled):
        yield _switched(tr("the chart's value labels"), new.has_labels)
    else:
        for labels in dict.fromkeys(one.labels for one in relabelled):
            names = _listed(one.name for one in relabelled if one.labels == labels)
            yield tr(_LABELS[labels or "none"], names=names)
    for was, now in pairs:
        whose = now.name if len(new.series) > 1 else tr("the {kind}", kind=tr("chart"))
        sample = next(iter(now.numbers), 1)
        if pattern_of(was.number_format, now.numbers) != pattern_of(now.number_format, now.numbers):
            yield tr("{owner}'s numbers now read like {sample}", owner=whose, sample=shown(sample, now.number_format))
        if was.label_place != now.label_place and old.kind == new.kind:
            yield tr("moved {owner}'s labels", owner=whose)
        for row, origin in enumerate(rows):
            before = was.typed_labels[origin] if was.typed_labels and origin is not None else ""
            yield from _wording(tr("the label"), before, now.typed_labels[row] if now.typed_labels else "")


def _colors(old: Chart, new: Chart, pairs: Pairs, rows: Sequence[int | None]) -> Iterator[str]:
    if old.shading != new.shading:
        yield tr(_SHADINGS[new.shading.against]) if new.shading else tr("the bars are no longer coloured by value")
    for line, heir in zip(new.references, reference_heirs(old.references, new.references), strict=True):
        if heir and heir.color != line.color:
            name = line.label or tr("the {kind}", kind=tr("reference line"))
            yield tr("the chart now uses {color} for {names}", color=ink_name(line.color), names=name)
    if old.kind != new.kind:
        return
    if (old.rise_color, old.fall_color) != (new.rise_color, new.fall_color):
        yield tr("rises are now {rise}, and falls {fall}", rise=ink_name(new.rise_color), fall=ink_name(new.fall_color))
    names = category_texts(new)
    for was, now in pairs:
        by_color: dict[str, list[str]] = {}
        for row, origin in enumerate(rows):
            if origin is None:
                continue
            is_pinned = was.color_at(origin) is None and not new.is_round and now.color_at(row) == automatic(was)
            if was.color_at(origin) != now.color_at(row) and not is_pinned:
                by_color.setdefault(ink_name(now.color_at(row)), []).append(names[row])
        for color, own in by_color.items():
            is_whole = len(own) == len(names)
            subject = now.name if is_whole else _listed(own)
            if len(new.series) > 1 and not is_whole:
                yield tr(
                    "the chart now uses {color} for {names} in {series}", color=color, names=subject, series=now.name
                )
            elif subject:
                yield tr("the chart now uses {color} for {names}", color=color, names=subject)
            else:
                yield tr("the chart now uses {color}", color=color)


def _axis(name: str, old: Axis, new: Axis) -> Iterator[str]:
    if bool(old.shown) != bool(new.shown):
        yield tr("showed the {axis}", axis=name) if new.shown else tr("hid the {axis}", axis=name)
    if bool(old.gridlines) != bool(new.gridlines):
        yield _switched(tr("the {axis}'s gridlines", axis=name), new.gridlines)
    if old.shown or new.shown:
        yield from _range(name, old, new)
    if old.logarithmic != new.logarithmic:
        yield tr("the {axis} is logarithmic", axis=name) if new.logarithmic else tr("the {axis} is linear", axis=name)
    yield from _wording(tr("the {axis}'s title", axis=name), old.title, new.title)


def _range(name: str, old: Axis, new: Axis) -> Iterator[str]:
    # An axis that starts at zero looks the same whether or not that is fixed.
    if (old.min or None) != (new.min or None):
        if new.min is None:
            yield tr("the {axis}'s start is automatic", axis=name)
        else:
            yield tr("the {axis} starts at {value:,.12g}", axis=name, value=new.min)
    if old.max != new.max:
        if new.max is None:
            yield tr("the {axis}'s end is automatic", axis=name)
        else:
            yield tr("the {axis} ends at {value:,.12g}", axis=name, value=new.max)
