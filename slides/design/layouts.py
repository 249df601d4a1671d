"""Find each kind of slide its frames on a layout, making up on the slide for placeholders that the layout lacks."""

from collections.abc import Sequence
from dataclasses import replace

from slides.colors import READABLE, Ink, contrast, readable
from slides.design.frames import FAINT, footer_frame, footer_text, free_height, free_room, placed
from slides.design.model import Furniture, Layout, page_unit
from slides.design.roles import has_heading, main_body, picture_holder, sides, subtitle
from slides.design.styles import orphan, read_frame
from slides.design.survey import Survey
from slides.draw.frame import LEVELS, Frame
from slides.draw.text import Line, as_list_item
from slides.geometry import between, clear_of, cut_top, inset, outset, right
from slides.look import Font, Look
from slides.snapshot import Box
from slides.xml import find, serialize

# On a 960 by 540 page: room for a label and two lines, and the least that a title should leave the body.
_AMPLE_TITLE, _AMPLE_BODY = 88, 350
_BELOW_ARTWORK = 14  # the least gap that a body keeps when it grows towards a band or a rule


def title_and_body(survey: Survey, usual_title: Frame | None) -> tuple[Frame, Frame]:
    """The frames of a content slide. `usual_title` is how the deck's own slides set theirs."""
    own = _own_title(survey)
    title = _following(usual_title, own, survey) if usual_title else own
    holder = main_body(survey) if has_heading(survey) else None
    body = placed(survey, holder, "Content", [title.box]) if holder else _loose_body(survey, title)
    body = _reaching_down(survey, body)
    if usual_title is None:
        ample = min(title.box.height, _AMPLE_TITLE * page_unit(survey.page))
        return _with_room_for_the_body(survey, title, replace(title, box=replace(title.box, height=ample)), body)
    return (
        _with_room_for_the_body(survey, title, title, body) if title.box.bottom < own.box.bottom - 1 else (title, body)
    )


def content_layout(survey: Survey, title: Frame, bodies: Sequence[Frame], room: Box, look: Look) -> Layout:
    top_margin = 22 * page_unit(survey.page)
    colors = find(survey.root, "p:clrMapOvr/a:overrideClrMapping")
    return Layout(
        survey.part,
        title,
        room,
        label_ink=_label_ink(survey, title, look),
        headroom=max(min(free_height(survey, title.inner, upwards=True), title.inner.top - top_margin), 0),
        footroom=free_height(survey, room, upwards=False),
        bodies=tuple(bodies),
        footer=footer_frame(survey, "ftr"),
        footer_text=footer_text(survey),
        number=footer_frame(survey, "sldNum"),
        furniture=Furniture(color_map=None if colors is None else serialize(colors)),
    )


def sibling_layout(survey: Survey, content: Layout, look: Look) -> Layout:
    """A title-only or two-column layout, with the title and room exactly where the content layout has them."""
    assert survey.title
    title = replace(content.title, placeholder=placed(survey, survey.title, "Title").placeholder)
    holders = (placed(survey, side.body, "Content").placeholder for side in sides(survey))
    bodies = [replace(content.bodies[0], placeholder=holder) for holder in holders]
    obstacles = [*survey.obstacles(content.room), *survey.footer_boxes]
    return content_layout(survey, title, bodies, clear_of(content.room, obstacles, 4), look)


def aside_layout(survey: Survey, look: Look) -> Layout:
    title, body = title_and_body(survey, None)
    return content_layout(survey, title, [body], body.inner, look)


def picture_layout(survey: Survey, look: Look) -> Layout:
    picture = picture_holder(survey)
    assert survey.title and picture
    title = placed(survey, survey.title, "Title", [picture.box])
    bodies = [placed(survey, holder, "Content", [title.box, picture.box]) for holder in survey.bodies]
    layout = content_layout(survey, title, bodies, bodies[0].inner if bodies else picture.box, look)
    return replace(
        layout, picture=read_frame(survey, picture.element, "Picture"), footroom=layout.footroom * bool(bodies)
    )


def headline_layout(survey: Survey, content: Layout, look: Look, is_made_up: bool = False) -> Layout:
    """A cover or a divider. If `is_made_up`, the deck has neither, and the layout is an ordinary one."""
    unit = page_unit(survey.page)
    holder = None if is_made_up else subtitle(survey)
    if is_made_up or survey.title is None:
        box = cut_top(content.room, content.room.height * 0.5)[0]
        style = replace(content.title.levels[0], size=round(46 * unit), bold=True, align="start")
        style = replace(style, ink=readable([style.ink, look.strong, look.ground], [survey.ground(box)]))
        title = Frame("Title", box, (style,), anchor="b", placeholder=_own_title(survey).placeholder)
        title, below = _with_subtitle(survey, title, look)
    elif holder:
        below = placed(survey, holder, "Subtitle")
        title = placed(survey, survey.title, "Title", [below.box])
    else:
        title, below = _with_subtitle(survey, placed(survey, survey.title, "Title"), look)
    layout = content_layout(survey, title, [below], below.inner, look)
    picture = picture_holder(survey)
    return replace(layout, picture=read_frame(survey, picture.element, "Picture") if picture else None)


def _own_title(survey: Survey) -> Frame:
    """By the layout, or else its master, or else ordinary margins."""
    if survey.title and has_heading(survey):
        return placed(survey, survey.title, "Title")
    master, margins = survey.on_master("title"), _margins(survey.page)
    is_at_top = master and master.box.bottom < survey.page.height / 3
    box = free_room(survey, master.box if master and is_at_top else cut_top(margins, survey.page.height * 0.15)[0])
    style = replace(_master_style(survey, "title", box), size=round(28 * page_unit(survey.page)), bold=True)
    holder = placed(survey, survey.title, "Title").placeholder if survey.title else orphan(survey, "title")
    return Frame("Title", box, (style,), anchor="ctr", placeholder=holder)


