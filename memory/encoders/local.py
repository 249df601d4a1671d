"""Small transformers on ONNX Runtime, from a folder or by name from the Hugging Face hub."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from memory.encoders import Unavailable, Vectors, unit

_TOKENIZER = "tokenizer.json"
# The first is a quarter of the size, and about twice as quick.
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MAX_TOKENS, _BATCH = 256, 32


class LocalEncoder:
    """Any model whose embedding is the mean of its tokens'. The thresholds are all-MiniLM-L6-v2's."""

    alike, related = 0.65, 0.3

    def __init__(self, name: str) -> None:
        self.name, self._network = name, _Network(name)

    def encode(self, texts: Sequence[str]) -> Vectors:
        # Texts of a length go together, since a batch is as slow as its longest.
        order = np.argsort([len(text) for text in texts], kind="stable")
        sums = [(tokens * mask[..., None]).sum(axis=1) for tokens, mask in self._network.run([texts[i] for i in order])]
        return unit(np.concatenate(sums)[np.argsort(order)])


class CrossEncoder:
    """Reads a query and a text together, which is slower than comparing their vectors."""

    def __init__(self, name: str) -> None:
        self._network = _Network(name)

    def score(self, query: str, texts: Sequence[str]) -> Vectors:
        return np.concatenate([logits[:, 0] for logits, _ in self._network.run([(query, text) for text in texts])])


class _Network:
    def __init__(self, name: str) -> None:
        try:
            import onnxruntime
            from tokenizers import Padding, Tokenizer, Truncation

            tokenizer, weights = _files(name)
            self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
            self._padding, self._truncation = Padding(), Truncation(max_length=_MAX_TOKENS)
            options = onnxruntime.SessionOptions()
            options.log_severity_level = 3
            # By default its idle threads keep the processor busy.
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # noqa: BLE001 (these libraries' errors have no other base in common)
            cause = str(error).strip().split("\n")[0].rstrip(".") or type(error).__name__
            raise Unavailable(f"Can't load the model {name}: {cause}.") from None

    def run(self, texts: Sequence[str | tuple[str, str]]) -> Iterator[tuple[Vectors, Vectors]]:
        """For each batch, the model's first output and the mask that marks what is not padding."""
        for start in range(0, len(texts), _BATCH):
            batch = self._tokenizer.encode_batch(
                texts[start : start + _BATCH], padding=self._padding, truncation=self._truncation
            )
            given = {
                "input_ids": [text.ids for text in batch],
                "attention_mask": [text.attention_mask for text in batch],
                "token_type_ids": [text.type_ids for text in batch],
            }
            feed = {port.name: np.array(given[port.name], np.int64) for port in self._session.get_inputs()}
            yield self._session.run(None, feed)[0], np.array(given["attention_mask"], np.float32)


def _files(name: str) -> tuple[Path, Path]:
    folder = Path(name).expanduser()
    if not folder.is_dir() and not name.startswith(("/", ".", "~")):
        folder = _from_hub(name)
    if not (weights := _weights_in(folder)):
        raise FileNotFoundError(f"it needs {_TOKENIZER}, and model.onnx or onnx/model.onnx")
    return folder / _TOKENIZER, weights


def _weights_in(folder: Path) -> Path | None:
    found = (folder / file for file in _WEIGHTS if (folder / file).is_file() and (folder / _TOKENIZER).is_file())
    return next(found, None)


def _from_hub(name: str) -> Path:
    """The model's folder in the hub's cache. The network is used only if it isn't there yet."""
    import huggingface_hub as hub
    from huggingface_hub.errors import EntryNotFoundError

    cached = hub.try_to_load_from_cache(name, _TOKENIZER)
    if isinstance(cached, str) and _weights_in(Path(cached).parent):
        return Path(cached).parent
    # Unlike a download, this doesn't retry, so a machine with no network gives up at once.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, _TOKENIZER))
    folder = Path(hub.hf_hub_download(name, _TOKENIZER)).parent
    for file in _WEIGHTS:
        with suppress(EntryNotFoundError):
            hub.hf_hub_download(name, file)
            break
    return folder
