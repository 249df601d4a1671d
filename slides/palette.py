"""Work out which colours a layout's fills and text come to."""

import io
import re
from dataclasses import dataclass, field
from functools import reduce

from PIL import Image, ImageColor

from core.errors import InputError
from slides.colors import Ink, mix, tinted, with_lightness
from slides.package import Package
from slides.snapshot import Box
from slides.xml import Element, attribute, find, find_all, local_name, number, tag

THEME_COLORS = ("tx1", "bg1", "tx2", "bg2", *(f"accent{number}" for number in range(1, 7)), "hlink")
_FILLS = ("{*}noFill", "{*}solidFill", "{*}gradFill", "{*}blipFill", "{*}pattFill")
_STANDARD_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_THUMBNAIL = 24


@dataclass(frozen=True)
class Paint:
    color: str
    opacity: float = 1
    picture: Image.Image | None = None

    def over(self, ground: str, part: Box) -> str:
        """The colour that results in a part of it, given in fractions of the whole."""
        if self.picture is None:
            return mix(ground, self.color, self.opacity)
        left, top = (min(int(side * _THUMBNAIL), _THUMBNAIL - 1) for side in (part.left, part.top))
        width, height = (max(int(side * _THUMBNAIL), 1) for side in (part.width, part.height))
        region = self.picture.crop((left, top, left + width, top + height))
        *color, opacity = region.resize((1, 1), Image.Resampling.BOX).tobytes()
        return mix(ground, bytes(color).hex(), self.opacity * opacity / 255)


@dataclass
class Thumbnails:
    """A file's pictures, each decoded once and only when it lies under text."""

    package: Package
    _made: dict[str, Image.Image | None] = field(default_factory=dict)

    def get(self, owner: str, link_id: str | None) -> Image.Image | None:
        target = next((link.target for link in self.package.relationships(owner) if link.id == link_id), None)
        return self.of_part(target)

    def of_part(self, target: str | None) -> Image.Image | None:
        if target and target not in self._made:
            try:
                with Image.open(io.BytesIO(self.package.read(target))) as image:
                    image.draft("RGB", (_THUMBNAIL, _THUMBNAIL))
                    self._made[target] = image.convert("RGBA").resize((_THUMBNAIL,) * 2, Image.Resampling.BOX)
            except (OSError, ValueError, SyntaxError, InputError, Image.DecompressionBombError):
                self._made[target] = None  # vector art, for instance
        return self._made.get(target or "")


