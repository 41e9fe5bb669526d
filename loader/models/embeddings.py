"""The optional sentence model, which finds likeness of meaning where no words are shared."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from kg.loader.arrays import Floats, chunks, unit_rows
from kg.loader.errors import KgError
from kg.loader.parallel import over_threads

MODEL = "Xenova/all-MiniLM-L6-v2"
OPENING = 2000  # characters, which are more than the model reads
_FILES = ("onnx/model.onnx", "tokenizer.json")
_DIMENSIONS, _MOST_TOKENS, _TEXTS_AT_ONCE = 384, 256, 8


def model_files(may_download: bool = False) -> list[str]:
    try:
        import onnxruntime  # noqa: F401
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ImportError as error:
        raise KgError("Embeddings need the extra `embeddings`. Install it, or load with --no-embeddings.") from error
    cached = [path for name in _FILES if isinstance(path := try_to_load_from_cache(MODEL, name), str)]
    if len(cached) == len(_FILES):
        return cached
    if not may_download:
        raise KgError(f"This library uses {MODEL}, which is not on this machine. Run `kg load --embeddings`.")
    try:
        return [hf_hub_download(MODEL, name) for name in _FILES]
    except Exception as error:  # the hub's client has no one base error
        raise KgError(f"Cannot download {MODEL} from huggingface.co: {str(error).splitlines()[0]}") from error


@cache
def _model() -> tuple[Any, Any]:
    weights, vocabulary = model_files()
    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), Padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer.compile(), onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def _encode(model: tuple[Any, Any], texts: list[str]) -> Floats:
    tokenizer, session = model
    encoded = tokenizer.encode_batch(texts)
    ids, mask = (np.array([getattr(each, part) for each in encoded], np.int64) for part in ("ids", "attention_mask"))
    states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})[0]
    return unit_rows((states * mask[:, :, None].astype(np.float32)).sum(axis=1))


def embed(titles: Sequence[str], abstracts: Sequence[str], texts: Sequence[str]) -> Floats:
    """A unit vector per paper, from its title and abstract, or the start of its text."""
    openings = [
        f"{title}. {abstract or text}"[:OPENING] for title, abstract, text in zip(titles, abstracts, texts, strict=True)
    ]
    if not openings:
        return np.zeros((0, _DIMENSIONS), np.float32)
    by_length = np.argsort([len(opening) for opening in openings], kind="stable")  # less padding
    parts = [[openings[at] for at in chunk] for chunk in chunks(by_length, _TEXTS_AT_ONCE)]
    return np.concatenate(list(over_threads(_encode, _model(), parts)))[np.argsort(by_length)]
