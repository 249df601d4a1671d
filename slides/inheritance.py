"""Resolve what a shape inherits from its layout, master and theme."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from slides.package import Package
from slides.snapshot import Box, Paragraph, Run
from slides.xml import EMU_PER_POINT, Element, attribute, find, find_all, local_name, number

ALIGNMENT_CODES = {"left": "l", "center": "ctr", "right": "r", "justify": "just"}
TITLE_TYPES = ("title", "ctrTitle")
FOOTER_TYPES = ("dt", "ftr", "sldNum", "hdr")
_ALIGNMENT_NAMES = {code: name for name, code in ALIGNMENT_CODES.items()}
_DEFAULT_INSETS = {"lIns": 91440, "tIns": 45720, "rIns": 91440, "bIns": 45720}


def placeholder_type(shape: Element) -> str | None:
    placeholder = find(shape, "*/p:nvPr/p:ph")
    return None if placeholder is None else placeholder.get("type", "obj")


def placeholder_index(shape: Element) -> int:
    return int(number(attribute(shape, "*/p:nvPr/p:ph", "idx")))


def text_pieces(paragraph: Element) -> list[tuple[Element, str]]:
    """A paragraph's runs, fields and line breaks, each with its text."""
    return [
        (child, "\n" if local_name(child) == "br" else child.findtext("{*}t") or "")
        for child in paragraph.iterchildren("{*}r", "{*}fld", "{*}br")
    ]


def paragraph_text(paragraph: Element) -> str:
    return "".join(text for _, text in text_pieces(paragraph))


def _family(kind: str) -> str:
    return "title" if kind in TITLE_TYPES else kind if kind in FOOTER_TYPES else "body"


def _first(elements: Sequence[Element], name: str) -> str | None:
    return next((element.get(name) for element in elements if name in element.attrib), None)


def _found(elements: Sequence[Element | None], path: str) -> list[Element]:
    return [found for element in elements if (found := find(element, path)) is not None]