class Palette:
    def __init__(self, thumbnails: Thumbnails, layout: str, master: str) -> None:
        package, self._thumbnails = thumbnails.package, thumbnails
        self._theme_part = package.related(master, "theme") or ""
        self.theme = package.xml(self._theme_part) if self._theme_part in package else None
        mapping = find(package.xml(layout), "p:clrMapOvr/a:overrideClrMapping")
        mapping = find(package.xml(master), "p:clrMap") if mapping is None else mapping
        self._map = _STANDARD_MAP | ({} if mapping is None else dict(mapping.items()))
        entries = find_all(self.theme, "a:themeElements/a:clrScheme/*")
        self.scheme = {local_name(entry): _plain(color) for entry in entries for color in find_all(entry, "*")}

    def slot(self, name: str) -> str:
        """The theme's own name for a colour, such as "lt1" for "bg1"."""
        return self._map.get(name, name)

    def ink(self, slot: str) -> Ink:
        name = self.slot(slot)
        return Ink(slot, self.scheme.get(name) or ("FFFFFF" if name.startswith("lt") else "000000"))

    def ink_of(self, color: Element) -> Ink:
        """Tied to the theme, if the colour is one of the theme's, unchanged."""
        if local_name(color) == "schemeClr" and not len(color):
            return self.ink(color.get("val", "tx1"))
        return Ink("", self.color(color).color)

    def color(self, element: Element, given: str = "808080") -> Paint:
        """`given` is the colour that a theme's style is being applied in."""
        name, opacity = element.get("val", ""), 1.0
        is_scheme = local_name(element) == "schemeClr"
        color = (given if name == "phClr" else self.ink(name).base) if is_scheme else _plain(element)
        for change in element.iterchildren("{*}*"):
            amount = number(change.get("val")) / 100_000
            match local_name(change):
                case "lumMod":
                    color = with_lightness(color, amount, 0)
                case "lumOff":
                    color = with_lightness(color, 1, amount)
                case "satMod":
                    color = with_lightness(color, 1, 0, amount)
                case "tint":
                    color = tinted(color, amount)
                case "shade":
                    color = mix("000000", color, max(amount, 0) ** 0.45)  # it is a fraction of the light
                case "alpha":
                    opacity = amount
        return Paint(color, opacity)

    def shape_paint(self, shape: Element, part: str) -> Paint | None:
        fill = _fill_in(shape) if shape.tag == tag("p:pic") else _fill_in(find(shape, "p:spPr"))
        return self._styled(find(shape, "p:style/a:fillRef")) if fill is None else self._paint(fill, part)

    def plain_paint(self, holder: Element) -> Paint | None:
        """The fill among an element's children, unless it is a picture."""
        fill = _fill_in(holder)
        return None if fill is None or local_name(fill) == "blipFill" else self._paint(fill, self._theme_part)

    def plain_shape_paint(self, shape: Element) -> Paint | None:
        """A shape's or group's fill, unless it is a picture."""
        for holder in find_all(shape, "p:spPr") + find_all(shape, "p:grpSpPr"):
            if _fill_in(holder) is not None:
                return self.plain_paint(holder)
        return self._styled(find(shape, "p:style/a:fillRef"))

    def background(self, root: Element, part: str) -> Paint | None:
        fill = _fill_in(find(root, "p:cSld/p:bg/p:bgPr"))
        return self._styled(find(root, "p:cSld/p:bg/p:bgRef")) if fill is None else self._paint(fill, part)

    def _styled(self, reference: Element | None) -> Paint | None:
        """One of the theme's fills. Those from 1001 up are its backgrounds."""
        index, color = int(number(attribute(reference, ".", "idx"))), find(reference, "*")
        if color is None or not index % 1000:
            return None
        kind = "bgFillStyleLst" if index > 1000 else "fillStyleLst"
        fills = find_all(self.theme, f"a:themeElements/a:fmtScheme/a:{kind}/*")[index % 1000 - 1 :]
        return self._paint(fills[0], self._theme_part, self.color(color).color) if fills else self.color(color)

    def _paint(self, fill: Element, part: str, given: str = "808080") -> Paint | None:
        paths = {"solidFill": "*", "gradFill": "a:gsLst/a:gs/*", "pattFill": "a:bgClr/*", "blipFill": "*/a:duotone/*"}
        colors = [self.color(color, given) for color in find_all(fill, paths.get(local_name(fill), "*"))]
        if colors:
            blend = reduce(lambda so_far, n: mix(so_far, colors[n].color, 1 / (n + 1)), range(len(colors)), given)
            return Paint(blend, sum(color.opacity for color in colors) / len(colors))
        picture = self._thumbnails.get(part, attribute(fill, "a:blip", tag("r:embed")))
        opacity = number(attribute(fill, "a:blip/a:alphaModFix", "amt"), 100_000) / 100_000
        return Paint(given, opacity, picture) if picture else None


def has_fill(shape: Element) -> bool:
    """Whether it says what it is filled with, even if that is nothing."""
    return _fill_in(find(shape, "p:spPr")) is not None or find(shape, "p:style/a:fillRef") is not None


def _fill_in(parent: Element | None) -> Element | None:
    return None if parent is None else next(parent.iterchildren(*_FILLS), None)


def _plain(color: Element) -> str:
    value = color.get("lastClr") or color.get("val", "")
    if re.fullmatch("[0-9A-Fa-f]{6}", value):
        return value.upper()
    if local_name(color) == "scrgbClr":
        light = (min(max(number(color.get(channel)) / 100_000, 0), 1) for channel in "rgb")
        return bytes(round(fraction**0.45 * 255) for fraction in light).hex().upper()
    name = "white" if value == "window" else value.lower()
    return bytes(ImageColor.getrgb(name)[:3]).hex().upper() if name in ImageColor.colormap else "000000"
