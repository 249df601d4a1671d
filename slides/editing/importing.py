"""Bring a slide in from another file: another deck, or an earlier version of this one."""

from copy import deepcopy

from slides.deck import Deck
from slides.editing import slide_list
from slides.editing.canvas import Canvas
from slides.editing.copying import Copier
from slides.editing.draft import Draft
from slides.editing.placeholders import slots_of
from slides.inheritance import FOOTER_TYPES, placeholder_type
from slides.notes import notes_master
from slides.package import Package
from slides.shapes import items_of
from slides.xml import Element, find_all, remove


def bring(draft: Draft, source: Deck, slide: int, new_id: int, after: int | None, is_same_deck: bool) -> None:
    """Put the slide after another or, if the deck has `new_id` already, in that slide's place."""
    package, deck = draft.package, draft.deck
    has_authors = any(package.all_related(deck.main_part, kind) for kind in ("authors", "commentAuthors"))
    copier = Copier(source.package, package, left_out=() if is_same_deck and has_authors else ("comments",))
    copier.copies.update(_already_here(deck, source, slide, is_same_deck))
    is_at_home = source.package.related(source.slide_parts[slide], "slideLayout") in copier.copies
    # Links to slides that are not here are left out, as is a trail back to the source's other slides.
    copier.unwanted = {part for part in source.slide_parts.values() if part not in copier.copies}
    part = copier.part(source.slide_parts[slide], instead_of=deck.slide_parts.get(new_id))
    _copy_table_styles(deck, source, part)
    if new_id not in deck.slide_parts:
        slide_list.enlist(deck, new_id, part, after)
    draft.refresh()
    if not is_at_home:
        _give_this_look(draft, source, slide, new_id, after)
    elif not is_same_deck and _others_have_footers(deck, new_id):
        # Though the two decks look alike, the other's footer may name another client.
        _take_footers(draft.canvas(new_id), is_headline=slide == source.slide_ids[0])


def _already_here(deck: Deck, source: Deck, slide: int, is_same_deck: bool) -> dict[str, str]:
    """The source's parts that the deck has a counterpart of, with that counterpart."""
    package, other, part = deck.package, source.package, source.slide_parts[slide]
    pictures = [name for name in other.targets(part).values() if "/media/" in name and name in package]
    found = {name: name for name in pictures if package.read(name) == other.read(name)}
    for notes in other.all_related(part, "notesSlide"):
        found |= dict.fromkeys(other.all_related(notes, "notesMaster"), notes_master(package, deck.main_part))
    if is_same_deck:
        shared = (source.slide_parts.keys() & deck.slide_parts.keys()) - {slide}
        found |= {source.slide_parts[own]: deck.slide_parts[own] for own in shared}
    for layout in other.all_related(part, "slideLayout") if deck.page == source.page else ():
        lineage = [layout, *other.all_related(layout, "slideMaster")]
        if layout in deck.layout_parts.values() and (is_same_deck or _are_equal(package, other, lineage)):
            found[layout] = layout
    return found


def _are_equal(package: Package, other: Package, parts: list[str]) -> bool:
    return all(part in package and package.read(part) == other.read(part) for part in parts)


def _copy_table_styles(deck: Deck, source: Deck, part: str) -> None:
    wanted = {name.text for name in deck.package.xml(part).iter("{*}tableStyleId")}
    lists = source.package.all_related(source.main_part, "tableStyles")
    styles = [style for own in lists for style in source.package.xml(own) if style.get("styleId") in wanted]
    for own in deck.package.all_related(deck.main_part, "tableStyles"):
        known = {style.get("styleId") for style in deck.package.xml(own)}
        deck.package.edit(own).extend(deepcopy(style) for style in styles if style.get("styleId") not in known)


def _give_this_look(draft: Draft, source: Deck, slide: int, new_id: int, after: int | None) -> None:
    # Studying a design takes a large part of the engine, which most edits have no need to load.
    from slides.editing.destination import Destination
    from slides.editing.rehoming import Rehoming, repeated_places, usual_fonts

    deck = draft.deck
    neighbour = after or next((other for other in deck.slide_ids if other != new_id), None)
    canvas, was = draft.canvas(new_id), source.slide(slide)
    furniture = repeated_places(source.slides)
    destination = Destination(deck, neighbour)
    report = Rehoming(canvas, was, destination, furniture, usual_fonts(source.slides)).run()
    headlines = (destination.design.cover.part, destination.design.section.part)
    _take_footers(canvas, is_headline=deck.package.related(canvas.part, "slideLayout") in headlines)
    if report.overflowing:
        draft.remark(f"On slide {new_id}, text still overflows, though shrunk, in shapes {report.overflowing}.")


def _take_footers(canvas: Canvas, is_headline: bool) -> None:
    """In place of its own, those of the first slide that has any, as far as its layout has room for them."""
    package, deck = canvas.package, canvas.deck
    for own in _footers(package.xml(canvas.part)):
        remove(own)
    layout = deck.layout_of(canvas.id)
    alike = [slide for slide in deck.slide_ids if slide != canvas.id and deck.layout_of(slide) == layout]
    slots = {slot.kind: slot for slot in slots_of(deck, deck.layout_parts[layout])} if layout else {}
    parts = [deck.slide_parts[slide] for slide in (alike if alike or is_headline else deck.slide_ids)]
    part = next((part for part in parts if _footers(package.xml(part))), None)
    if part is None:
        return
    for footer in map(deepcopy, _footers(package.xml(part))):
        slot = slots.get(placeholder_type(footer) or "")
        if slot:
            # What ties a footer to its layout's differs between layouts.
            marker = find_all(footer, "*/p:nvPr/p:ph")[0]
            marker.addnext(slot.marker())
            remove(marker)
        if slot or alike:
            Copier(package, package).relink(footer, part, canvas.part)
            canvas.add(footer)


def _others_have_footers(deck: Deck, slide: int) -> bool:
    return any(_footers(deck.package.xml(part)) for other, part in deck.slide_parts.items() if other != slide)


def _footers(slide: Element) -> list[Element]:
    return [item for item in items_of(slide) if placeholder_type(item) in FOOTER_TYPES]
