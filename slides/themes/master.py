"""Build a template, with a real master and layouts, from a theme's definition."""

from collections.abc import Iterable
from xml.sax.saxutils import quoteattr

from pptx.opc.constants import CONTENT_TYPE

from slides.package import Package
from slides.template import Layout, Purpose, Slot, Template
from slides.themes.definition import Bounds, LayoutDesign, Ornament, Placeholder, Theme
from slides.themes.parts import TABLE_STYLE_ID, fill, table_styles_xml, theme_xml
from slides.xml import DECLARATIONS, EMU_PER_POINT, Element, parse, tag

_PRESENTATION = "ppt/presentation.xml"
_MASTER = "ppt/slideMasters/slideMaster1.xml"
# Masters and layouts share one range of ids, which starts here.
_MASTER_ID = 2**31
_FOOTER_INDEX, _NUMBER_INDEX = 11, 12
_LAYOUT_TYPES = {"cover": "title", "section": "secHead", "bullets": "obj", "title_only": "titleOnly"}
_PLACEHOLDER_TYPES = {"anything": "", "chart": 'type="chart"', "table": 'type="tbl"'}
_COLOR_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2", "hlink": "hlink", "folHlink": "folHlink"} | {
    f"accent{number}": f"accent{number}" for number in range(1, 7)
}
_SLIDE_NUMBER = '<a:fld id="{5B1F0C52-6E0D-4B7A-8F31-2C9A4D7E8B10}" type="slidenum"><a:t>‹#›</a:t></a:fld>'


def build_template(theme: Theme) -> Template:
    package = Package.blank()
    layouts: dict[Purpose, Layout] = {}
    layout_ids = ""
    for number, (purpose, design) in enumerate(theme.layouts.items(), 1):
        slots: dict[Slot, int] = {slot: index for index, slot in enumerate(sorted(design.slots, key="title".__ne__))}
        part = f"ppt/slideLayouts/slideLayout{number}.xml"
        package.add(part, _numbered(_layout(purpose, design, slots)), CONTENT_TYPE.PML_SLIDE_LAYOUT)
        package.relate(part, _MASTER, "slideMaster")
        link = package.relate(_MASTER, part, "slideLayout")
        layout_ids += f'<p:sldLayoutId id="{_MASTER_ID + number}" r:id="{link}"/>'
        layouts[purpose] = Layout(part, slots)
    package.add(_MASTER, _numbered(_master(theme, layout_ids)), CONTENT_TYPE.PML_SLIDE_MASTER)
    presentation = _presentation(package.relate(_PRESENTATION, _MASTER, "slideMaster"))
    package.add(_PRESENTATION, parse(presentation), CONTENT_TYPE.PML_PRESENTATION_MAIN)
    package.relate("", _PRESENTATION, "officeDocument")
    for kind, part, source, content_type in (
        ("theme", "ppt/theme/theme1.xml", theme_xml(theme), CONTENT_TYPE.OFC_THEME),
        ("tableStyles", "ppt/tableStyles.xml", table_styles_xml(theme), CONTENT_TYPE.PML_TABLE_STYLES),
        ("presProps", "ppt/presProps.xml", f"<p:presentationPr {DECLARATIONS}/>", CONTENT_TYPE.PML_PRES_PROPS),
        ("viewProps", "ppt/viewProps.xml", f"<p:viewPr {DECLARATIONS}/>", CONTENT_TYPE.PML_VIEW_PROPS),
    ):
        package.relate(_PRESENTATION, package.add(part, parse(source), content_type), kind)
    package.relate(_MASTER, "ppt/theme/theme1.xml", "theme")
    return Template(theme.name, package.save(), layouts, TABLE_STYLE_ID)


