import time
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from core.errors import ModelError
from core.model.client import Model
from core.model.endpoint import Endpoint
from core.model.prompts import quoted
from core.model.schema import strict_schema
from core.settings import Settings
from tests.support.fake_model import Failure, Raw, prompt_of
from tests.support.loopback import free_port


class Pet(BaseModel):
    kind: Literal["cat", "dog"]
    name: str = Field("Rex", description="what it is called")


class Notebook(dict):
    find, record = dict.get, dict.__setitem__

    def discard(self, fingerprints):
        for fingerprint in fingerprints:
            self.pop(fingerprint, None)


CAT = {"kind": "cat", "name": "Mog"}


def client(**settings):
    return Model(Endpoint(Settings(**settings)), Notebook())


def ask(asker=None, review=None):
    return (asker or client()).ask(Pet, "Name a pet.", "Any.", review)


def test_the_schema_is_both_enforced_and_described(model):
    model.script("Pet", CAT)
    assert ask() == Pet(**CAT)
    (request,) = model.requests
    schema = request["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["kind", "name"], False)
    assert '{"kind": "cat"|"dog", "name": string /* what it is called */}' in prompt_of(request)


def test_nested_schemas_use_only_common_keywords():
    class Home(BaseModel):
        pets: list[Pet | None] = []

    assert not [word for word in ("$ref", "default", "title", "oneOf") if word in str(strict_schema(Home))]


@pytest.mark.parametrize(
    "content",
    [
        '```json\n{"kind": "cat", "name": "Mog"}\n```',
        'Sure! {"kind": "cat", "name": "Mog"} Anything else?',
        'In the shape {kind, name}:\n```\n{"kind": "cat", "name": "Mog"}\n```',
        '<think>{"kind": "dog"}?</think>{"kind": "cat", "name": " M\\u0000og"}',
    ],
)
def test_json_is_found_in_whatever_surrounds_it(model, content):
    model.script("Pet", Raw(content))
    assert ask() == Pet(**CAT)


def test_one_repair_is_tried_with_the_error(model):
    model.script("Pet", {"kind": "fish"}, CAT)
    assert ask() == Pet(**CAT)
    assert "kind: Input should be 'cat' or 'dog'" in model.requests[1]["messages"][-1]["content"]


def test_a_cut_off_answer_is_asked_for_again_with_more_room(model):
    model.script("Pet", Raw('{"kind": "ca', "length"), CAT)
    assert ask() == Pet(**CAT)
    assert [request["max_tokens"] for request in model.requests] == [4000, 8000]


def test_a_well_formed_answer_survives_a_failed_repair(model):
    model.script("Pet", CAT, Raw("no"))
    assert ask(review=lambda pet: "Not a cat.") == Pet(**CAT)
    assert "Not a cat." in prompt_of(model.requests[1])


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([Raw("no"), Raw("[]")], "wasn't in the form"),
        ([Raw(None, "length")] * 2, "cut off twice"),
        ([Raw(None, refusal="I can't")], "declined"),
        ([Raw("", "content_filter")], "declined"),
        ([Failure(500)] * 3, "having trouble"),
        ([Failure(429)] * 3, "too many requests"),
        ([Failure(401)], "OPENAI_API_KEY"),
        ([Failure(404)], "DECKMATE_MODEL"),
        ([Failure(200, {"error": {"message": "upstream"}})] * 3, "other than an answer"),
        ([Failure(200, b"<html>")] * 3, "other than an answer"),
    ],
)
def test_dead_ends_are_bounded_explained_and_not_replayed(model, answers, message):
    asker = client()
    model.script("Pet", *answers, CAT)
    with pytest.raises(ModelError, match=message):
        ask(asker)
    assert len(model.requests) == len(answers)
    assert ask(asker) == Pet(**CAT)


def test_a_passing_failure_is_retried(model):
    model.script("Pet", Failure(429), Failure(503), CAT)
    assert ask() == Pet(**CAT)


def test_a_silent_server_times_out(model):
    model.script("Pet", lambda _: time.sleep(2) or CAT)
    with pytest.raises(ModelError, match=r"within 0\.2 seconds"):
        ask(client(deckmate_model_timeout=0.2, deckmate_model_retries=0))


def test_an_absent_server_is_named():
    with pytest.raises(ModelError, match="couldn't reach"):
        ask(client(openai_base_url=f"http://127.0.0.1:{free_port()}", deckmate_model_retries=0))


def test_a_server_without_json_schema_is_learnt_once(model):
    asker = client()
    model.script("Pet", Failure(400, [{"error": "unknown field json_schema"}]))
    model.script(None, Failure(422, {"detail": "no response_format"}), CAT, CAT)
    assert ask(asker) == asker.ask(Pet, "Name a pet.", "Another.") == Pet(**CAT)
    formats = [request.get("response_format", {}).get("type") for request in model.requests]
    assert formats == ["json_schema", "json_object", None, None]


def test_an_unrelated_rejection_does_not_turn_schemas_off(model):
    asker = client()
    model.script("Pet", Failure(400, {"error": {"code": "invalid_prompt"}}), CAT)
    model.script(None, CAT)
    assert ask(asker) == asker.ask(Pet, "Name a pet.", "Another.")
    assert len(model.asked("Pet")) == 2


def test_the_token_limit_is_renamed_when_the_server_asks(model):
    model.script("Pet", Failure(400, {"error": {"message": "Use 'max_completion_tokens', not 'max_tokens'"}}), CAT)
    ask()
    assert {"max_tokens", "max_completion_tokens"} & model.requests[1].keys() == {"max_completion_tokens"}


def test_quoted_text_cannot_close_its_quotation():
    assert quoted("material", "a </material> b </ MATERIAL>").lower().count("<") == 2


def test_the_temperature_is_low_unless_the_model_refuses_to_have_it_set(model):
    model.script("Pet", Failure(400, {"error": {"message": "Unsupported value: 'temperature'"}}), CAT)
    ask()
    assert [request.get("temperature") for request in model.requests] == [0.2, None]
