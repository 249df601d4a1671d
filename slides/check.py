"""Faults in a package that make PowerPoint offer a repair."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.errors import InputError
from slides.package import CONTENT_TYPES, Package
from slides.xml import NAMESPACES, find, find_all, tag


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
    used = {value for e in root.iter("{*}*") for name, value in e.items() if name.startswith(f"{{{NAMESPACES['r']}}}")}
    for link_id in used - {link.id for link in links} - {""}:
        yield f"{part} uses the undefined link {link_id}"
    if any(find(body, "a:p") is None for body in root.iter(tag("p:txBody"), tag("a:txBody"))):
        yield f"{part} has a text body with no paragraph"
    for table in root.iter(tag("a:tbl")):
        columns = len(find_all(table, "a:tblGrid/a:gridCol"))
        if any(len(find_all(row, "a:tc")) != columns for row in find_all(table, "a:tr")):
            yield f"{part} has a table row of the wrong length"
    slide_ids = [slide.get("id") for slide in find_all(root, "p:sldIdLst/p:sldId")]
    if len(set(slide_ids)) < len(slide_ids):
        yield "two slides share an id"