def _presentation(master_link: str) -> str:
    return (
        f'<p:presentation {DECLARATIONS}><p:sldMasterIdLst><p:sldMasterId id="{_MASTER_ID}" r:id="{master_link}"/>'
        '</p:sldMasterIdLst><p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/>'
        f"<p:defaultTextStyle><a:lvl1pPr>{_font(18, 'tx1')}</a:lvl1pPr></p:defaultTextStyle></p:presentation>"
    )


def _master(theme: Theme, layout_ids: str) -> str:
    design = theme.master
    small = '<a:lvl1pPr algn="{}">' + _font(11, "tx2") + "</a:lvl1pPr>"
    shapes = [
        *map(_ornament, design.ornaments),
        _placeholder("Title", 'type="title"', _geometry(design.title), _body("ctr", 0)),
        _placeholder("Text", 'type="body" idx="1"', _geometry(design.body), _body("t", 0)),
        _placeholder("Footer", 'type="ftr" idx="3"', _geometry(design.footer), _body("ctr", 0), small.format("l")),
        _placeholder(
            "Slide number",
            'type="sldNum" idx="4"',
            _geometry(design.slide_number),
            _body("ctr", 0),
            small.format("r"),
            _SLIDE_NUMBER,
        ),
    ]
    colors = " ".join(f'{use}="{slot}"' for use, slot in _COLOR_MAP.items())
    return (
        f"<p:sldMaster {DECLARATIONS}><p:cSld>{_background('bg1')}{_tree(shapes)}</p:cSld><p:clrMap {colors}/>"
        f'<p:sldLayoutIdLst>{layout_ids}</p:sldLayoutIdLst><p:hf hdr="0" dt="0"/><p:txStyles>'
        '<p:titleStyle><a:lvl1pPr algn="l"><a:lnSpc><a:spcPct val="95000"/></a:lnSpc><a:buNone/>'
        f"{_font(design.title_size, 'accent2', heading=True)}</a:lvl1pPr></p:titleStyle>"
        f"<p:bodyStyle>{''.join(_list_level(level, design.body_size) for level in range(1, 6))}</p:bodyStyle>"
        f"<p:otherStyle><a:lvl1pPr>{_font(18, 'tx1')}</a:lvl1pPr></p:otherStyle></p:txStyles></p:sldMaster>"
    )


def _list_level(level: int, size: float) -> str:
    top = level == 1
    return (
        f'<a:lvl{level}pPr marL="{_emu(26 * level)}" indent="{_emu(-26)}" algn="l">'
        f'<a:spcBef><a:spcPts val="{1800 if top else 600}"/></a:spcBef>'
        '<a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFont typeface="Arial"/>'
        f'<a:buChar char="{"•" if top else "–"}"/>{_font(size if top else size - 4, "tx1")}</a:lvl{level}pPr>'
    )


def _layout(purpose: Purpose, design: LayoutDesign, slots: dict[Slot, int]) -> str:
    shapes = [*map(_ornament, design.ornaments)]
    shapes += [_slot(purpose, slot, index, design.slots[slot]) for slot, index in slots.items()]
    if design.footer:
        shapes.append(_placeholder("Footer", f'type="ftr" idx="{_FOOTER_INDEX}"'))
        shapes.append(_placeholder("Slide number", f'type="sldNum" idx="{_NUMBER_INDEX}"', text=_SLIDE_NUMBER))
    kind = f'type="{_LAYOUT_TYPES[purpose]}"' if purpose in _LAYOUT_TYPES else 'userDrawn="1"'
    return (
        f'<p:sldLayout {DECLARATIONS} {kind} preserve="1" showMasterSp="{design.master_ornaments:d}">'
        f"<p:cSld name={quoteattr(design.name)}>{_background(design.background)}{_tree(shapes)}</p:cSld>"
        "<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sldLayout>"
    )


