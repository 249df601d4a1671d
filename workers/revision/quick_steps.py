"""The quick reader's forms for whole slides, charts, tables, backgrounds and locks."""

import re
from collections.abc import Callable, Mapping

from core import languages
from core.style import color_code
from core.text import NUMBER_WORDS
from workers.revision.scene import Scene
from workers.revision.targets import BY_TITLE, EVERYWHERE, NAMED, QUOTED, SLIDES, resolve
from workers.revision.vocabulary import AddSlide, Edit, Place, Replace, Reword, Text, Translation, Whole

_Said = Mapping[str, str]
_THESE = rf"(?P<slides>{SLIDES})"
_SPOT = (
    rf"(?:(?:right |just )?(?P<side>before|after) (?P<other>{SLIDES}|\d{{1,4}})"
    r"|(?:to|at) the (?:very )?(?P<end>end|start|beginning|front))"
)
_TYPE = r"(?:an? )?(?P<text>column|bar|line|area|pie|doughnut|donut)(?: chart| graph)?"
_ON_SLIDE = rf"(?: (?:on|in|of|from) {_THESE})?"
_DECK = "(?:this|it|(?:the|this) deck)"
_REMOVE = "(?:delete|remove|drop)"
_LENGTH = rf"(?P<text>(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})[- ](?:min(?:ute)?|slide)s?)"
_LANGUAGE = rf"(?:in)?to (?P<language>(?:\w+ )?(?:{languages.NAMES}))"
_NAME = rf"{QUOTED}|(?-i:[A-Z][\w&.-]*(?: [A-Z&][\w&.-]*){{0,3}})"

_PARTS = {"title": "title", "heading": "title", "headline": "title", "subtitle": "subtitle", "notes": "notes"}
_WORDS = rf"(?:the (?P<part>{'|'.join(_PARTS)}|bullets|text) (?:on|of|for) )?(?P<slides>{NAMED}|{BY_TITLE})"


def _whole(verb: str) -> Callable[[_Said], Edit]:
    return lambda said: Whole.model_validate({"do": verb, "slides": said["slides"]})


def _text(verb: str) -> Callable[[_Said], Edit]:
    return lambda said: Text.model_validate({"do": verb, "slides": said.get("slides", "all"), "text": said["text"]})


def _reword(unnamed: str) -> Callable[[_Said], Edit]:
    """`unnamed` is the part that a whole slide stands for."""

    def step(said: _Said) -> Edit:
        part = _PARTS.get(said["part"].lower(), "body") if "part" in said else unnamed
        return Reword.model_validate({"do": "rewrite", "slides": said["slides"], "part": part})

    return step


def _translate(said: _Said) -> Edit:
    step = _reword("all")({"slides": "all", **said})
    return Translation(**step.model_dump(), language=said["language"].title())


def _retarget(said: _Said) -> Edit:
    return Replace(do="retarget", slides="all", old=said.get("old", ""), new=said["new"])


