"""Hear preferences in English sentences. Whatever could be read another way is passed over."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import replace

from core.style import AnySetting
from core.tables import Bucket
from core.text import capitalised, shorten, terms
from memory.offline.buckets import bucket_in
from memory.offline.settings import role_of, settings_in
from memory.preference import LONGEST_QUOTE, LONGEST_WORDING, Preference

_DECKS = r"(?:deck|presentation|ppt|slide deck)s?"
# Words that address memory itself, so that whatever follows is a preference.
_TO_MEMORY = (
    r"(?:save|store|keep) (?:this|that) as (?:a|my) (?:preference|default)|add (?:this )?to my (?:profile|preferences)|"
    r"(?:remember )?for (?:next time|future reference)|my (?:style|preference) is|记住"
)
_FROM_NOW = (
    rf"{_TO_MEMORY}|always(?= \w)|from (?:now|here) on(?: out)?|"
    r"(?:going|moving) forward|(?:now and )?in (?:the )?future|"
    r"by default|as a (?:general )?rule|remember(?: that|:| (?=i\b))|以后|今后"
)
# These are part of their sentence, which would limp without them.
_ALL_DECKS = (
    r"every time|(?:as )?my (?:default|usual)(?=\W*$)|默认|"
    rf"(?:(?:for|in|on) )?(?:(?:all|any) (?:of )?my|every|(?:all |my ){{1,4}}(?:future|new)|future) {_DECKS}"
)
_MARKER = re.compile(rf"(?<![a-z])(?:{_FROM_NOW}|{_ALL_DECKS})(?![a-z])", re.IGNORECASE)
_PREAMBLE = re.compile(rf"^[^:]*?(?:{_MARKER.pattern})(?::| -)|(?<![a-z])(?:{_FROM_NOW})(?![a-z])", re.IGNORECASE)
_DISLIKE = re.compile(
    r"^(?:please )?never (?:use|put|add|include|show|make|write|give|go|let|end|start|open)\b|"
    r"\bi (?:hate|can['’]?t stand|never (?:want|use))\b",
    re.IGNORECASE,
)
_ABOUT_DECKS = re.compile(
    rf"\b(?:{_DECKS}|(?:slide|title|heading|bullet|chart|graph|table|font|colou?r|background|theme|template|layout|"
    r"agenda|picture|photo|image|icon|acronym|outline|footer|source|reference|emoji|sentence)s?|summary|spelling|jargon|"
    r"tone|text|speaker notes)\b|幻灯片|PPT|模板|标题|图表|字体|每页",
    re.IGNORECASE,
)
_ONE_SLIDE = (
    r"(?:\b(?:on|in|of|for|to|from|after|before) )?(?:\b(?:slides?|pages?|s) ?\d+(?:(?:-| and | to )\d+)?\b|第.{1,3}页)"
)
_THIS_DECK = rf"\b(?:this|these|today['’]s) (?:\w+ )?(?:{_DECKS}|one|slides?|talk|pitch|report)\b|这[份套]"
_HERE = r"(?<!from )\bhere\b"
_A_NEW_DECK = re.compile(rf"\b(?:an?|another) (?:[\w-]+ ){{0,3}}{_DECKS}", re.IGNORECASE)
_EXCEPTION = re.compile(
    r"\b(?:this (?:once|time)|just (?:for )?(?:once|today|now|this)|(?:only )?for (?:today|now|this one)|one[- ]off|"
    r"(?:don['’]?t|do not|no need to) (?:save|remember|learn|store)|as an exception|exceptionally)\b|"
    r"[就只仅]这一?次|[别不].?记",
    re.IGNORECASE,
)
_SOMEONE_ELSES = re.compile(
    r"\b(?!(?:i|we|you|it|the|that|this|which|title|slide|text|still|already|just|never|always|really|also|ve|have|had|"
    r"d)\b)\w+ (?:always |really |also )?"
    r"(?:wants|wanted|prefers|likes|hates|insists|requires|demands|asks|asked|told|says|said)\b",
    re.IGNORECASE,
)
_DICTATED = re.compile(
    r"\"[^\"]*\"|“[^“”]*”|„[^„“”]*[“”]|「[^「」]*」|«[^«»]*»|`[^`]*`|(?<!\w)['‘][^'‘’]+['’](?!\w)|^>.*$|"
    r"\b(?:saying|that says|to say|to read|should (?:say|read)|titled|called)\b.*|"
    r"\b(?:add|insert|put|write)\b(?=[^.:\n]{0,500}+:)[^:]*?\b(?:bullet|line|note|quote|point|title|text)\b.*",
    re.IGNORECASE | re.MULTILINE,
)
_ORDER = re.compile(
    r"(please |pls |(can|could|would) you (please )?)*(make|change|add|remove|delete|drop|cut|move|swap|replace|"
    r"rename|shorten|expand|rewrite|reword|translate|fix|update|set|put|use|turn|split|merge|sort|duplicate)\b",
    re.IGNORECASE,
)
_FOR_SOME_DECKS = rf"for (?:[\w-]+ ){{1,3}}{_DECKS} "
# All that may come before the words that make a sentence last, and all that a wish may open with.
_LEAD_IN = re.compile(
    rf"(?:(?:for|in|when(?:ever)?|if) [^,:]{{2,80}}[,:]|{_FOR_SOME_DECKS})?"
    r"(?:\W|\b(?:please|pls|thanks|thx|and|also|oh|btw|ok|so|but|note|"
    r"you|can|could|would|should|i|want|like|to|remember)\b|请)*",
    re.IGNORECASE,
)
_BEFORE_ALWAYS = re.compile(r"\w+s |.*\b(?:should|must|and|you to) ", re.IGNORECASE)
_STYLE_VERB = (
    r"use|keep|put|make|spell|include|end|start|open|finish|close|write|give|show|avoid|skip|leave|drop|cite|number|"
    r"mention|stick|go|add|list|label|round|sort|align|cent(?:er|re)|left|right|no|never(?! mind)|don['’]?t|"
    r"do not|should|must|i (?:want|like|prefer|hate|can['’]?t stand|never)|i['’]d like"
)
_OPENS_A_WISH = re.compile(
    rf"(?:{_FOR_SOME_DECKS}|(?:can|could|would) you )?(?:{_STYLE_VERB})\b|.*(?:都用|^用|不要|最多)",
    re.IGNORECASE,
)
_SAYS_IT_IS_WANTED = re.compile(r"\bi (?:like|want|prefer)\b|^(?:all|every)\b.* (?:should|must)\b", re.IGNORECASE)
# A rule points at no one thing, and reports nothing.
_PARTICULAR = re.compile(
    r"\b(?:this|that|these|those|[io]n the (?!first|last)[\w ]+ (?:slide|chart|table)|we|will|is|are|was|were)\b|"
    r"[这那]个",
    re.IGNORECASE,
)
# A further clause that can't be read may limit the rule, mock it or give it to someone else.
_RUNS_ON = re.compile(r"[,，](?!\d| (?:except|not|unless)\b)", re.IGNORECASE)
_CLOSES_ON_A_MARKER = re.compile(
    rf"(?:please |pls )?(?:{_STYLE_VERB})\b[^:]* (?:from now on|by default|{_ALL_DECKS})"
    r"\W*(?:(?:please|pls|thanks|thx)\W*)?",
    re.IGNORECASE,
)
# After one of these, the rest of a message may be text for a slide.
_INTRODUCES_TEXT = re.compile(
    r"\b(?:add|insert|put|write|type|say|read|text|word(?:ing|s)?)\b|[:：]$|[^\x00-\x7f]", re.IGNORECASE
)
_TAKES_BACK = re.compile(
    r"\b(?:scratch|scrap|ignore|forget|cancel) that\b|\btake (?:that|it) back\b|忘|不算", re.IGNORECASE
)
_DATES = "|".join([*calendar.month_abbr[1:], *calendar.day_abbr])
_END_DATE = re.compile(
    rf"\b(?:until|till?|through) (?:the )?(?:end of|next|tomorrow|further|q?\d|{_DATES})|"
    r"\b(?:for (?:the next|the rest of|tomorrow|tonight)|this (?:week|month|quarter|year|term))\b",
    re.IGNORECASE,
)
_WISH = re.compile(
    r"\b(?:please|pls|wants?|needs?|should|prefer|like|can|could|let['’]s|too|more|less|fewer)\b|"
    r"^(?:give|include|show|list|keep|end|start|open|finish|write|avoid|no)\b",
    re.IGNORECASE,
)
_WORDS_TO_THE_NOUN = 4  # of a thing that is disliked, as in "clip art on slides"
_WORDS_IN_PASSING = 3  # as in "looks good, thanks"
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|[\n。！；]")
_WHEN = r"(?:when(?:ever)?|if|any ?time)\b"
_CONDITIONS = (
    rf"^(?P<when>(?:{_WHEN}|for |in )[^,:]{{2,80}})[,:] ?(?P<do>.+)",
    rf"^(?P<do>.+?),? (?P<when>{_WHEN}.{{2,80}})$",
    rf"^(?P<do>.+?),? (?P<when>(?:for|in|on) (?!(?:all |any |my |of |future |new ){{1,6}}{_DECKS})"
    rf"(?:[\w-]+ ){{1,3}}(?:{_DECKS}|updates|meetings|reviews))$",
)
_NO_CONDITION = frozenset(
    terms("""when whenever if any time all new every it's make making ask do doing give present presenting i'm you deck
    presentation slide pitch update meeting audience me my""")
)
_EDGES = re.compile(
    r"^(?:\W|(?:please|pls|and|also|oh|btw|ok|so|that|i (?:want|like|prefer|need)|i['’]d like|you to|should)\b)+|"
    r"(?:[\s,.;:!，。-]|\b(?:please|pls|thanks|thx)){1,20}$",
    re.IGNORECASE,
)


def own_words(text: str) -> str:
    """The message without what it dictates or quotes."""
    return _DICTATED.sub(" ", text)


def is_exception(text: str) -> bool:
    """Whether it is said to be for one occasion, or to be someone else's wish."""
    return bool(_EXCEPTION.search(own_words(text)) or _SOMEONE_ELSES.search(own_words(text)))


