"""What a request itself says about which slides it means, read by code. The model's plan is held against this."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from core import languages
from core.style import color_code
from core.text import NUMBER_WORDS
from workers.revision.binding.finding import holds
from workers.revision.contract import Doubt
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
_LANGUAGES = languages.NAMES.lower()
# Words that usually mean one kind of step. They are a hint to the model, and rule nothing out.
_CUES = {
    "copy_slide": "(?<!the )(duplicate|clone)|a copy of|copy slide|复制",
    "swap_slides": "swap|flip|switch places|对调|交换|互换",
    "delete_column": r"(delete|remove|drop) the( \w+){1,3} column(?! chart)|列删|删.*列",
    "delete_row": r"(delete|remove|drop)( \w+){1,3} row|行删|删.*行",
    "set_title": "^(re)?title|retitle|rename( the)? slide",
    "style": "italic[a-z]*|underlin[a-z]*|fonts?|(text|type) size|too (small|big|large|tiny)|字号|字体|颜色",
    "add_row": r"add( \S+){1,6} to the (table|chart|graph)|(new|add a) row|加一行",
    "retarget": r"(redo|retarget|adapt|reuse|rework|repurpose|same (deck|pitch))( \w+){0,3} for",
    "cut_to": r"(to|in|only|an?) \w+[- ](min(ute)?s?|slides)",
    "translate": rf"(in|into|to) ({_LANGUAGES})|({_LANGUAGES}) (one|version|copy)",
    "sort": "sort|rank|排序",
    "add_notes": "notes?|备注",
    "chart_type": "pie|doughnut|donut|(line|bar|column|area) (chart|graph)|(horizontal|vertical) bars|[饼线状形]图",
}
_OBJECTS = {
    "chart": "charts?|graphs?|bars?|pie|legend|axis",
    "table": "tables?|rows?|columns?",
    "picture": "pictures?|images?|photos?|logo",
}
_KINDS_OF_ACTION = (
    "make|change|set|turn|rename|replace",
    "add|insert|put|duplicate",
    "remove|delete|drop",
    "move|swap|sort",
    "shorten",
)
_ACTIONS = "|".join(_KINDS_OF_ACTION)
_CLAUSE_END = re.compile(r"[,;.!?] | [-–—] |\n| (?=(?:but|because|since|so|and (?:keep|leave))\b)")
_SPARING = re.compile(r"(?:but |and |please |just )*(?:keep|leave|don['’]t (?:touch|change|delete|remove))\b")
# As in "the slide with two columns" and "the money slide".
_DESCRIPTION = re.compile(
    r"\b(?:the|that|which\w*) (?:slide|page|one) (?:about|on|with|where|that|which|\w+ing)\b(?: \S+){1,3}"
    r"|\bthe (?:(?!the |from |on |of |in |to |for )\S+ ){1,3}(?:slide|page|one)\b"
)
# These are material, and not speaker notes.
_SOURCE_NOTES = re.compile(r"(?:(?<=attached )|(?<=call )|(?<=meeting ))notes|notes(?= (?:are )?attached)")
_PLACE = re.compile(r"(?<!take )(?<!cut )(?<!leave )\b(?:off(?: of)?|from|out of|on|in) (?:the |slide |page )\w+")


def stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{3,}|\d[\d.,]*\d%?", text.casefold())
    return {re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in words if word.removesuffix("s") not in _COMMON}


def quotations(text: str) -> list[str]:
    return [next(filter(None, groups)) for groups in _QUOTED.findall(text)]


def _has(text: str, pattern: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text))


def _han(number: str) -> int:
    if number.isdecimal():
        return int(number)
    tens, ten, units = number.rpartition("十")
    return max(_HAN_DIGITS.find(units or "零"), 0) + (10 * max(_HAN_DIGITS.find(tens or "一"), 1) if ten else 0)


class Label(NamedTuple):
    name: str
    way: str  # "row" or "column"
    kind: str  # "table" or "chart"
    slide: int


class Evidence:
    def __init__(self, scene: Scene, dictated: tuple[str, ...] = ()) -> None:
        """Words that are `dictated` go on a slide, so a "slide 3" among them points nowhere."""
        self._scene, self.said = scene, _SOURCE_NOTES.sub("¶", scene.request.casefold())
        for words in filter(None, dictated):
            self.said = self.said.replace(words.casefold(), "¶", 1)

    def says(self, pattern: str) -> bool:
        return _has(self.said, pattern)

    @cached_property
    def clauses(self) -> list[str]:
        return _CLAUSE_END.split(_QUOTED.sub("¶", self.said))

    def asks(self, pattern: str) -> bool:
        """As `says`, but not in a quotation, a reason, a slide's description or what is to be left alone."""
        clauses = [_DESCRIPTION.sub("¶", clause) for clause in self.clauses if not _SPARING.match(clause)]
        return _has(", ".join([clause for clause in clauses if _has(clause, _ACTIONS)] or clauses), pattern)

    @property
    def spared(self) -> set[int]:
        """The slides that it says to keep."""
        return self.within(", ".join(filter(_SPARING.match, self.clauses))).singled_out

    @property
    def places(self) -> set[int]:
        """The slides that it names only as where something is, as in "take the logo off slide 2"."""
        return self.singled_out - self.within(_PLACE.sub("¶", self.said)).singled_out

    def within(self, words: str) -> "Evidence":
        return Evidence(Scene(self._scene.deck, self._scene.seen, words))

    @property
    def singled_out(self) -> set[int]:
        return self.named | self.titled

    @property
    def describes_a_slide(self) -> bool:
        """In words that aren't the deck's, so that only the model can tell which slide it is."""
        titles = stems(" ".join(slide.title for slide in self._scene.numbered.values()))
        return any(not self.within(w).pointed_at and not stems(w) & titles for w in _DESCRIPTION.findall(self.said))

    @property
    def beside(self) -> set[int]:
        """The slides that "the one after 3" and the like may mean."""
        near = {number + way for number in self.singled_out for way in (-1, 1)} - self.singled_out
        return near if self.says(r"after|before|between|next|follow\w*|preced\w*") else set()

    @cached_property
    def showing(self) -> dict[str, list[int]]:
        """For each kind of object that it mentions, the slides that have one."""
        slides, kinds = self._scene.numbered.items(), [kind for kind, words in _OBJECTS.items() if self.says(words)]
        return {kind: [n for n, slide in slides if any(item.kind == kind for item in slide.items)] for kind in kinds}

    @property
    def means_every_title(self) -> bool:
        """As "the titles" does, with nothing to narrow it."""
        narrowed = self.pointed_at or self.doubts or self.is_indirect or self.says("slides?|pages?|but|only|both|here")
        return not narrowed and self.says(
            "(the|all) (titles|head(ing|line)s)(?! (on|of|for|that|which|with|about|you))"
        )

    @property
    def is_indirect(self) -> bool:
        """Whether something may be named only as a landmark, a model or an exception."""
        return self.says(
            r"under(neath)?|below|beneath|above|after|before|between|beside|next to|follow\w*|preced\w*|"
            r"than|like|same|match\w*|except|not|\w+n['’]t|keep|leave"
        )

    @property
    def only_approves(self) -> bool:
        approves = r"thanks?|thx|cheers|great|good|nice|perfect|love\w*|fine|excellent|spot on|lgtm|谢谢|很好|不错"
        wishes = (
            rf"{_ACTIONS}|but|too|if|just|now.*\w|\w*ould|can\w*|needs?|please|pls|not|\w+n['’]t|more|less|[把改但再]"
        )
        return self.says(approves) and not (self.says(wishes) or self.looks or self.cued or self.has_figure)

    @property
    def has_figure(self) -> bool:
        return bool({int(digits) for digits in re.findall(r"\d{1,9}", self.said)} - self.named) and not self.looks

    @property
    def is_english(self) -> bool:
        return languages.is_english(self.said)

    @cached_property
    def cued(self) -> list[str]:
        return [verb for verb, words in _CUES.items() if self.says(words)]

    @property
    def requests(self) -> int:
        """At least how many steps are asked for. "Drop 2 and remove 5" may be one, but "drop 2 and move 5" can't."""
        opening = r"(?:^(?:please )?|\b(?:and|then|also) )"
        verbs = re.findall(rf"{opening}({_ACTIONS}) (?!it\b|them\b|sure\b)", _QUOTED.sub("¶", self.said))
        return sum(any(_has(verb, kind) for verb in verbs) for kind in _KINDS_OF_ACTION)

    @cached_property
    def labels(self) -> list[Label]:
        """The rows and columns of tables and charts that the request names."""
        found = []
        for number, slide in self._scene.numbered.items():
            grids = [("table", t.rows) for t in slide.with_role("table")] + [("chart", c.rows) for c in slide.charts]
            for kind, (header, *rows) in grids:
                found += [Label(row[0], "row", kind, number) for row in rows if row]
                found += [Label(name, "column", kind, number) for name in header if len(header) > 2]
        # A label inside a longer quotation is part of new wording.
        said, quoted = _QUOTED.sub("", self.said), quotations(self.said)
        named = [label for label in found if holds(said, label.name) or label.name.casefold() in quoted]
        return [label for label in named if not label.name.isdigit()]

    @property
    def bullet(self) -> str | None:
        """As in "the 2nd bullet"."""
        match = re.search(rf"\b({ORDINAL}) (?:bullet|point)\b|\bbullet (\d+)\b", self.said)
        return match and (match[1] or match[2])

    @cached_property
    def looks(self) -> list[str]:
        """English words for how text looks, outside quotation marks."""
        words = re.findall(r"(?:(?:dark|light|not) )?#?\w+(?: ?pt\b)?", _QUOTED.sub("", self.said))
        plain = r"(not )?(bold|italics?|underlined?)|bigger|larger|smaller|\d+ ?pt"
        return [
            word
            for word in words
            if re.fullmatch(plain, word)
            or (color_code(word) and not word.isdigit() and not re.fullmatch("[a-f]+", word))
        ]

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
        return found.union(*self.showing.values(), (self._scene.number(doubt.slide) for doubt in self.doubts))

    @property
    def doubts(self) -> Sequence[Doubt]:
        """What the last refresh showed to be false, if the request may be about that."""
        return self._scene.doubts if self.says(r"fix|correct|wrong|false|true|flagged|headlines?|claims?") else ()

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
