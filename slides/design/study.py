"""Work out how new slides should look in a deck."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import InputError
from core.translation import tr
from slides.deck import Deck
from slides.design.brand import read_look
from slides.design.layouts import (
    aside_layout,
    content_layout,
    headline_layout,
    picture_layout,
    sibling_layout,
    title_and_body,
)
from slides.design.model import Design, Layout
from slides.design.neighbours import Example, examples_near, furniture_of, repeated, usual, usual_title
from slides.design.precedents import following
from slides.design.roles import Roles, choose_roles
from slides.design.survey import Survey, survey_layouts
from slides.draw.frame import Frame
from slides.look import Look
from slides.xml import find_all

_SMALLEST_SIDE = 144  # points
_MOST_LAYOUTS = 1000


def study(deck: Deck, near: int | None = None, replacing: bool = False) -> Design:
    """The design for a slide beside the one whose id is `near` or, if `replacing`, in its place.

    Without `near`, it is the design of the layouts alone, as for a new deck.
    """
    surveys = _surveys(deck)
    contents, headlines = examples_near(deck, near, {s.part: s for s in surveys}) if near else ([], [])
    contents = [one for one in contents if not one.is_closing or (replacing and one.id == near)] or contents
    opening = deck.package.related(next(iter(deck.slide_parts.values()), None), "slideLayout")
    lead = _Lead(contents, near if replacing else None) if contents else None
    roles = choose_roles(surveys, opening, lead.model.survey if lead else None)
    design = _design(roles, lead)
    if near is None:
        return design
    own = near if replacing else None
    return replace(
        design,
        look=following(design.look, deck, near, roles.content.palette),
        cover=_like_its_kind(design.cover, headlines, own),
        section=_like_its_kind(design.section, headlines, own),
        language=_language([*contents, *headlines]),
        deck_title=deck.slide(deck.slide_ids[0]).title,
    )


class _Lead:
    """The slides that a new one follows, and the one of them that it copies its furniture from."""

    def __init__(self, examples: Sequence[Example], replaced: int | None) -> None:
        self.examples = examples
        is_replaced = examples[0].id == replaced
        backdrop = usual(example.backdrop for example in examples)
        alike = [example for example in examples if example.backdrop == backdrop]
        layout = usual(example.survey.part for example in alike)
        on_layout = [example for example in alike if example.survey.part == layout]
        fullest = max(on_layout, key=lambda example: len(repeated(example, examples, False)))
        self.model = examples[0] if is_replaced else fullest
        self.shapes = repeated(self.model, examples, is_replaced)
        # On a built-in theme, a title that differs from the rest was only shrunk to fit.
        keeps_its_title = is_replaced and self.model.title and not self.model.survey.own_cards
        self.title = usual_title([self.model] if keeps_its_title else alike)

    def dressed(self, survey: Survey) -> Survey:
        return survey.under(self.model.part, self.shapes, self.model.survey)

    def furnished(self, layout: Layout, survey: Survey) -> Layout:
        furniture = furniture_of(self.model, self.shapes, survey)
        furniture = replace(furniture, color_map=furniture.color_map or layout.furniture.color_map)
        return replace(layout, footer=None, number=None, furniture=furniture)

    def restyled(self, body: Frame) -> Frame:
        """With the font, colour and size that most of the slides give their text."""
        styles = [example.body for example in self.examples if example.body]
        for name in ("font", "ink"):
            values = [getattr(style, name) for style in styles]
            if values and values.count(usual(values)) > max(len(values) / 2, len(self.examples) > 1):
                body = body.styled(**{name: usual(values)})
        sizes = [style.size for style in styles]
        if sizes and sizes.count(usual(sizes)) > max(len(sizes) * 0.7, 1):
            scale = usual(sizes) / body.size
            body = replace(body, levels=tuple(replace(level, size=round(level.size * scale)) for level in body.levels))
        return body


def _surveys(deck: Deck) -> list[Survey]:
    if min(deck.page.width, deck.page.height) < _SMALLEST_SIDE:
        raise InputError(tr("Its slides are less than 5 cm across, which leaves no room for text."))
    if sum("slideLayouts/" in part and part.endswith(".xml") for part in deck.package.names) > _MOST_LAYOUTS:
        raise InputError(
            tr("It has more than {most} layouts, which is the limit. Delete the unused masters.", most=_MOST_LAYOUTS)
        )
    surveys = survey_layouts(deck)
    if not surveys:
        raise InputError(tr("It has no slide layouts. Open it in PowerPoint and save it again."))
    return surveys


def _design(roles: Roles, lead: _Lead | None) -> Design:
    base = lead.dressed(roles.content) if lead else roles.content
    title, body = title_and_body(base, lead.title if lead else None)
    body = lead.restyled(body) if lead else body
    look = read_look(base, body.inner, title.levels[0], body.levels[0])
    content = content_layout(base, title, [body], body.inner, look)

    def sibling(survey: Survey | None) -> Layout | None:
        if survey is None:
            return None
        layout = sibling_layout(lead.dressed(survey) if lead else survey, content, look)
        return lead.furnished(layout, survey) if lead else layout

    cover = _cover(roles.cover or roles.section, roles, content, look)
    pictured = [picture_layout(survey, look) for survey in roles.with_pictures]
    aside = aside_layout(roles.aside, look) if roles.aside else None
    if lead:
        aside = lead.furnished(aside, roles.aside) if aside and roles.aside else None
        content = lead.furnished(content, base)
        pictured = [_with_own_footers(layout, content) for layout in pictured]
    return Design(
        base.page,
        look,
        cover,
        section=headline_layout(roles.section, content, look) if roles.section else cover,
        content=content,
        title_only=sibling(roles.title_only) or content,
        columns=sibling(roles.two_column),
        aside=aside,
        with_pictures=tuple(pictured),
        picture_cover=_cover(roles.picture_cover, roles, content, look) if roles.picture_cover else None,
        follows_slides=lead is not None and not lead.model.survey.own_cards,
    )


def _cover(survey: Survey | None, roles: Roles, content: Layout, look: Look) -> Layout:
    """It has no number, and keeps a footer only when the words are the company's."""
    layout = headline_layout(survey or roles.title_only or roles.content, content, look, is_made_up=survey is None)
    return replace(layout, number=None, footer=layout.footer if layout.footer_text else None)