def is_order(text: str) -> bool:
    return bool(_ORDER.match(text))


def asks_for_something(text: str) -> bool:
    return is_order(text) or bool(_WISH.search(text))


def has_an_end(text: str) -> bool:
    return bool(_END_DATE.search(own_words(text)))


def is_for_a_while(text: str) -> bool:
    """Whether it seems to state a preference with an end, which patterns can't work out."""
    words = own_words(text)
    is_a_preference = _MARKER.search(words) and _ABOUT_DECKS.search(words)
    return bool(
        is_a_preference and has_an_end(text) and not re.search(f"{_ONE_SLIDE}|{_THIS_DECK}", words, re.IGNORECASE)
    )


def _is_question(sentence: str) -> bool:
    """By its mark or its word order. A polite order is none."""
    is_inverted = re.match(r"(?:do(?! not)|does|did|is|are|should|can|could|would|will) ", sentence, re.IGNORECASE)
    is_polite = re.match(r"(?:can|could|would|will) you\b", sentence, re.IGNORECASE)
    return bool(sentence.endswith("?") or is_inverted) and not is_polite


def without_markers(text: str) -> str:
    return _EDGES.sub("", " ".join(_MARKER.sub(" ", text).split()))


def lasting(text: str) -> list[Preference]:
    """The preferences that a message plainly says should last."""
    words = own_words(text)
    if _EXCEPTION.search(words) or _TAKES_BACK.search(words) or has_an_end(text):
        return []
    found: list[Preference] = []
    others: list[str] = []
    for sentence in _sentences(text):
        stated = [] if any(map(_introduces_text, others)) else _lasting(sentence)
        found += [replace(one, quote=shorten(sentence, LONGEST_QUOTE)) for one in stated]
        others += [] if stated else [sentence]
    # Any other sentence may say that these words are for a slide.
    remarks = [other for other in others if len(other.split()) > _WORDS_IN_PASSING and not _A_NEW_DECK.search(other)]
    if not remarks or re.search(_TO_MEMORY, words, re.IGNORECASE):
        return found
    return [one for one in found if one.setting and all(map(is_order, remarks))]


