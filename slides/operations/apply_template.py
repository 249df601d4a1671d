from typing import ClassVar, Literal

from core.errors import InputError
from slides.deck import Deck
from slides.editing import properties
from slides.editing.copying import Copier
from slides.editing.draft import Draft
from slides.editing.swapping import swap_colors
from slides.operations.base import Group, Operation
from slides.operations.set_page_size import write_page_size
from slides.xml import add, new, tag


class ApplyTemplate(Operation):
    """Move the whole deck onto an attached template: its layouts, theme and page size. All content is kept."""

    op: Literal["apply_template"] = "apply_template"
    group: ClassVar[Group] = "deck"
    file: str

    def apply(self, draft: Draft) -> None:
        # Studying a design takes a large part of the engine, which most edits have no need to load.
        from slides.editing.destination import Destination
        from slides.editing.rehoming import Rehoming, repeated_places, usual_fonts

        template = draft.other_deck(self.file)
        slides = draft.deck.slides
        destination = Destination(template, renamed=_take_masters(draft, template))
        write_page_size(draft, template.page)
        draft.refresh()
        for styles in draft.package.all_related(draft.deck.main_part, "tableStyles") if slides else []:
            old = draft.deck.ancestry_of(slides[0].id).palette
            swap_colors(draft.package.edit(styles), destination.recoloring(draft.deck, old))
        furniture, fonts = repeated_places(slides), usual_fonts(slides)
        reports = {
            slide.id: Rehoming(draft.canvas(slide.id), slide, destination, furniture, fonts).run() for slide in slides
        }
        if overflowing := {slide: report.overflowing for slide, report in reports.items() if report.overflowing}:
            draft.remark(f"Text still overflows, though shrunk, in these shapes by slide: {overflowing}.")
        if any(report.lost_footers for report in reports.values()):
            draft.remark("Footers, dates or numbers that the template has no place for are gone.")
        if furniture:
            draft.remark("Shapes that most slides repeat, perhaps the old logo or trim, were kept. Look at them.")


def _take_masters(draft: Draft, template: Deck) -> dict[str, str]:
    """The old masters leave the file once no slide uses them. Returns what each copied part is now called."""
    package, main = draft.package, draft.deck.main_part
    if not template.layout_parts:
        raise InputError("The template has no slide layouts. Open it in PowerPoint and save it again.")
    copier = Copier(template.package, package, left_out=("slide",))
    for link in package.relationships(main):
        if link.kind in ("slideMaster", "theme"):
            package.unrelate(main, link.id)
    listing = properties.set_child(package.edit(main), new("p:sldMasterIdLst"), properties.PRESENTATION)
    masters = {master: copier.part(part) for master, part in template.master_parts.items()}
    for master, part in masters.items():
        add(listing, "p:sldMasterId", id=str(master)).set(tag("r:id"), package.relate(main, part, "slideMaster"))
    for theme in package.all_related(next(iter(masters.values())), "theme"):
        package.relate(main, theme, "theme")
    return copier.copies
