"""Running a Hugging Face model over texts: each distinct one once, in batches of like length."""

import os
import threading
import warnings
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from irofeat.arrays import factorize_strings
from irofeat.corpus import Corpus
from irofeat.features._base import BaseTextTransformer
from irofeat.hub import (
    Windows,
    batches_by_length,
    cut_into_windows,
    is_folder_checksum,
    load_config,
    load_pretrained,
    most_tokens,
    prepare_for_model,
    resolve_precision,
    resolve_revision,
)
from irofeat.languages import PROFILES
from irofeat.utils import BoundedCache, check_integer, import_extra, progress

_ROWS: BoundedCache[np.ndarray] = BoundedCache(max_bytes=512 * 2**20)
# What an entry of that cache takes besides its text and its numbers.
_BYTES_PER_ENTRY = 400
# Neither loading a model nor calling a tokenizer that truncates is safe across threads.
_LOCK = threading.Lock()


class Checkpoint(NamedTuple):
    """What identifies loaded weights."""

    name: str
    revision: str | None
    auto_class: str
    precision: str
    device: str


@lru_cache(maxsize=2)
def _load(checkpoint: Checkpoint) -> tuple[Any, Any]:
    tokenizer, network = load_pretrained(*checkpoint[:4])
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer, network.to(checkpoint.device).eval()


def _keep(job: Hashable, text: str, row: np.ndarray) -> None:
    _ROWS.put((job, text), row.copy(), row.nbytes + len(text) + _BYTES_PER_ENTRY)


class HubTransformer(BaseTextTransformer):
    """A transformer whose rows come from a hub model. Only its name and revision are saved."""

    needs = "The 'neural' extra, and a model from huggingface.co or a folder"
    #: The class of ``transformers`` that loads the model.
    _auto_class: ClassVar[str]
    #: The field of a language's profile that names the default model.
    _default_model: ClassVar[str]

    model: str | os.PathLike[str] | None
    revision: str | None
    device: str
    precision: str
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
        self.revision_: str | None = resolve_revision(self.model_, self.revision)
        config = load_config(self.model_, self.revision_)
        self._learn_columns(config)
        with _LOCK:
            tokenizer = _load(self._checkpoint())[0]
        self.max_length_ = min(self.max_length, most_tokens(tokenizer, config))

    def extract(self, corpus: Corpus) -> np.ndarray:
        check_integer("batch_size", self.batch_size)
        texts, text_ids = factorize_strings(prepare_for_model(corpus.texts))
        checkpoint = self._checkpoint()
        job = checkpoint, self.max_length_, self._settings()
        table = np.empty((len(texts), self._count_columns()), np.float32)
        missing = []
        for index, text in enumerate(texts):
            if (row := _ROWS.get((job, text))) is None:
                missing.append(index)
            else:
                table[index] = row
        if missing:
            table[missing] = self._compute(checkpoint, job, [texts[index] for index in missing])
        return table[text_ids]

    def _reads_word_lists(self) -> bool:
        # The default model is chosen by the language.
        return self.model is None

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

    def _window_length(self, tokenizer: Any) -> int:
        """Return how many tokens a window may have, with the special ones."""
        return self.max_length_

    def _join(self, windows: Windows, rows: np.ndarray) -> np.ndarray:
        """Return a row for each text, from those of its windows."""
        return windows.mean(rows)

    def _compute(self, checkpoint: Checkpoint, job: Hashable, texts: list[str]) -> np.ndarray:
        """Return a row for each text, and keep it in the cache."""
        with _LOCK:
            tokenizer = _load(checkpoint)[0]
            windows = cut_into_windows(tokenizer, texts, self._window_length(tokenizer))
        is_whole = windows.per_text.sizes == 1
        rows = np.empty((len(windows.texts), self._count_columns()), np.float32)
        batches = batches_by_length(windows.n_tokens, self.batch_size)
        for batch in progress(batches, type(self).__name__):
            rows[batch] = self._run(checkpoint, [windows.texts[window] for window in batch])
            # Kept at once, so that an interrupted run is not lost.
            for window, text in zip(batch, windows.per_text.owner[batch], strict=True):
                if is_whole[text]:
                    _keep(job, texts[text], rows[window])
        table = self._join(windows, rows)
        for text in (~is_whole).nonzero()[0]:
            _keep(job, texts[text], table[text])
        return table

    def _run(self, checkpoint: Checkpoint, texts: list[str]) -> np.ndarray:
        with _LOCK:
            tokenizer, network = _load(checkpoint)
            with import_extra("torch", "neural").inference_mode():
                return self._forward(tokenizer, network, texts).cpu().numpy()

    def _checkpoint(self) -> Checkpoint:
        if change := self._folder_change():
            raise ValueError(change)
        device = str(self.device)
        model_type = load_config(self.model_, self.revision_).model_type
        precision = resolve_precision(self.precision, device, model_type)
        return Checkpoint(self.model_, self.revision_, self._auto_class, precision, device)

    def _folder_change(self) -> str | None:
        """A folder has no history, so weights that were overwritten cannot be had back."""
        is_there = is_folder_checksum(vars(self).get("revision_")) and Path(self.model_).is_dir()
        if not is_there or resolve_revision(self.model_, None) == self.revision_:
            return None
        return (
            f"The model in {self.model_} has changed since this {type(self).__name__} was fitted "
            "with it. Put the earlier files back, or fit again."
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if change := self._folder_change():
            warnings.warn(change, stacklevel=1)