def _introduces_text(sentence: str) -> bool:
    return bool(_INTRODUCES_TEXT.search(sentence.replace("’", "'")))


def _lasting(sentence: str) -> list[Preference]:
    marker = _MARKER.search(sentence) or _DISLIKE.search(sentence)
    if marker is None or _SOMEONE_ELSES.search(sentence) or _is_question(sentence):
        return []
    if re.search(rf"{_ONE_SLIDE}|{_THIS_DECK}|{_HERE}|^@|<@|\b(?:until|till)\b", sentence, re.IGNORECASE):
        return []
    # "Make a deck on X, and always use navy": what comes before is not part of it.
    parts = re.split(
        r"(?:,| -|, but| and) (?=(?:and )?(?:always|from now on|going forward|never)\b)", sentence, maxsplit=1
    )
    if len(parts) > 1 and _A_NEW_DECK.search(parts[0]):
        return _lasting(parts[1])
    found = preferences(sentence)
    unabridged = preferences(without_markers(sentence))
    is_all_settings = bool(unabridged) and all(one.setting for one in (*found, *unabridged))
    if is_all_settings and marker[0].lower() == "always":
        # Whatever else comes before it may deny it, or put it in the past.
        before = sentence[: marker.start()]
        is_all_settings = bool(_LEAD_IN.fullmatch(before) or _BEFORE_ALWAYS.fullmatch(before))
    return found if is_all_settings or (found and _is_shaped_as_a_rule(sentence, marker, found)) else []