def _following(usual: Frame, own: Frame, survey: Survey) -> Frame:
    """The slides' title, in the layout's placeholder. A text box that hugs its words is given room for others."""
    page, box = survey.page, usual.box
    if own.placeholder and box == own.placeholder.box:
        box = own.box
    elif box.top < 0 or box.top > page.height / 3 or not 0 <= box.left < page.width / 2:
        return replace(own, levels=(replace(usual.levels[0], ink=own.levels[0].ink),))
    else:
        is_narrow = box.width < page.width * 0.6
        edge = min(max(right(own.box), page.width * 0.9) if is_narrow else right(box), page.width)
        left = page.width - edge if is_narrow and usual.levels[0].align == "center" else box.left
        box = between(left, box.top, edge, min(box.bottom, page.height * 0.35))
        box = clear_of(box, survey.obstacles(box), 4)
    frame = replace(usual, box=box, placeholder=own.placeholder)
    if frame.inner.height < frame.size * 1.2:
        frame = replace(frame, padding=(frame.padding[0], 0, frame.padding[2], 0))
    is_lost = not frame.fill and contrast(frame.levels[0].ink.rgb, survey.ground(box)) < FAINT
    return frame.styled(ink=own.levels[0].ink) if is_lost and survey.is_plain_beneath(box) else frame


def _loose_body(survey: Survey, title: Frame) -> Frame:
    page, unit, margins = survey.page, page_unit(survey.page), _margins(survey.page)
    master, top = survey.on_master("body"), title.box.bottom + 12 * unit
    side = min(max(title.inner.left, page.width * 0.035), page.width * 0.12)
    box = between(side, top, page.width - side, margins.bottom)
    if master and abs(master.box.top - top) < 30 * unit and master.box.height > page.height * 0.55:
        box = inset(master.box, (title.padding[0], max(top - master.box.top, 0), title.padding[0], 0))
    box = free_room(survey, box, [title.box])
    style = replace(_master_style(survey, "body", box), size=round(22 * unit), bold=False)
    levels = tuple(as_list_item(style, "bullet", level) for level in range(LEVELS))
    return Frame("Content", box, levels, placeholder=orphan(survey, "body"))


def _master_style(survey: Survey, kind: str, box: Box) -> Line:
    """The master's font, and its colour if that reads there."""
    master = survey.on_master(kind)
    neutrals = [survey.palette.ink(slot) for slot in ("tx1", "bg1")]
    if master:
        style = read_frame(survey, master.element, "").levels[0]
        return Line((), style.size, style.font, readable([style.ink, *neutrals], [survey.ground(box)]))
    scheme, reference = ("major", "+mj-lt") if kind == "title" else ("minor", "+mn-lt")
    return Line((), 18, Font(survey.ancestry.theme_font(scheme), reference), readable(neutrals, [survey.ground(box)]))


def _reaching_down(survey: Survey, body: Frame) -> Frame:
    """Some placeholders are only as tall as their prompts, and are meant to grow with their text."""
    page = survey.page
    is_alone = len(survey.others) <= 1
    if body.box.bottom > page.height * 0.7 or not is_alone:
        return body
    gain = min(free_height(survey, body.box, upwards=False), page.height * 0.9 - body.box.bottom)
    return replace(body, box=outset(body.box, (0, 0, 0, gain)))


def _with_room_for_the_body(survey: Survey, title: Frame, shorter: Frame, body: Frame) -> tuple[Frame, Frame]:
    """A squeezed body takes the height that a shorter title frees, if nothing is drawn between it and the body."""
    unit = page_unit(survey.page)
    gain = body.box.top - shorter.box.bottom - 8 * unit
    is_squeezed = body.inner.height < _AMPLE_BODY * unit and title.box.bottom <= body.box.top + 1
    is_clear = free_height(survey, body.box, upwards=True) >= gain + _BELOW_ARTWORK * unit
    if not is_squeezed or gain < 12 * unit or not is_clear:
        return title, body
    taller = replace(body, box=outset(body.box, (0, gain, 0, 0)))
    return shorter, taller


def _with_subtitle(survey: Survey, title: Frame, look: Look) -> tuple[Frame, Frame]:
    """A text box under the title, which gives up some of its own room if there is none beneath."""
    unit, lowest = page_unit(survey.page), survey.page.height * 0.97
    outer, height = title.box, 84 * unit
    if outer.bottom + height > lowest:
        title = replace(title, box=replace(outer, height=outer.height - min(height, outer.height * 0.35)))
    bottom = min(title.box.bottom + height, max(lowest, outer.bottom))
    box = free_room(survey, between(outer.left, title.box.bottom, right(outer), bottom))
    ink = readable([look.muted, title.levels[0].ink, look.text, look.ground], [survey.ground(box)])
    style = Line((), round(22 * unit), look.body_font, ink, align=title.levels[0].align)
    return title, Frame("Subtitle", box, (style,), (title.padding[0], 8 * unit, title.padding[2], 0))


def _label_ink(survey: Survey, title: Frame, look: Look) -> Ink:
    ground = title.fill.rgb if title.fill else survey.ground(title.inner)
    if survey.title and survey.title.box == title.box and not title.fill:
        ground = survey.ground_of(survey.title)
    own = title.levels[0].ink
    if contrast(look.accent.rgb, ground) < READABLE and contrast(own.rgb, ground) >= 3:
        return own
    return readable([look.accent, look.text, look.ground], [ground])


def _margins(page: Box) -> Box:
    return inset(page, (page.width * 0.06, page.height * 0.05, page.width * 0.06, page.height * 0.08))
