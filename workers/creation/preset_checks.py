"""Faults in a model's simple slide that drawing it would hide, by padding it or leaving it bare."""

from collections.abc import Iterator

from slides.content import Chart, Headline, SlideContent, Table

_NOT_THE_BODY = {"title", "notes", "kind", "header", "takeaway"}


def preset_problems(slide: SlideContent) -> Iterator[str]:
    if is_bare(slide):
        yield "It has nothing to show. Choose a kind that suits its evidence, such as bullets for words."
    elif isinstance(slide, Chart):
        count = len(slide.x_values if slide.chart_type == "scatter" else slide.categories)
        if uneven := next((series for series in slide.series if len(series.values) != count), None):
            yield f"{uneven.name} has {len(uneven.values)} values for {count} categories. Name one for each value."
    elif isinstance(slide, Table) and (row := next((row for row in slide.rows if len(row) != len(slide.header)), None)):
        yield f"A row has {len(row)} cells, and the header {len(slide.header)}. Give each column a heading."


def is_bare(slide: SlideContent) -> bool:
    """Whether it should have a body, and has none."""
    if isinstance(slide, Chart):
        return not slide.has_values
    return not isinstance(slide, Headline) and not any(slide.model_dump(exclude=_NOT_THE_BODY).values())