def _is_shaped_as_a_rule(sentence: str, marker: re.Match[str], found: list[Preference]) -> bool:
    """The marker must lead the sentence or close an order. Anywhere else, it may be quoted, denied or dictated."""
    before, after = sentence[: marker.start()], sentence[marker.end() :]
    worded = [one.action for one in found if not one.setting]
    if re.search("preference|profile|style is", marker[0], re.IGNORECASE):
        return before.isascii() and len(before.split()) <= 2
    if any(_PARTICULAR.search(action) or _RUNS_ON.search(action) for action in worded):
        return False
    if _DISLIKE.fullmatch(marker[0]):
        disliked = " ".join(re.split(rf"[,;]| - |^ \w+ing | {_WHEN}", after)[0].split()[:_WORDS_TO_THE_NOUN])
        is_a_kind_of_thing = _ABOUT_DECKS.search(disliked) and not disliked.lower().startswith("the ")
        return bool(_LEAD_IN.fullmatch(before)) and (not worded or bool(is_a_kind_of_thing))
    if len(worded) == len(found) and not _ABOUT_DECKS.search(sentence.replace("future reference", "")):
        return False
    is_to_memory = re.fullmatch(_TO_MEMORY, marker[0], re.IGNORECASE) and before.isascii() and len(before.split()) <= 2
    if is_to_memory or _LEAD_IN.fullmatch(before):
        is_announced = after.startswith(":") or _SAYS_IT_IS_WANTED.search(sentence)
        return bool(is_announced) or all(_OPENS_A_WISH.match(without_markers(action)) for action in worded)
    return bool(_CLOSES_ON_A_MARKER.fullmatch(sentence))


def asked_of_this_deck(text: str) -> list[AnySetting]:
    """The typed settings in a request, wherever in the deck they are meant for."""
    bare = re.sub(rf"{_ONE_SLIDE}|{_EXCEPTION.pattern}", " ", text, flags=re.IGNORECASE)
    clauses = (part for sentence in _sentences(bare) for part in re.split(r" with (?!the\b)(?=\S+ \S)|: ", sentence))
    return [
        found.setting for clause in clauses for found in preferences(clause) if found.setting and not found.condition
    ]


def names_a_slide(text: str) -> bool:
    return bool(re.search(_ONE_SLIDE, own_words(text), re.IGNORECASE))


def without_slide_numbers(text: str) -> str:
    return without_markers(re.sub(_ONE_SLIDE, " ", text, flags=re.IGNORECASE))


def preferences(sentence: str, condition: str = "") -> list[Preference]:
    """Words that are known to state a preference, as one preference for each thing that they ask."""
    action = _EDGES.sub("", " ".join(_PREAMBLE.sub(" ", sentence.rstrip("?")).split()))
    if not condition and (match := next(filter(None, (re.match(c, action, re.IGNORECASE) for c in _CONDITIONS)), None)):
        action, condition = _EDGES.sub("", match["do"]), match["when"]
    bucket, rest = bucket_in(condition)
    found = list(_split(action))
    if bucket is Bucket.ANY and not any(one.setting for one in found):
        # As in "board decks get navy titles".
        named, unnamed = bucket_in(action)
        if named is not Bucket.ANY and re.search(rf"\b(?:for|in|my|{_DECKS})\b", action, re.IGNORECASE):
            parts = list(_split(unnamed))
            is_all_settings = all(one.setting for one in parts)
            bucket = named
            found = [replace(one, action=str(one.setting)) for one in parts] if is_all_settings else found
    condition = shorten(condition, LONGEST_WORDING) if set(terms(rest)) - _NO_CONDITION else ""
    return [replace(one, bucket=bucket, condition=condition) for one in found if re.search(r"\w", one.action)]


def _split(action: str) -> Iterator[Preference]:
    whole = Preference(capitalised(shorten(action, LONGEST_WORDING)))
    if settings := settings_in(without_markers(action)):
        yield from _typed(settings, whole.action)
        return
    clauses = re.split(r",? (?:and|\+|&) |, | - ", action)
    # An exception changes the meaning of all that comes before it.
    if any(re.match(r"(?:except|unless|but|only|other than)\b", clause, re.IGNORECASE) for clause in clauses):
        clauses = []
    untyped: list[str] = []
    role = None
    for clause in clauses:
        found = settings_in(without_markers(clause), role)
        # "Navy and white" doesn't say which is for what, and in "no red and green" the last word is no wish.
        rival = any(new.key == old.key for new in found for old in settings)
        if found and not rival and not (untyped and len(clause.split()) == 1):
            settings, role = settings + found, role_of(found)
        elif not rival:
            untyped.append(clause)
    yield from _typed(settings, None) if settings else [whole]
    if settings and len(terms(rest := ", ".join(untyped))) > 1:
        yield Preference(capitalised(shorten(rest, LONGEST_WORDING)))


def _typed(settings: list[AnySetting], words: str | None) -> list[Preference]:
    """In the person's own words, unless those cover several settings or are too few to stand alone."""
    own = words if words and " " in words and len(settings) == 1 else None
    return [Preference(own or str(one), setting=one) for one in settings]


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(own_words(text)) if sentence.strip()]