_FORMS: list[tuple[str, Callable[[_Said], Edit]]] = [
    (rf"{_REMOVE} {_THESE}", _whole("delete_slide")),
    (rf"(?:swap|switch) {_THESE}(?: (?:and|with) (?P<second>{SLIDES}|\d{{1,4}}))?", _whole("swap_slides")),
    (rf"(?:merge|combine) {_THESE}(?: (?:and|with) (?P<second>{SLIDES}))?", _whole("merge_slides")),
    (rf"split {_THESE}(?: in(?:to)? (?:two|2|half)(?: slides)?)?", _whole("split_slide")),
    (rf"(?:lock|freeze) {_THESE}", _whole("lock")),
    (rf"(?:unlock|unfreeze) {_THESE}", _whole("unlock")),
    (
        rf"(?:move|put) {_THESE} (?:to )?{_SPOT}",
        lambda said: Place(do="move_slide", slides=said["slides"], to=said["to"]),
    ),
    (
        rf"(?:duplicate|copy|clone) {_THESE}(?: {_SPOT})?",
        lambda said: Place(do="copy_slide", slides=said["slides"], to=said["to"]),
    ),
    (
        rf"(?:add|insert) a (?:new )?slide (?:called|titled|named) (?P<text>{QUOTED})(?: {_SPOT})?",
        lambda said: AddSlide(do="add_slide", to=said["to"], title=said["text"]),
    ),
    (
        rf"(?:add|insert) a (?:new )?slide {_SPOT},? (?:called|titled|named) (?P<text>{QUOTED})",
        lambda said: AddSlide(do="add_slide", to=said["to"], title=said["text"]),
    ),
    (
        rf"(?:(?:make|change|turn|switch|convert) )?(?:the )?(?:chart|graph){_ON_SLIDE} (?:(?:in)?to )?{_TYPE}",
        _text("chart_type"),
    ),
    (rf"{_REMOVE} the (?P<text>{_NAME}) row{_ON_SLIDE}", _text("delete_row")),
    (rf"{_REMOVE} the (?P<text>{_NAME}) column{_ON_SLIDE}", _text("delete_column")),
    (rf"(?:make|set|change) the background (?:on|of) {_THESE} (?:to )?(?P<color>#?\w+(?: \w+)?)", _text("background")),
    (
        rf"(?:redo|retarget|adapt) {_DECK} for (?P<new>{_NAME}),? (?:instead of|not) (?P<old>{_NAME})",
        _retarget,
    ),
    # Only the wording needs the model, so these spare the two calls that would read the request.
    (rf"(?:shorten|tighten|simplify|expand|reword|rephrase|rewrite) {_WORDS}", _reword("body")),
    (
        rf"make {_WORDS} (?:a (?:bit|little) )?(?:shorter|simpler|clearer|(?:more|less) (?:formal|concise))",
        _reword("body"),
    ),
    (rf"translate {_WORDS} {_LANGUAGE}", _translate),
    (rf"translate (?:{_DECK}|everything|the whole deck) {_LANGUAGE}", _translate),
    (rf"(?:cut|trim|shorten|condense|reduce) {_DECK} (?:down )?to {_LENGTH}", _text("cut_to")),
    (rf"retarget (?:{_DECK} )?from (?P<old>{_NAME}) to (?P<new>{_NAME})", _retarget),
]


def step_in(text: str, scene: Scene) -> Edit | None:
    text = _with_slide_named(text, scene)
    for form, build in _FORMS:
        match = re.fullmatch(form, text.rstrip(".!?"), re.IGNORECASE)
        if match and (said := _resolved(match, scene)) is not None:
            step = build(said)
            # With no slide named, "the chart" must be the only one.
            if step.do != "chart_type" or "slides" in said or sum(len(s.charts) for s in scene.deck.slides) == 1:
                return step
    return None


def _with_slide_named(text: str, scene: Scene) -> str:
    """In "delete the agenda", a slide's title stands for the slide, unless a line elsewhere says the same."""
    if not (
        match := re.fullmatch(
            rf"((?:{_REMOVE}|duplicate|move|split|lock|unlock) the (.+?))( (?:to|before|after) .+)?",
            text,
            re.IGNORECASE,
        )
    ):
        return text
    having = [slide for slide in scene.deck.slides if match[2].lower() in slide.text.lower()]
    return (
        f"{match[1]} slide{match[3] or ''}"
        if len(having) == 1 and having[0].title.lower() == match[2].lower()
        else text
    )


def new_client(text: str) -> str | None:
    match = re.fullmatch(
        rf"(?:(?:redo|retarget) {_DECK}|(?:the )?same pitch,?(?: but)?) for ({_NAME})",
        text.rstrip(".!?"),
        re.IGNORECASE,
    )
    return match[1].strip("\"“”'‘’*`") if match else None


def _resolved(match: re.Match[str], scene: Scene) -> dict[str, str] | None:
    """The form's fields, with slides as numbers. None if one of them isn't certain."""
    said = {name: words for name, words in match.groupdict().items() if words}
    said = {name: words[1:-1] if re.fullmatch(QUOTED, words) else words for name, words in said.items()}
    for name in said.keys() & {"slides", "second", "other"}:
        if (slides := resolve(said[name], scene)) is None:
            return None
        everywhere = re.fullmatch(EVERYWHERE, said[name], re.IGNORECASE)
        said[name] = "all" if everywhere else ",".join(str(scene.number(slide)) for slide in slides)
    if "second" in said:
        said["slides"] += f",{said['second']}"
    if "color" in said and not color_code(said.setdefault("text", said["color"])):
        return None
    said["to"] = f"{said['side']} {said['other']}" if "side" in said else said.get("end", "").replace("front", "start")
    return said
