"""The XML of paragraphs. In a placeholder they state only what they do not inherit from it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

from slides.charts.numbers import groups_digits_by_spaces
from slides.draw.direction import has_right_to_left
from slides.draw.markup import Span, with_amounts_whole
from slides.draw.outlines import emu
from slides.draw.text import Line
from slides.look import CODE_FONT

SLIDE_NUMBER_FIELD = 'id="{5B1F0C52-6E0D-4B7A-8F31-2C9A4D7E8B10}" type="slidenum"'
# Without this a link takes the theme's colour for links, which many dark templates leave dark blue.
_OWN_LINK_COLOR = (
    '<a:extLst><a:ext uri="{A12FA001-AC4F-418D-AE19-62706E023703}"><ahyp:hlinkClr val="tx" '
    'xmlns:ahyp="http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor"/></a:ext></a:extLst>'
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control characters that text from PDFs brings, and that XML can't hold."""
    return _NOT_IN_XML.sub("", re.sub("\r\n?|[\v\f]", "\n", text))


@dataclass(frozen=True)
class TextWriter:
    language: str
    right_to_left: bool
    relate: Callable[[str], str]  # gives the id of the slide's link to a web address

    def paragraph_xml(self, line: Line, inherited: Line | None = None, is_first: bool = False) -> str:
        runs = "".join(self._runs(span, line, inherited) for span in line.spans)
        ending = "" if runs else self._font(Span(""), line, inherited, "a:endParaRPr")
        return f"<a:p>{self._style(line, inherited, is_first)}{runs}{ending}</a:p>"

    def slide_number_xml(self, line: Line, inherited: Line | None) -> str:
        field = f"<a:fld {SLIDE_NUMBER_FIELD}>{self._font(Span(''), line, inherited)}<a:t>{line.text}</a:t></a:fld>"
        return f"<a:p>{self._style(line, inherited, False)}{field}</a:p>"

    def _runs(self, span: Span, line: Line, inherited: Line | None) -> str:
        font = self._font(span, line, inherited)
        # In other languages, digits with a space between them are two numbers.
        text = with_amounts_whole(span.text) if groups_digits_by_spaces(self.language) and not span.code else span.text
        pieces = printable(text).split("\n")
        runs = [f"<a:r>{font}<a:t>{escape(piece)}</a:t></a:r>" if piece else "" for piece in pieces]
        return f"<a:br>{font}</a:br>".join(runs)

    def _font(self, span: Span, line: Line, inherited: Line | None, name: str = "a:rPr") -> str:
        size, ink = span.size or line.size, span.ink or line.ink
        bold, italic = line.bold or span.bold, line.italic or span.italic
        font = CODE_FONT if span.code else line.font
        settings = f"lang={quoteattr(self.language)}"
        if not inherited or size != inherited.size:
            settings += f' sz="{round(size * 100)}"'
        if not inherited or bold != inherited.bold:
            settings += f' b="{bold:d}"'
        if italic != bool(inherited and inherited.italic):
            settings += f' i="{italic:d}"'
        if line.capitals != bool(inherited and inherited.capitals):
            settings += f' cap="{"all" if line.capitals else "none"}"'
        parts = ink.fill if not inherited or ink != inherited.ink else ""
        if not inherited or font != inherited.font:
            parts += f"<a:latin typeface={quoteattr(font.typeface)}/>"
        if span.link:
            parts += f'<a:hlinkClick r:id="{self.relate(printable(span.link))}">{_OWN_LINK_COLOR}</a:hlinkClick>'
        return f"<{name} {settings}>{parts}</{name}>"

    def _style(self, line: Line, inherited: Line | None, is_first: bool) -> str:
        # A figure or a Latin name keeps its own direction, but a list's markers all stand on one side.
        from_right = has_right_to_left(line.text) or (self.right_to_left and line.marker != "none")
        settings = f' lvl="{line.level}"' if line.level else ""
        indents = (inherited.indent, inherited.hanging) if inherited else (0, 0)
        if (line.indent, line.hanging) != indents:
            settings += f' marL="{emu(line.indent)}" indent="{emu(-line.hanging)}"'
        alignment = self._alignment(line, from_right)
        if not inherited or from_right or self.right_to_left or line.align != inherited.align:
            settings += f' algn="{alignment}"'
        settings += f' rtl="{from_right:d}"' if from_right or self.right_to_left else ""
        parts = _spacing_xml(line, inherited, is_first)
        if line.marker != (inherited.marker if inherited else "none") or line.marker == "number":
            parts += _marker_xml(line)
        return f"<a:pPr{settings}>{parts}</a:pPr>" if settings or parts else ""

    def _alignment(self, line: Line, from_right: bool) -> str:
        start, end = "rl" if self.right_to_left or (from_right and line.marker != "none") else "lr"
        return {"start": start, "end": end, "center": "ctr", "left": "l", "right": "r"}[line.align]


def _spacing_xml(line: Line, inherited: Line | None, is_first: bool) -> str:
    spacing, before, after = (
        (inherited.line_spacing, inherited.space_before, inherited.space_after) if inherited else (1, 0, 0)
    )
    parts = ""
    if line.line_spacing != spacing:
        parts += f'<a:lnSpc><a:spcPct val="{round(line.line_spacing * 100_000)}"/></a:lnSpc>'
    # Programs differ on whether they leave space above a box's first paragraph.
    if line.space_before != before and (inherited or not is_first):
        parts += f'<a:spcBef><a:spcPts val="{int(line.space_before * 100)}"/></a:spcBef>'
    if line.space_after != after:
        parts += f'<a:spcAft><a:spcPts val="{int(line.space_after * 100)}"/></a:spcAft>'
    return parts


def _marker_xml(line: Line) -> str:
    if line.marker == "none":
        return "<a:buNone/>"
    color = f"<a:buClr>{line.marker_ink.xml}</a:buClr>" if line.marker_ink else ""
    if line.marker == "bullet":
        return f'{color}<a:buFont typeface="Arial"/><a:buChar char="{"–" if line.level else "•"}"/>'
    scheme = "alphaLcPeriod" if line.level % 2 else "arabicPeriod"
    start = f' startAt="{line.first_number}"' if line.first_number != 1 else ""
    return f'{color}<a:buFont typeface="+mn-lt"/><a:buAutoNum type="{scheme}"{start}/>'
