"""Colours, and how well they read against each other. Plain colours are RRGGBB."""

import colorsys
from dataclasses import dataclass

READABLE = 4.5  # the least contrast for text, by WCAG


@dataclass(frozen=True)
class Ink:
    """A theme colour such as "accent1", made lighter or darker as in PowerPoint's palette."""

    slot: str  # empty for a brand colour that a company's theme leaves out
    base: str
    brightness: float = 0  # from -1, black, to 1, white

    @property
    def rgb(self) -> str:
        return with_lightness(self.base, 1 - abs(self.brightness), max(self.brightness, 0))

    def shifted(self, brightness: float) -> "Ink":
        return Ink(self.slot, self.base, brightness)

    @property
    def xml(self) -> str:
        name = "a:schemeClr" if self.slot else "a:srgbClr"
        changes = f'<a:lumMod val="{round((1 - abs(self.brightness)) * 100_000)}"/>' if self.brightness else ""
        if self.brightness > 0:
            changes += f'<a:lumOff val="{round(self.brightness * 100_000)}"/>'
        return f'<{name} val="{self.slot or self.base}">{changes}</{name}>'

    @property
    def fill(self) -> str:
        return f"<a:solidFill>{self.xml}</a:solidFill>"


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def luminance(color: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def is_dark(color: str) -> bool:
    return contrast(color, "FFFFFF") > contrast(color, "000000")


def is_colorful(color: str) -> bool:
    return max(_channels(color)) - min(_channels(color)) > 0.2


def distance(one: str, other: str) -> float:
    """The largest difference in any channel, from 0 to 1."""
    return max(abs(a - b) for a, b in zip(_channels(one), _channels(other), strict=True))


def mix(under: str, over: str, opacity: float) -> str:
    return _code(*(a + (b - a) * opacity for a, b in zip(_channels(under), _channels(over), strict=True)))


def with_lightness(color: str, factor: float, offset: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(color))
    return _code(*colorsys.hls_to_rgb(hue, min(max(lightness * factor + offset, 0), 1), saturation))


def _channels(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color)]


def _code(*channels: float) -> str:
    return bytes(round(min(max(channel, 0), 1) * 255) for channel in channels).hex().upper()
