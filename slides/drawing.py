"""The XML of a placed shape and its text."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

from slides.inheritance import ALIGNMENT_CODES
from slides.scene import Block, Line, PlaceholderKey
from slides.snapshot import Box
from slides.xml import DECLARATIONS, EMU_PER_POINT

SLIDE_NUMBER_FIELD = 'id="{5B1F0C52-6E0D-4B7A-8F31-2C9A4D7E8B10}" type="slidenum"'
_MARKERS = {
    "none": "<a:buNone/>",
    "bullet": '<a:buFont typeface="Arial"/><a:buChar char="•"/>',
    "number": '<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod"/>',
}


def emu(points: float) -> int:
    return round(points * EMU_PER_POINT)


def transform_xml(box: Box, turn: int = 0) -> str:
    rotation = f' rot="{turn * 60000}"' if turn else ""
    offset = f'<a:off x="{emu(box.left)}" y="{emu(box.top)}"/>'
    return f'<a:xfrm{rotation}>{offset}<a:ext cx="{emu(box.width)}" cy="{emu(box.height)}"/></a:xfrm>'


def placeholder_xml(key: PlaceholderKey) -> str:
    kind = "" if key.type == "obj" else f" type={quoteattr(key.type)}"
    index = f' idx="{key.index}"' if key.index else ""
    return f"<p:ph {DECLARATIONS}{kind}{index}/>"


@dataclass(frozen=True)
class ShapeWriter:
    language: str
    relate: Callable[[str], str]  # gives the id of the slide's link to a web address

    def shape_xml(self, block: Block, shape_id: int) -> str:
        if block.placeholder:
            identity = (
                f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr>{placeholder_xml(block.placeholder)}</p:nvPr>'
            )
        else:
            identity = '<p:cNvSpPr txBox="1"/><p:nvPr/>' if block.lines and not block.fill else "<p:cNvSpPr/><p:nvPr/>"
        return (
            f'<p:sp {DECLARATIONS}><p:nvSpPr><p:cNvPr id="{shape_id}" name={quoteattr(block.name)}/>{identity}'
            f"</p:nvSpPr><p:spPr>{_outline(block)}</p:spPr>{self._text(block) if block.lines else ''}</p:sp>"
        )

    def paragraph_xml(self, line: Line, is_slide_number: bool = False) -> str:
        if is_slide_number:
            runs = f"<a:fld {SLIDE_NUMBER_FIELD}>{self._font(line, line.bold)}<a:t>{line.text}</a:t></a:fld>"
        elif not line.text:
            runs = self._font(line, line.bold, "a:endParaRPr")
        else:
            runs = self._runs(line, line.label, True) + self._runs(line, line.text[len(line.label) :], line.bold)
        return f"<a:p>{_paragraph_style(line)}{runs}</a:p>"

    def _text(self, block: Block) -> str:
        settings = f' anchor="{block.anchor}"' if block.anchor else ""
        if block.padding:
            # A rounded shape brings a margin of its own, to clear its corners.
            own = block.corner * (1 - math.sqrt(0.5)) if block.geometry == "roundRect" else 0
            sides = zip("ltrb", (max(points - own, 0) for points in block.padding), strict=True)
            settings += ' wrap="square"' + "".join(f' {side}Ins="{emu(points)}"' for side, points in sides)
        is_slide_number = block.placeholder is not None and block.placeholder.type == "sldNum"
        paragraphs = "".join(self.paragraph_xml(line, is_slide_number) for line in block.lines)
        return f"<p:txBody><a:bodyPr{settings}/><a:lstStyle/>{paragraphs}</p:txBody>"

    def _runs(self, line: Line, text: str, bold: bool | None) -> str:
        font = self._font(line, bold)
        pieces = (f"<a:r>{font}<a:t>{escape(piece)}</a:t></a:r>" if piece else "" for piece in text.split("\n"))
        return f"<a:br>{font}</a:br>".join(pieces)

    def _font(self, line: Line, bold: bool | None, name: str = "a:rPr") -> str:
        settings = f"lang={quoteattr(self.language)}"
        settings += f' sz="{round(line.size * 100)}"' if line.size else ""
        settings += f' b="{bold:d}"' if bold is not None else ""
        settings += ' i="1"' if line.italic else ""
        parts = line.ink.fill if line.ink else ""
        parts += f"<a:latin typeface={quoteattr(line.font.typeface)}/>" if line.font else ""
        parts += f'<a:hlinkClick r:id="{self.relate(line.link)}"/>' if line.link else ""
        return f"<{name} {settings}>{parts}</{name}>"


def _outline(block: Block) -> str:
    if block.inherits_box:
        return ""
    if block.placeholder:
        return transform_xml(block.box)
    depth = round(block.corner / max(min(block.box.width, block.box.height), 1) * 100_000)
    adjustment = f'<a:gd name="adj" fmla="val {depth}"/>' if block.corner else ""
    geometry = f'<a:prstGeom prst="{block.geometry}"><a:avLst>{adjustment}</a:avLst></a:prstGeom>'
    fill, edge = (ink.fill if ink else "<a:noFill/>" for ink in (block.fill, block.outline))
    return f'{transform_xml(block.box)}{geometry}{fill}<a:ln w="{EMU_PER_POINT}">{edge}</a:ln>'


def _paragraph_style(line: Line) -> str:
    settings = f' lvl="{line.level}"' if line.level else ""
    if line.indent is not None:
        hanging = 0 if line.marker == "none" else line.indent / (line.level + 1)
        settings += f' marL="{emu(line.indent)}" indent="{emu(-hanging)}"'
    settings += f' algn="{ALIGNMENT_CODES[line.align]}"' if line.align else ""
    parts = ""
    if line.line_spacing:
        parts += f'<a:lnSpc><a:spcPct val="{round(line.line_spacing * 100_000)}"/></a:lnSpc>'
    if line.space_before is not None:
        parts += f'<a:spcBef><a:spcPts val="{int(line.space_before * 100)}"/></a:spcBef>'
        parts += '<a:spcAft><a:spcPts val="0"/></a:spcAft>'
    parts += _MARKERS[line.marker] if line.marker else ""
    return f"<a:pPr{settings}>{parts}</a:pPr>" if settings or parts else ""