def _slot(purpose: Purpose, slot: Slot, index: int, design: Placeholder) -> str:
    if slot == "title":
        identity = 'type="ctrTitle"' if purpose == "cover" else 'type="title"'
    else:
        text_type = 'type="subTitle"' if slot == "subtitle" else 'type="body"'
        identity = f'{_PLACEHOLDER_TYPES.get(design.holds, text_type)} idx="{index}"'
    size = f' sz="{round(design.size * 100)}"' if design.size else ""
    weight = ' b="1"' if design.bold else ""
    font = f"<a:defRPr{size}{weight}>{fill(design.color) if design.color else ''}</a:defRPr>"
    if design.holds == "numbers":
        marker = '<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPlain"/>'
        style = f'<a:lvl1pPr marL="{_emu(44)}" indent="{_emu(-44)}">{marker}{font}</a:lvl1pPr>'
    elif design.holds == "text" and slot != "title":
        spacing = '<a:spcBef><a:spcPts val="600"/></a:spcBef>'
        style = f'<a:lvl1pPr marL="0" indent="0">{spacing}<a:buNone/>{font}</a:lvl1pPr>'
    else:
        style = f"<a:lvl1pPr>{font}</a:lvl1pPr>"
    outline = (_geometry(design.box) if design.box else "") + (fill(design.fill) if design.fill else "")
    name = slot.replace("_", " ").capitalize()
    return _placeholder(name, identity, outline, _body(design.anchor, design.padding), style)


def _placeholder(
    name: str, identity: str, outline: str = "", body: str = "<a:bodyPr/>", style: str = "", text: str | None = None
) -> str:
    text = f"<a:r><a:t>{name}</a:t></a:r>" if text is None else text
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="0" name="{name}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
        f"<p:nvPr><p:ph {identity}/></p:nvPr></p:nvSpPr><p:spPr>{outline}</p:spPr>"
        f"<p:txBody>{body}<a:lstStyle>{style}</a:lstStyle><a:p>{text}</a:p></p:txBody></p:sp>"
    )


def _ornament(design: Ornament) -> str:
    return (
        '<p:sp><p:nvSpPr><p:cNvPr id="0" name="Ornament"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr>'
        f"{_geometry(design.box, design.shape, design.turn)}{fill(design.fill)}<a:ln><a:noFill/></a:ln></p:spPr></p:sp>"
    )


def _geometry(box: Bounds, shape: str = "rect", turn: int = 0) -> str:
    left, top, width, height = map(_emu, box)
    return (
        f'<a:xfrm rot="{turn * 60000}"><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        f'<a:prstGeom prst="{shape}"><a:avLst/></a:prstGeom>'
    )


def _body(anchor: str | None, padding: float | None) -> str:
    insets = "" if padding is None else " ".join(f'{side}Ins="{_emu(padding)}"' for side in "ltrb")
    anchoring = f'anchor="{anchor}"' if anchor else ""
    return f"<a:bodyPr {insets} {anchoring}><a:normAutofit/></a:bodyPr>"


def _font(size: float, ink: str, heading: bool = False) -> str:
    family = "mj" if heading else "mn"
    faces = f'<a:latin typeface="+{family}-lt"/><a:ea typeface="+{family}-ea"/><a:cs typeface="+{family}-cs"/>'
    return f'<a:defRPr sz="{round(size * 100)}" b="{heading:d}">{fill(ink)}{faces}</a:defRPr>'


def _background(ink: str | None) -> str:
    return f"<p:bg><p:bgPr>{fill(ink)}<a:effectLst/></p:bgPr></p:bg>" if ink else ""


def _tree(shapes: Iterable[str]) -> str:
    root = '<p:nvGrpSpPr><p:cNvPr id="0" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
    return f"<p:spTree>{root}{''.join(shapes)}</p:spTree>"


def _numbered(source: str) -> Element:
    root = parse(source)
    for number, shape in enumerate(root.iter(tag("p:cNvPr")), 1):
        shape.set("id", str(number))
    return root


def _emu(points: float) -> int:
    return round(points * EMU_PER_POINT)
