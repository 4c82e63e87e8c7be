"""Running a Hugging Face model over texts: each distinct one once, in batches of like length."""

import os
import threading
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from irofeat.arrays import factorize_strings
from irofeat.corpus import Corpus
from irofeat.features._base import BaseTextTransformer
from irofeat.hub import prepare_for_model
from irofeat.languages import PROFILES
from irofeat.utils import BoundedCache, check_integer, import_extra, progress

_ROWS: BoundedCache[np.ndarray] = BoundedCache(max_bytes=512 * 2**20)
# What an entry of that cache takes besides its text and its numbers.
_BYTES_PER_ENTRY = 400
# Neither loading a model nor calling a tokenizer that truncates is safe across threads.
_LOCK = threading.Lock()


class Checkpoint(NamedTuple):
    """What identifies loaded weights. A folder that is saved to again is another checkpoint."""

    name: str
    modified: int
    auto_class: str
    device: str


@lru_cache(maxsize=2)
def _load(checkpoint: Checkpoint) -> tuple[Any, Any]:
    import_extra("torch", "neural")
    transformers = import_extra("transformers", "neural")
    try:
        network = getattr(transformers, checkpoint.auto_class).from_pretrained(checkpoint.name)
        tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.name)
    except (OSError, ValueError) as error:
        raise OSError(
            f"Could not load the model {checkpoint.name!r}. Set model= to a name on "
            f"huggingface.co that this machine can reach, or to a saved model's folder.\n{error}"
        ) from error
    # Padding on the left would move a text's positions with the length of its batch.
    tokenizer.padding_side = "right"
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer, network.float().to(checkpoint.device).eval()


class HubTransformer(BaseTextTransformer):
    """A transformer whose rows come from a hub model. Only the model's name is saved."""

    needs = "The 'neural' extra, and a model from huggingface.co or a folder"
    #: The class of ``transformers`` that loads the model.
    _auto_class: ClassVar[str]
    #: The field of a language's profile that names the default model.
    _default_model: ClassVar[str]

    model: str | os.PathLike[str] | None
    device: str
    batch_size: int
    max_length: int

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        check_integer("max_length", self.max_length, 16)
        code = corpus.language.code
        default = getattr(PROFILES.get(code), self._default_model, None)
        if (model := default if self.model is None else self.model) is None:
            raise ValueError(
                f"{type(self).__name__} has no default model for lang={code!r}. Set model=."
            )
        self.model_ = os.fspath(model)
        with _LOCK:
            tokenizer, network = _load(self._checkpoint())
        limit = tokenizer.model_max_length
        # Some tokenizers state no limit. RoBERTa reserves two of its positions.
        if limit > getattr(network.config, "max_position_embeddings", limit) > 0:
            limit = network.config.max_position_embeddings - 2
        self.max_length_ = min(self.max_length, limit)
        self._learn_columns(network.config)

    def extract(self, corpus: Corpus) -> np.ndarray:
        check_integer("batch_size", self.batch_size)
        texts, text_ids = factorize_strings(prepare_for_model(corpus.texts, self.max_length_))
        checkpoint = self._checkpoint()
        job = checkpoint, self.max_length_, self._settings()
        table = np.empty((len(texts), self._count_columns()), np.float32)
        missing = []
        for index, text in enumerate(texts):
            if (row := _ROWS.get((job, text))) is None:
                missing.append(index)
            else:
                table[index] = row
        # The longest go first, so that a lack of memory shows at once.
        missing.sort(key=lambda index: -len(texts[index]))
        for start in progress(range(0, len(missing), self.batch_size), type(self).__name__):
            batch = missing[start : start + self.batch_size]
            table[batch] = self._run(checkpoint, [texts[index] for index in batch])
            for index in batch:
                n_bytes = table[index].nbytes + len(texts[index]) + _BYTES_PER_ENTRY
                _ROWS.put((job, texts[index]), table[index].copy(), n_bytes)
        return table[text_ids]

    def _learn_columns(self, config: Any) -> None:
        """Check the parameters against the model's configuration, and settle the columns."""
        raise NotImplementedError

    def _settings(self) -> Hashable:
        """Return whatever else a row depends on, besides the model and the text."""
        raise NotImplementedError

    def _forward(self, tokenizer: Any, network: Any, texts: list[str]) -> Any:
        """Return a tensor with a row for each text."""
        raise NotImplementedError

    def _encode(self, tokenizer: Any, texts: list[str], second: list[str] | None = None) -> Any:
        return tokenizer(
            texts,
            second,
            padding=True,
            truncation="only_first",
            max_length=self.max_length_,
            return_tensors="pt",
        ).to(self.device)

    def _run(self, checkpoint: Checkpoint, texts: list[str]) -> np.ndarray:
        with _LOCK:
            tokenizer, network = _load(checkpoint)
            with import_extra("torch", "neural").inference_mode():
                return self._forward(tokenizer, network, texts).cpu().numpy()

    def _checkpoint(self) -> Checkpoint:
        modified = max((file.stat().st_mtime_ns for file in Path(self.model_).glob("*")), default=0)
        return Checkpoint(self.model_, modified, self._auto_class, str(self.device))
