"""One HTTP exchange with the model, in whichever dialect its server speaks."""

import base64
import re
import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from core import metrics
from core.errors import ModelError
from core.model.schema import Schema
from core.settings import Settings
from core.text import estimate_tokens, storable

if TYPE_CHECKING:
    import openai

Turn = dict[str, str]


@dataclass(frozen=True)
class Completion:
    content: str
    ending: str  # "stop", "length" or "refusal"
    prompt_tokens: int
    completion_tokens: int
    seconds: float


@dataclass(frozen=True)
class _Dialect:
    limit_name: str
    json_mode: Literal["json_schema", "json_object", "none"] = "json_schema"
    limit_renamed: bool = False
    # Left out, it is 1 on most servers, whatever the model's own default. Reasoning models refuse to have it set.
    temperature: float | None = 0.2

    def after(self, complaint: str) -> "_Dialect | None":
        """What to try after a rejected request. Servers word these differently, so the fallback is blind."""
        if "temperature" in complaint and self.temperature is not None:
            return replace(self, temperature=None)
        if self.limit_name in complaint and not self.limit_renamed:
            other = "max_completion_tokens" if self.limit_name == "max_tokens" else "max_tokens"
            return replace(self, limit_name=other, limit_renamed=True)
        if self.json_mode == "none":
            return None
        return replace(self, json_mode="json_object" if self.json_mode == "json_schema" else "none")

    def options(self, schema: Schema, name: str, max_tokens: int) -> dict[str, Any]:
        options: dict[str, Any] = {self.limit_name: max_tokens}
        if self.temperature is not None:
            options["temperature"] = self.temperature
        if self.json_mode != "none":
            options["response_format"] = {"type": self.json_mode}
        if self.json_mode == "json_schema":
            options["response_format"]["json_schema"] = {"name": name, "schema": schema, "strict": True}
        return options


class Endpoint:
    """Safe to share between threads. It remembers the dialect that worked for each shape of answer."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._usual = _Dialect("max_tokens" if settings.openai_base_url else "max_completion_tokens")
        self._dialects: dict[str, _Dialect] = {}
        self.max_tokens = settings.deckmate_model_max_tokens

    @cached_property
    def _client(self) -> "openai.OpenAI":
        # Imported late: it takes most of a second, and plain edits never need it.
        import openai

        key = self._settings.openai_api_key
        return openai.OpenAI(
            api_key=key.get_secret_value() if key else "none",
            base_url=self._settings.openai_base_url or "https://api.openai.com/v1",
            timeout=openai.Timeout(self._settings.deckmate_model_timeout, connect=10),
            max_retries=self._settings.deckmate_model_retries,
        )

    def complete(self, turns: list[Turn], schema: Schema, name: str, max_tokens: int) -> Completion:
        with metrics.counting("model_errors", ModelError):
            completion = self._exchange(turns, schema, name, max_tokens)
        metrics.count("model_calls")
        metrics.count("model_tokens", completion.prompt_tokens, kind="prompt")
        metrics.count("model_tokens", completion.completion_tokens, kind="completion")
        metrics.observe("model_seconds", completion.seconds)
        return completion

    def _exchange(self, turns: list[Turn], schema: Schema, name: str, max_tokens: int) -> Completion:
        import openai

        dialect, started, lasting = self._dialects.get(name, self._usual), time.monotonic(), True
        retries = self._settings.deckmate_model_retries
        while True:
            request: dict[str, Any] = {"model": self._settings.deckmate_model, "messages": turns}
            try:
                response = self._client.chat.completions.with_raw_response.create(
                    **request | dialect.options(schema, name, max_tokens)
                )
            except openai.APIStatusError as error:
                complaint = error.response.text
                rejected = error.status_code in (400, 422, 501) or "response_format" in complaint
                if not rejected or (simpler := dialect.after(complaint)) is None:
                    raise ModelError(self._explain(error.status_code, complaint)) from None
                # A rejection with some other cause must not cost every later call its schema.
                dialect, lasting = simpler, lasting and bool(re.search("format|schema|json|tokens", complaint, re.I))
            except openai.APITimeoutError:
                seconds = self._settings.deckmate_model_timeout
                raise ModelError(f"The model didn't answer within {seconds:g} seconds.") from None
            except openai.APIConnectionError:
                raise ModelError("I couldn't reach the model. If this lasts, ask an admin to check it.") from None
            else:
                if lasting:
                    self._dialects[name] = dialect
                try:
                    return _completion(response.http_response, turns, time.monotonic() - started)
                except ModelError:
                    # The SDK's own retries stop at any status 200.
                    if (retries := retries - 1) < 0:
                        raise

    def draw(self, prompt: str) -> bytes:
        """A landscape picture from the images API."""
        import openai

        try:
            made = self._client.images.generate(
                model=self._settings.deckmate_image_model, prompt=prompt, size="1536x1024"
            )
            return base64.b64decode((made.data or [])[0].b64_json or "")
        except (openai.OpenAIError, LookupError, ValueError, AttributeError, TypeError):
            raise ModelError("The image model gave no picture.") from None

    def _explain(self, status: int, complaint: str) -> str:
        if status in (401, 403):
            return "The model's provider refused our key. Ask an admin to check OPENAI_API_KEY."
        if status == 404:
            return (
                f"The provider has no model called “{self._settings.deckmate_model}”. "
                "Ask an admin to check DECKMATE_MODEL and OPENAI_BASE_URL."
            )
        if status == 429 and "quota" in complaint:
            return "The model account is out of credit. Ask an admin to top it up."
        if status == 429:
            return "The model is getting too many requests just now."
        if status >= 500:
            return f"The model's provider is having trouble (error {status})."
        if "context" in complaint:
            return "The request is too long for this model, which needs a context of at least 8,000 tokens."
        return f"The model's provider rejected the request (error {status})."


def _completion(response: Any, turns: list[Turn], seconds: float) -> Completion:
    try:
        body = response.json()
        choice = body["choices"][0]
        message, usage = choice["message"], body.get("usage") or {}
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        content = storable(content)
        read, written = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
    except (ValueError, LookupError, TypeError, AttributeError):
        # Gateways send errors and login pages with status 200.
        raise ModelError("The model's provider sent something other than an answer.") from None
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        ending = "refusal"
    else:
        ending = "length" if choice.get("finish_reason") == "length" else "stop"
    return Completion(
        content,
        ending,
        read or sum(estimate_tokens(turn["content"]) for turn in turns),
        written or estimate_tokens(content),
        seconds,
    )
