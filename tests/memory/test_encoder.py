import json
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from core.errors import TemporaryError
from core.settings import Settings
from core.tables import Card
from memory import encoder as module
from memory.encoder import open_encoder, vectors_of, wording
from tests.support.loopback import Server, free_port


class Embeddings(Server):
    """A text's vector counts its vowels. They come back in reverse, since only `index` promises an order."""

    def __init__(self):
        super().__init__()
        self.fault, self.keys = None, []

    def handle(self, path, headers, body):
        self.keys.append(headers["Authorization"])
        vectors = [[text.count(vowel) for vowel in "aeiou"] for text in json.loads(body)["input"]]
        data = [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]
        return self.fault or (200, {}, {"data": data[::-1]})


@pytest.fixture
def server():
    with closing(Embeddings()) as server:
        yield server


def at(server, **settings):
    return open_encoder(Settings(deckmate_embeddings_model="vowels", deckmate_embeddings_url=server.url, **settings))


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        ("Include a risks slide", "Add a slide on risk", "Include a budget slide"),
        ("最后一页写下一步计划", "最后一页要写下一步计划", "标题使用蓝色"),
    ],
)
def test_word_matching_goes_by_the_words_that_matter(text, same, other):
    encoder = open_encoder(Settings())
    first, second, third = encoder.encode([text, same, other])
    assert first @ second >= encoder.alike
    assert first @ third < encoder.related


def test_even_a_text_with_no_words_has_a_unit_vector():
    vectors = open_encoder(Settings()).encode(["", "?", "always", "\ud800"])
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)


def test_a_missing_model_falls_back_to_words_and_says_why(tmp_path, caplog):
    encoder = open_encoder(Settings(deckmate_encoder=str(tmp_path), deckmate_reranker=str(tmp_path)))
    assert not caplog.text
    assert encoder.encode(["navy titles"]).shape[0] == 1
    assert encoder.name == "words"
    assert "tokenizer.json" in encoder.problem
    assert encoder.problem in caplog.text
    assert encoder.rerank("a deck", ["navy titles"]) is None


def test_a_hub_out_of_reach_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.delenv("DECKMATE_ENCODER")
    script = (
        "import sys, core.settings, memory.encoder; e = memory.encoder.open_encoder(core.settings.Settings());"
        "print({'onnxruntime', 'tokenizers', 'huggingface_hub', 'openai'} & set(sys.modules), e.name)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "set() words\n"
    assert "Can't load the model Xenova/all-MiniLM-L6-v2" in done.stderr
    assert "Retrying" not in done.stderr


def test_an_endpoint_is_asked_in_batches_and_never_given_the_chat_key(server):
    vectors = at(server, openai_api_key="for-chat").encode(["aa"] * 70 + ["o"])
    assert vectors[[0, 69, 70]].tolist() == [[1, 0, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 1, 0]]
    assert set(server.keys) == {"Bearer none"}


@pytest.mark.parametrize("fault", [(401, {}, {}), (200, {}, b"<html>Log in</html>"), (200, {}, {"data": []})])
def test_an_endpoint_that_fails_gives_way_to_words_until_a_lull(server, fault, monkeypatch):
    encoder = at(server)
    assert encoder.problem is None
    server.fault = fault
    with pytest.raises(TemporaryError, match="embeddings endpoint"):
        encoder.encode(["navy titles"])
    server.fault = None
    assert encoder.name == "words"
    monkeypatch.setattr(module, "_LULL_SECONDS", -1)
    assert (encoder.name, encoder.problem) == ("endpoint:vowels:5", None)


def test_stored_vectors_are_reused_until_the_encoder_changes(server):
    cards, endpoint = [Card(condition="", action="aa"), Card(condition="e", action="e")], at(server)
    assert vectors_of(open_encoder(Settings()), cards, wording).shape == (2, 512)
    assert vectors_of(endpoint, cards, wording).tolist() == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0]]
    calls = len(server.keys)
    assert vectors_of(endpoint, cards, wording).shape == (2, 5)
    assert len(server.keys) == calls
