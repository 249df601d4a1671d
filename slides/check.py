"""Faults in a package that make PowerPoint offer a repair."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from core.errors import InputError
from slides.editing.references import links_used, shape_ids
from slides.package import CONTENT_TYPES, Package
from slides.xml import find, find_all, tag

_OWNED = ("chart", "notesSlide")


def package_faults(package: Package, parts: Iterable[str] | None = None) -> set[str]:
    """Faults of the package as a whole and of these parts (by default, all)."""
    faults = {f"{name} is in the zip twice" for name, count in Counter(package.names).items() if count > 1}
    declared = {entry.get("PartName") or entry.get("Extension", "").lower() for entry in package.xml(CONTENT_TYPES)}
    for part in package.names if parts is None else filter(package.__contains__, parts):
        extension = part.rpartition(".")[2].lower()
        # The default type for .xml is never the right one for a slide, layout or chart.
        generic = extension in declared and not (extension == "xml" and part.startswith("ppt/"))
        if part != CONTENT_TYPES and f"/{part}" not in declared and not generic:
            faults.add(f"{part} has no content type")
        try:
            if extension == "xml":
                faults.update(_part_faults(package, part))
        except InputError:
            faults.add(f"{part} can't be read")
    return faults


def _part_faults(package: Package, part: str) -> Iterator[str]:
    root, links = package.xml(part), package.relationships(part)
    for link in links:
        if link.target and link.target not in package:
            yield f"{part} links to the missing part {link.target}"
    for link_id in links_used(root) - {link.id for link in links}:
        yield f"{part} uses the undefined link {link_id}"
    if any(find(body, "a:p") is None for body in root.iter(tag("p:txBody"), tag("a:txBody"))):
        yield f"{part} has a text body with no paragraph"
    for table in root.iter(tag("a:tbl")):
        columns = len(find_all(table, "a:tblGrid/a:gridCol"))
        if any(len(find_all(row, "a:tc")) != columns for row in find_all(table, "a:tr")):
            yield f"{part} has a table row of the wrong length"
    shapes = shape_ids(root)
    if any(target.get("spid") not in shapes for target in find_all(root, ".//p:timing//p:spTgt")):
        yield f"{part} animates a shape that isn't there"
    if root.tag == tag("p:presentation"):
        yield from _slide_list_faults(package, part)


def _slide_list_faults(package: Package, presentation: str) -> Iterator[str]:
    root, targets = package.xml(presentation), {link.id: link.target for link in package.relationships(presentation)}
    entries = find_all(root, "p:sldIdLst/p:sldId")
    slide_ids = [entry.get("id") for entry in entries]
    if len(set(slide_ids)) < len(slide_ids):
        yield "two slides share an id"
    in_sections = [member.get("id") for member in root.iterfind(".//{*}section/{*}sldIdLst/{*}sldId")]
    if root.find(".//{*}section") is not None and in_sections != slide_ids:
        yield "the sections don't match the slides"
    listed = {part for entry in entries if (part := targets.get(entry.get(tag("r:id"), "")))}
    for part in package.names:
        if re.fullmatch(r"ppt/slides/[^/]+\.xml", part) and part not in listed:
            yield f"{part} is in the file but not in the deck"
    owners = Counter(
        target
        for part in listed
        for target in {link.target for link in package.relationships(part) if link.kind in _OWNED}
    )
    yield from (f"{part} is shared by several slides" for part, count in owners.items() if part and count > 1)