class Ancestry:
    """A layout with its master and theme."""

    def __init__(self, package: Package, presentation: Element, layout: str | None) -> None:
        master = package.related(layout, "slideMaster")
        theme = package.related(master, "theme")
        self.layout, self._master, self._theme = (package.xml(p) if p else None for p in (layout, master, theme))
        self._defaults = find(presentation, "p:defaultTextStyle")

    def chain(self, shape: Element) -> list[Element]:
        """The shape, then the placeholders that it inherits from."""
        kind = placeholder_type(shape)
        if kind is None:
            return [shape]
        on_layout, on_master = (placeholders[_family(kind)] for placeholders in self._placeholders)
        index = placeholder_index(shape)
        same_index = [s for s in on_layout if placeholder_index(s) == index]
        return [shape, *(same_index or on_layout)[:1], *on_master[:1]]

    @cached_property
    def _placeholders(self) -> list[dict[str, list[Element]]]:
        """Those of the layout and of the master, by family."""
        found: list[dict[str, list[Element]]] = [defaultdict(list), defaultdict(list)]
        for by_family, root in zip(found, (self.layout, self._master), strict=True):
            for shape in find_all(root, "p:cSld/p:spTree/p:sp"):
                by_family[_family(placeholder_type(shape) or "dt")].append(shape)
        return found

    def outer_box(self, shape: Element) -> Box | None:
        chain = self.chain(shape)
        for transform in (
            _found(chain[:1], "p:xfrm") + _found(chain[:1], "p:grpSpPr/a:xfrm") + _found(chain, "p:spPr/a:xfrm")
        ):
            if find(transform, "a:ext") is not None:
                paths = (("a:off", "x"), ("a:off", "y"), ("a:ext", "cx"), ("a:ext", "cy"))
                return Box(*(number(attribute(transform, *path)) / EMU_PER_POINT for path in paths))
        return None

    def text_box(self, shape: Element, box: Box) -> Box:
        bodies = self._bodies(shape)
        left, top, right, bottom = (
            number(_first(bodies, side), default) / EMU_PER_POINT for side, default in _DEFAULT_INSETS.items()
        )
        width, height = box.width - left - right, box.height - top - bottom
        if self.body_setting(shape, "vert") not in (None, "horz"):
            width, height = height, width
        return Box(box.left + left, box.top + top, width, height)

    def body_setting(self, shape: Element, name: str) -> str | None:
        return _first(self._bodies(shape), name)

    def autofit(self, shape: Element) -> Element | None:
        modes = ("{*}noAutofit", "{*}normAutofit", "{*}spAutoFit")
        return next((mode for body in self._bodies(shape) for mode in body.iterchildren(*modes)), None)

    def text_styles(self, shape: Element) -> list[Element]:
        """The list styles that apply to a shape's text, nearest first."""
        kind = placeholder_type(shape)
        family = {"title": "title", "body": "body"}.get(_family(kind or "dt"))
        on_master = find(self._master, f"p:txStyles/p:{family}Style") if family else None
        return _found(self.chain(shape), "p:txBody/a:lstStyle") + _found([on_master, self._defaults], ".")

    def paragraph(self, element: Element, styles: Sequence[Element]) -> Paragraph:
        level = int(number(attribute(element, "a:pPr", "lvl")))
        inherited = _found(styles, f"a:lvl{max(level, 0) + 1}pPr")
        properties, defaults = _found([element], "a:pPr") + inherited, _found(inherited, "a:defRPr")
        runs = tuple(self._run(text, _found([piece], "a:rPr") + defaults) for piece, text in text_pieces(element))
        runs = runs or (self._run("", _found([element], "a:endParaRPr") + defaults),)
        size = max(run.size for run in runs)
        return Paragraph(
            runs,
            level,
            align=_ALIGNMENT_NAMES.get(_first(properties, "algn") or "l", "justify"),
            indent=number(_first(properties, "marL")) / EMU_PER_POINT,
            space_before=_spacing(properties, "a:spcBef", size) or 0,
            space_after=_spacing(properties, "a:spcAft", size) or 0,
            line_spacing=(_spacing(properties, "a:lnSpc", size * 1.2) or size * 1.2) / (size * 1.2),
        )

    def _bodies(self, shape: Element) -> list[Element]:
        return _found(self.chain(shape), "p:txBody/a:bodyPr")

    def _run(self, text: str, properties: Sequence[Element]) -> Run:
        font = _first(_found(properties, "a:latin"), "typeface") or "+mn-lt"
        if font.startswith("+"):
            scheme = "majorFont" if font.startswith("+mj") else "minorFont"
            font = attribute(self._theme, f"a:themeElements/a:fontScheme/a:{scheme}/a:latin", "typeface") or "Arial"
        fills = _found(properties, "a:solidFill/*")
        return Run(
            text,
            size=max(number(_first(properties, "sz"), 1800) / 100, 1),
            font=font,
            bold=_first(properties, "b") in ("1", "true"),
            italic=_first(properties, "i") in ("1", "true"),
            underline=_first(properties, "u") not in (None, "none"),
            color=self.color(fills[0]) if fills else None,
        )

    def color(self, color: Element | None) -> str | None:
        if color is None or len(color):
            return None
        value = color.get("lastClr") or color.get("val", "")
        if local_name(color) != "schemeClr":
            return value.upper() if local_name(color) in ("srgbClr", "sysClr") else None
        slot = attribute(self._master, "p:clrMap", value) or value
        scheme = find_all(self._theme, "a:themeElements/a:clrScheme/*")
        defined = next((find(entry, "*") for entry in scheme if local_name(entry) == slot), None)
        return None if defined is None or local_name(defined) == "schemeClr" else self.color(defined)


def _spacing(properties: Sequence[Element], name: str, whole: float) -> float | None:
    """In points. A percentage is of `whole`."""
    for spacing in _found(properties, f"{name}/*"):
        value = number(spacing.get("val"))
        return value / 100 if local_name(spacing) == "spcPts" else value / 100_000 * whole
    return None