def _with_own_footers(layout: Layout, content: Layout) -> Layout:
    """A picture's layout has its own places for them, but shows a number only if the other slides do."""
    is_numbered = any(b'"slidenum"' in shape for shape in content.furniture.shapes)
    return replace(
        layout, footer=layout.footer if layout.footer_text else None, number=layout.number if is_numbered else None
    )


def _like_its_kind(layout: Layout, headlines: Sequence[Example], replaced: int | None) -> Layout:
    """With the background and furniture of the slides that are on this layout already."""
    examples = [example for example in headlines if example.survey.part == layout.part]
    if not examples:
        return layout
    lead = _Lead(examples, replaced)
    title = layout.title
    if lead.title and lead.model.backdrop == ((), (), False):
        style = lead.title.levels[0]
        title = title.styled(font=style.font, bold=style.bold)
    elif lead.title:
        ink = lead.title.levels[0].ink
        title, layout = (
            title.styled(ink=ink),
            replace(layout, bodies=(layout.bodies[0].styled(ink=ink),), label_ink=ink),
        )
    return lead.furnished(replace(layout, title=title), lead.model.survey)


def _language(examples: Sequence[Example]) -> str:
    runs = (run for example in examples for run in find_all(example.root, ".//a:r/a:rPr[@lang]"))
    return usual([run.get("lang", "") for run in runs] or ["en"]) or "en"
