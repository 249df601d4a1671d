"""What a request itself says about which slides it means, read by code. The model's plan is held against this."""

import re
from functools import cached_property

from workers.figures import NUMBER_WORDS
from workers.revision.binding.finding import holds
from workers.revision.scene import Scene
from workers.revision.selection import object_words
from workers.revision.targets import NUMBERS, ORDINAL, ORDINALS, ordinal

_SLIDE_WORDS = r"slides?|pages?|folien?|seiten?|diapo\w*|p[áa]gin\w+|l[áa]minas?|dia|слайд\w*|スライド|슬라이드|s(?=\d)"
_HAN_DIGITS = "零一二三四五六七八九"
_HAN_NUMBER = rf"[\d{_HAN_DIGITS}十]{{1,3}}"
_QUOTED = re.compile(r"\"([^\"]+)\"|“([^”]+)”|「([^」]+)」|«([^»]+)»|„([^“”]+)[“”]|(?<!\w)['‘](.+?)['’](?!\w)")
# Words that say nothing about which slide is meant.
_COMMON = set(
    "the and for with that this one our you your are was not its has from into all slide page title make change "
    "please pls can should now text bullet".split()
)
_ENGLISH = re.compile(
    r"\b(the|to|of|make|that|this|it|change|please|and|is|should|delete|remove|add|needs?|with|be|put)\b"
)


def stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{3,}|\d[\d.,]*\d%?", text.casefold())
    return {re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in words if word.removesuffix("s") not in _COMMON}


def quotations(text: str) -> list[str]:
    return [next(filter(None, groups)) for groups in _QUOTED.findall(text)]


def _han(number: str) -> int:
    if number.isdecimal():
        return int(number)
    tens, ten, units = number.rpartition("十")
    return max(_HAN_DIGITS.find(units or "零"), 0) + (10 * max(_HAN_DIGITS.find(tens or "一"), 1) if ten else 0)


class Evidence:
    def __init__(self, scene: Scene, dictated: tuple[str, ...] = ()) -> None:
        """Words that are `dictated` go on a slide, so a "slide 3" among them points nowhere."""
        self._scene, self.said = scene, scene.request.casefold()
        for words in filter(None, dictated):
            self.said = self.said.replace(words.casefold(), "¶", 1)

    def says(self, pattern: str) -> bool:
        return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", self.said))

    @property
    def is_english(self) -> bool:
        return bool(_ENGLISH.search(self.said))

    @cached_property
    def named(self) -> set[int]:
        """The numbers that are plainly slide numbers. Of a range, its ends."""
        phrases = re.findall(rf"(?<![a-z])(?:{_SLIDE_WORDS}) ?#?({NUMBERS})", self.said)
        words = [word for phrase in phrases for word in re.findall(r"\w+", phrase)]
        found = {int(word) for word in words if word.isdecimal()} | {
            NUMBER_WORDS.index(w) for w in words if w in NUMBER_WORDS
        }
        found |= {ordinal(word) for word in re.findall(rf"\b({ORDINAL}) slide\b", self.said) if word != "last"}
        eastern = rf"第 ?({_HAN_NUMBER}) ?[页頁张張]|(\d{{1,3}}) ?(?:ページ|枚目|페이지|번 ?슬라이드)"
        return found | {_han(han or digits) for han, digits in re.findall(eastern, self.said)}

    @cached_property
    def titled(self) -> set[int]:
        """The slides whose whole title is in the request."""
        return {number for number, slide in self._scene.numbered.items() if holds(self.said, slide.title)}

    @cached_property
    def pointed_at(self) -> set[int]:
        """Every slide that a number, a title, a position or a kind of content may stand for."""
        found = (
            self.named | self.titled | {int(n) for n in re.findall(r"(?<![\d.,])\d{1,3}(?![\d%]|[.,]\d)", self.said)}
        )
        found |= {number for number, word in enumerate(ORDINALS, 1) if self.says(word)}
        found |= {number for number, word in enumerate(NUMBER_WORDS) if number > 1 and self.says(word)}
        if self.says("cover|front|opening|intro|title (slide|page)|subtitle|start|beginning"):
            found.add(1)
        if self.says("last|closing|final|end|ending|penultimate"):
            found |= {self._scene.length, self._scene.length - 1}
        kinds = {
            "chart": "charts?|graphs?|bars?|pie|legend|axis",
            "table": "tables?|rows?|columns?",
            "picture": "pictures?|images?|photos?|logo",
        }
        wanted = {kind for kind, words in kinds.items() if self.says(words)}
        return found | {n for n, slide in self._scene.numbered.items() if any(i.kind in wanted for i in slide.items)}

    @cached_property
    def shared_words(self) -> dict[int, set[str]]:
        """For each slide, the request's words that are on it."""
        said = stems(self.said)
        return {n: said & stems(f"{slide.text}\n{object_words(slide)}") for n, slide in self._scene.numbered.items()}

    def rivals(self, number: int) -> list[int]:
        """The slides whose titles fit the request just as this one's does, if nothing else tells them apart."""
        slides, words = self._scene.numbered, self.shared_words[number]
        if number in self.pointed_at or not words:
            return []
        return [n for n, slide in slides.items() if self.shared_words[n] == words and words <= stems(slide.title)]
