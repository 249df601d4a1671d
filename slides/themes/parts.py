"""The XML of a built-in template's colour scheme, fonts and table style."""

from xml.sax.saxutils import quoteattr

from slides.themes.definition import Theme
from slides.xml import DECLARATIONS, EMU_PER_POINT

TABLE_STYLE_ID = "{8D1E5C70-3B6A-4F29-9C41-7A2E0B5D6F13}"
_SCRIPT_FONTS = {"Hans": "Microsoft YaHei", "Hant": "Microsoft JhengHei", "Jpan": "Yu Gothic", "Hang": "Malgun Gothic"}


def fill(ink: str) -> str:
    return f'<a:solidFill><a:schemeClr val="{ink}"/></a:solidFill>'


def theme_xml(theme: Theme) -> str:
    palette, name = theme.palette, quoteattr(theme.name)
    colors = {
        "dk1": palette.text,
        "lt1": palette.background,
        "dk2": palette.muted,
        "lt2": palette.panel,
        **{f"accent{number}": color for number, color in enumerate(palette.accents, 1)},
        "hlink": palette.accents[0],
        "folHlink": palette.muted,
    }
    scheme = "".join(f'<a:{slot}><a:srgbClr val="{color}"/></a:{slot}>' for slot, color in colors.items())
    scripts = "".join(f'<a:font script="{script}" typeface="{face}"/>' for script, face in _SCRIPT_FONTS.items())
    fonts = "".join(
        f'<a:{use}><a:latin typeface={quoteattr(face)}/><a:ea typeface=""/><a:cs typeface=""/>{scripts}</a:{use}>'
        for use, face in (("majorFont", theme.heading_font), ("minorFont", theme.body_font))
    )
    lines = "".join(f'<a:ln w="{points * EMU_PER_POINT}">{fill("phClr")}</a:ln>' for points in (1, 2, 3))
    return (
        f"<a:theme {DECLARATIONS} name={name}><a:themeElements>"
        f"<a:clrScheme name={name}>{scheme}</a:clrScheme><a:fontScheme name={name}>{fonts}</a:fontScheme>"
        f"<a:fmtScheme name={name}><a:fillStyleLst>{fill('phClr') * 3}</a:fillStyleLst>"
        f"<a:lnStyleLst>{lines}</a:lnStyleLst>"
        f"<a:effectStyleLst>{'<a:effectStyle><a:effectLst/></a:effectStyle>' * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill('phClr') * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    )


def table_styles_xml(theme: Theme) -> str:
    def text(ink: str, bold: str = "def") -> str:
        font = '<a:fontRef idx="minor"><a:prstClr val="black"/></a:fontRef>'
        return f'<a:tcTxStyle b="{bold}">{font}<a:schemeClr val="{ink}"/></a:tcTxStyle>'

    def cells(ink: str, borders: str = "") -> str:
        return f"<a:tcStyle><a:tcBdr>{borders}</a:tcBdr><a:fill>{fill(ink)}</a:fill></a:tcStyle>"

    rule = f'<a:bottom><a:ln w="{EMU_PER_POINT}">{fill("bg2")}</a:ln></a:bottom>'
    return (
        f'<a:tblStyleLst {DECLARATIONS} def="{TABLE_STYLE_ID}">'
        f'<a:tblStyle styleId="{TABLE_STYLE_ID}" styleName={quoteattr(theme.name)}>'
        f"<a:wholeTbl>{text('dk1')}{cells('lt1', rule)}</a:wholeTbl><a:band2H>{cells('lt2')}</a:band2H>"
        f"<a:firstRow>{text('lt1', 'on')}{cells('accent2')}</a:firstRow></a:tblStyle></a:tblStyleLst>"
    )
