"""Colours, and how well they read against each other. Plain colours are RRGGBB."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

READABLE = 4.5  # the least contrast for text, by WCAG
_GAMMA = 2.3


@dataclass(frozen=True)
class Ink:
    """A theme colour such as "accent1", made lighter or darker as in PowerPoint's palette."""

    slot: str  # empty for a brand colour that a company's theme leaves out
    base: str
    brightness: float = 0  # from -1, black, to 1, white
    saturation: float = 1  # how much of the theme colour's is kept

    @property
    def rgb(self) -> str:
        return with_lightness(self.base, 1 - abs(self.brightness), max(self.brightness, 0), self.saturation)

    def shifted(self, brightness: float) -> "Ink":
        return replace(self, brightness=brightness)

    def faded(self, ground: str, strength: float) -> "Ink":
        """The nearest shade to how it would look laid over the ground with this opacity, still tied to the theme."""
        _, own_lightness, own_saturation = hls(self.base)
        _, lightness, saturation = hls(mix(ground, self.rgb, strength))
        if lightness > own_lightness:
            brightness = (lightness - own_lightness) / (1 - own_lightness)
        else:
            brightness = lightness / own_lightness - 1 if own_lightness else 0
        kept = min(saturation / own_saturation, 1) if own_saturation else 1
        return Ink(self.slot, self.base, round(brightness, 2), round(kept, 2))

    @property
    def xml(self) -> str:
        name = "a:schemeClr" if self.slot else "a:srgbClr"
        changes = f'<a:satMod val="{round(self.saturation * 100_000)}"/>' if self.saturation != 1 else ""
        if self.brightness:
            changes += f'<a:lumMod val="{round((1 - abs(self.brightness)) * 100_000)}"/>'
        if self.brightness > 0:
            changes += f'<a:lumOff val="{round(self.brightness * 100_000)}"/>'
        return f'<{name} val="{self.slot or self.base}">{changes}</{name}>'

    @property
    def fill(self) -> str:
        return f"<a:solidFill>{self.xml}</a:solidFill>"


def readable(inks: Sequence[Ink], grounds: Sequence[str], least: float = READABLE) -> Ink:
    """The first ink that reads on all the grounds, or else the first made lighter or darker until it does."""

    def reads(ink: Ink) -> bool:
        return all(contrast(ink.rgb, ground) >= least for ground in grounds)

    first, direction = inks[0], 1 if is_dark(grounds[0]) else -1
    shades = (first.shifted(direction * step / 20) for step in range(1, 21))
    return next(filter(reads, inks), None) or next(filter(reads, shades), first.shifted(direction))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=4096)
def luminance(color: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def is_dark(color: str) -> bool:
    return contrast(color, "FFFFFF") > contrast(color, "000000")


def is_colorful(color: str) -> bool:
    return chroma(color) > 0.2


def chroma(color: str) -> float:
    """How far it is from grey, from 0 to 1."""
    return max(_channels(color)) - min(_channels(color))


def hls(color: str) -> tuple[float, float, float]:
    """Hue, lightness and saturation, each from 0 to 1."""
    return colorsys.rgb_to_hls(*_channels(color))


def from_hls(hue: float, lightness: float, saturation: float) -> str:
    return _code(*colorsys.hls_to_rgb(hue % 1, min(max(lightness, 0), 1), min(max(saturation, 0), 1)))


def distance(one: str, other: str) -> float:
    """The largest difference in any channel, from 0 to 1."""
    return max(abs(a - b) for a, b in zip(_channels(one), _channels(other), strict=True))


def mix(under: str, over: str, opacity: float) -> str:
    return _code(*(a + (b - a) * opacity for a, b in zip(_channels(under), _channels(over), strict=True)))


def tinted(color: str, share: float) -> str:
    """Mixed with white as light mixes, which is what PowerPoint's tint means."""
    light = (max(1 - share * (1 - channel**_GAMMA), 0) for channel in _channels(color))
    return _code(*(amount ** (1 / _GAMMA) for amount in light))


@lru_cache(maxsize=4096)
def with_lightness(color: str, factor: float, offset: float, saturation_factor: float = 1) -> str:
    hue, lightness, saturation = hls(color)
    return from_hls(hue, lightness * factor + offset, saturation * saturation_factor)


def _channels(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color)]


def _code(*channels: float) -> str:
    return bytes(round(min(max(channel, 0), 1) * 255) for channel in channels).hex().upper()
