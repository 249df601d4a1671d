"""A scripted Chat Completions server. It shows how we handle answers, and nothing about our prompts."""

import json
from collections import defaultdict, deque
from dataclasses import dataclass, field

from tests.support.loopback import Server


@dataclass
class Raw:
    content: str | None
    finish_reason: str = "stop"
    refusal: str | None = None


@dataclass
class Failure:
    status: int
    body: object = field(default_factory=dict)
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


def shape_of(request):
    return request.get("response_format", {}).get("json_schema", {}).get("name")


def prompt_of(request):
    return "\n".join(turn["content"] for turn in request["messages"])


def _reading(request):
    choices = request["response_format"]["json_schema"]["schema"]["properties"]["wants"]["enum"]
    return {
        "wants": next(
            wish for wish in ("answer", "edit", "new_deck") if wish in choices and (wish != "edit" or "pdf" in choices)
        )
    }


# A deck from examples/q3-review.md: cover, agenda, four slides, closing.
DEFAULTS = {
    "Reading": _reading,
    "Requirement": {"topic": "Q3 review"},
    "Outline": {
        "title": "Q3 in review",
        "subtitle": "Tidewater Freight",
        "slides": [
            {"sources": [1], "kind": "bullets", "topic": "Results", "claim": "Revenue grew 18%"},
            {"sources": [2], "kind": "chart", "topic": "Regions", "claim": "Europe is the largest region"},
            {"sources": [3], "kind": "table", "topic": "Customers", "claim": "Renewals come early"},
            {"sources": [4, 5, 6], "kind": "two_column", "topic": "Lessons", "claim": "Routes worked, hiring did not"},
        ],
    },
    "BulletsDraft": {"bullets": ["Europe grew fastest", "Churn is down"], "notes": "Start with Europe."},
    "ChartDraft": {"chart_type": "column", "columns": ["Q3 revenue"], "takeaway": "Europe is ahead."},
    "TableDraft": {"takeaway": "Two renew by March."},
    "ColumnsDraft": {
        "columns": [{"heading": "Worked", "bullets": ["Night routes"]}, {"heading": "Did not", "bullets": ["Hiring"]}]
    },
    "ItemsDraft": {"items": [{"heading": "Speed", "text": "Same day"}, {"heading": "Care", "text": "Insured"}]},
}


class FakeModel(Server):
    def __init__(self):
        super().__init__()
        self.requests = []
        self._scripts = defaultdict(deque)

    def script(self, shape, *answers):
        """The next answers for a shape: dicts, Raw, Failure, or functions of the request that return one."""
        self._scripts[shape].extend(answers)

    def asked(self, shape):
        return [request for request in self.requests if shape_of(request) == shape]

    def handle(self, path, headers, body):
        request = json.loads(body)
        self.requests.append(request)
        script = self._scripts[shape_of(request)]
        answer = script.popleft() if script else DEFAULTS.get(shape_of(request), Failure(418))
        answer = answer(request) if callable(answer) else answer
        if isinstance(answer, Failure):
            return answer.status, answer.headers, answer.body
        raw = answer if isinstance(answer, Raw) else Raw(json.dumps(answer))
        message = {"role": "assistant", "content": raw.content, "refusal": raw.refusal}
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        return (
            200,
            {},
            {"choices": [{"index": 0, "message": message, "finish_reason": raw.finish_reason}], "usage": usage},
        )
