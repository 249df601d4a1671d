"""What the stand-in models answer unless scripted: a plain deck from examples/q3-review.md, and a retitling."""

import json
import re

from tests.support.model_apis import calls, last_said, prompt_of

_OPENING = [
    {"title": "Q3 in review", "kind": "cover"},
    {"title": "Agenda", "kind": "list"},
    {"title": "Revenue grew 18%", "kind": "list", "evidence": ["p1"]},
    {"title": "Europe is the largest region", "kind": "chart"},
    {"title": "Renewals come early", "kind": "table"},
    {"title": "Routes worked, hiring did not", "kind": "cards"},
]
_SUBJECTS = ("Sales", "Costs", "Routes", "Hiring", "Service", "Depots", "Quality", "Renewals", "Safety", "Partners")
_VERDICTS = "improved,held steady,matter,lead the way,need care,are changing,look sound,recovered".split(",")
_FURTHER = [
    {"title": f"{subject} {verdict}{ending}", "kind": "list"}
    for ending in ("", " again")
    for verdict in _VERDICTS
    for subject in _SUBJECTS
]
_BODIES = {
    "chart": {
        "type": "chart",
        "kind": "column",
        "categories": ["Europe", "Americas", "Asia-Pacific"],
        "series": [{"name": "Q3 revenue", "values": [42, 35, 18]}],
    },
    "table": {"type": "table", "header": ["Customer", "Renewal"], "rows": [["Harbour Foods", "February"]]},
    "cards": {
        "type": "cards",
        "items": [{"heading": "Worked", "text": "Routes"}, {"heading": "Did not", "text": "Hiring"}],
    },
}
_LIST = {"type": "text", "items": ["Europe grew fastest", "Churn is down"]}


def request_in(request):
    return re.findall(r"<(?:request|message)>\n(.*?)\n</", prompt_of(request), re.DOTALL)[-1]


def _reading(request):
    offered = re.search(r"wants: ([^,]*),", prompt_of(request))[1]
    if '"answer"' in offered:
        return {"wants": "answer"}
    if '"pdf"' in offered and "a deck of" not in request_in(request):
        return {"wants": "edit", "plan": _plan(request)}
    return {"wants": "new_deck"}


def _plan(request):
    named = re.search(r"slide (\d+)", request_in(request))
    return {"change": [int(named[1])] if named else [3], "tools": ["text"]}


def _requirement(request):
    count = re.search(r"(\d+) slides", request_in(request))
    return {
        "topic": "Q3 review",
        "slide_count": count and int(count[1]),
        "outline_first": "outline first" in request_in(request),
    }


def _outline(request):
    count = re.search(r"Plan exactly (\d+)", prompt_of(request))
    slides = [*_OPENING, *_FURTHER][: int(count[1]) if count else len(_OPENING)]
    return calls(submit_outline={"title": "Q3 in review", "slides": slides})


def assigned(request):
    """A writer's slides, by number."""
    lines = re.findall(r"^(\d+)\. (\{.*\})$", prompt_of(request).partition("Yours to write:")[2], re.MULTILINE)
    return {int(number): json.loads(planned) for number, planned in lines}


def _slides(request):
    has_figures = "$42M" in prompt_of(request)
    pages = []
    for number, planned in assigned(request).items():
        slide = {"title": planned["title"].replace(" 18%", " 18%" if has_figures else "")}
        if planned["kind"] == "cover":
            slide |= {"kind": "cover", "subtitle": "Tidewater Freight"}
        else:
            slide["body"] = [_BODIES.get(planned["kind"], _LIST) if has_figures else _LIST]
        cites = re.findall(r"^\[([pt]\d+)\]", prompt_of(request), re.MULTILINE)
        pages.append({"number": number, "slide": slide, "support": {"cites": cites}})
    return calls(write_slides={"slides": pages})


def _preset(request):
    (planned,) = assigned(request).values()
    if "first_point" in prompt_of(request):
        return calls(write_slide={"title": planned["title"], "first_point": "Europe grew fastest", "more_points": []})
    bullets = {"kind": "bullets", "points": [{"text": "Europe grew fastest"}]}
    form = {"kind": "cover"} if planned["kind"] == "cover" else bullets
    return calls(write_slide={"slide": {"title": planned["title"], **form}})


def _retitling(request):
    if "Nothing in this call was applied" in last_said(request):
        return calls(finish={"unmet": ["I couldn't retitle it."]})
    slide = json.loads(re.search(r"Your contract, by slide id: (.*)", prompt_of(request))[1])["slides"][0]
    shape = re.search(rf"\(id {slide}\), layout.*?^#(\d+) title", prompt_of(request), re.DOTALL | re.MULTILINE)[1]
    retitle = {"op": "set_text", "slide": slide, "shape": int(shape), "text": "Snappier"}
    return calls(edit={"operations": [retitle]}, finish={})


ANSWERS = {
    "Reading": _reading,
    "Plan": _plan,
    "Requirement": _requirement,
    "ShortRequirement": _requirement,
    "submit_outline": _outline,
    "write_slides": _slides,
    "write_slide": _preset,
    "deliver": calls(deliver={}),
    "finish": _retitling,
    "SessionNotes": {"summary": ""},
    "Comparison": {"verdicts": []},
}
