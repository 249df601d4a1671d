"""What people call a chart's type and its colours, in the language being spoken."""

from core.translation import N_, tr
from core.translation.wording import joined
from slides.charts.model import Chart
from slides.colors import Ink
from slides.nouns import color_noun

# Translators: types of chart.
_KINDS = (
    N_("column"), N_("bar"), N_("line"), N_("area"), N_("pie"), N_("doughnut"), N_("scatter"), N_("bubble"),
    N_("radar"), N_("waterfall"),
)  # fmt: skip
_STACKINGS = {"stacked": N_("stacked {kind}"), "percent": N_("{all} stacked {kind}")}
_OF_TEXT, _OF_GROUNDS = N_("a text colour of the theme"), N_("a background colour of the theme")
_OF_LINKS = N_("a link colour of the theme")
_NEUTRALS = {"tx": _OF_TEXT, "dk": _OF_TEXT, "bg": _OF_GROUNDS, "lt": _OF_GROUNDS}


def kind_name(kind: str) -> str:
    return tr(kind) if kind in _KINDS else kind


def chart_name(chart: Chart) -> str:
    """Such as "stacked column and line chart"."""
    kinds = dict.fromkeys([chart.kind, *map(chart.kind_of, chart.series)])
    name = joined(map(kind_name, kinds))
    if chart.stacking in _STACKINGS:
        name = tr(_STACKINGS[chart.stacking], kind=name, all="100%")
    if chart.three_d:
        name = f"3-D {name}"
    return tr("{kind} chart", kind=name)


def ink_name(ink: Ink | None) -> str:
    if ink is None:
        return tr("its usual colour")
    if ink.slot.startswith(("bg", "tx")) and ink.brightness:
        return tr("grey")
    if ink.slot.startswith("accent"):
        name = tr("accent colour {number}", number=ink.slot.removeprefix("accent"))
    else:
        name = tr(_NEUTRALS.get(ink.slot[:2], _OF_LINKS)) if ink.slot else color_noun(ink.base)
    if ink.brightness > 0:
        return tr("a paler {color}", color=name)
    return tr("a darker {color}", color=name) if ink.brightness else name
