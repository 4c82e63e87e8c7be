import os
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from irofeat.corpus import Corpus, Language
from irofeat.features.semantic._hub import HubTransformer
from irofeat.hub import Windows, pool, read_layer, states_at
from irofeat.utils import DEFAULT_LANG, check_choice

_ONE_OPENING = ["so good", "so late"]


class TransformerEmbeddings(HubTransformer):
    """One layer of a pretrained encoder, pooled over the tokens of the normalised text.

    Needs the ``neural`` extra. ``fit`` downloads the model if it is not in Hugging Face's
    cache, and does not train it. A saved transformer holds the model's name and revision. Each
    distinct text is run once per process, so cross-validation costs one pass.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language if ``model`` is given.
    model : str or path, optional
        A name on huggingface.co, or a folder. The defaults are ``FacebookAI/roberta-base`` for
        English, and ``FacebookAI/xlm-roberta-base`` for Dutch and Italian.
    revision : str, optional
        The branch, tag or commit of a model on huggingface.co; by default its latest.
    layer : int, default=-1
        0 is the embedding layer, 1 the first block, and -1 the last. In BERT, RoBERTa and their
        kin, no block above it is computed.
    pooling : {"mean", "cls", "max"}, default="mean"
        The mean of the tokens' vectors, special tokens included; the first token's vector; or
        the largest value in each dimension. ``"cls"`` is refused where the first token sees no
        other: in layer 0, and in models that read from left to right, such as GPT-2.
    device : str, default="cpu"
        Where PyTorch runs the model, such as ``"cuda"`` or ``"mps"``. It may be changed after
        fitting.
    precision : {"auto", "float32", "bfloat16"}, default="auto"
        ``"auto"`` is bfloat16 where that is fast and known to suit the model, and else float32.
        It may be changed after fitting. See :doc:`/classifier` for how much rows differ.
    batch_size : int, default=32
        How many texts or windows run at a time.
    max_length : int, default=128
        How many of the model's tokens it reads at a time, if it can read so many. A longer text is
        cut into windows of about one length, which count by their number of tokens. With
        ``pooling="max"``, the largest value of any window counts.

    Attributes
    ----------
    model_ : str
        The model in use.
    revision_ : str
        Its commit, which a saved transformer keeps using. For a folder, the checksum of its
        files: other weights there are refused.

    References
    ----------
    Maladry et al. (2023), section 4.2. Liu et al. (2019), RoBERTa. Conneau et al. (2020),
    Unsupervised cross-lingual representation learning at scale.

    Examples
    --------
    >>> from irofeat import TransformerEmbeddings
    >>> TransformerEmbeddings().fit_transform(["Oh great, rain"]).shape  # doctest: +SKIP
    (1, 768)
    """

    source = "Maladry 4.2"
    units = {"*": "coordinate"}
    columns = {"embedding:<i>": "One dimension of an encoder's layer, pooled over the text"}
    _auto_class = "AutoModel"
    _default_model = "encoder"

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        model: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        layer: int = -1,
        pooling: str = "mean",
        device: str = "cpu",
        precision: str = "auto",
        batch_size: int = 32,
        max_length: int = 128,
    ) -> None:
        self.lang = lang
        self.model = model
        self.revision = revision
        self.layer = layer
        self.pooling = pooling
        self.device = device
        self.precision = precision
        self.batch_size = batch_size
        self.max_length = max_length

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        super().learn(corpus, y)
        if self.pooling_ == "cls" and np.allclose(*self._run(self._checkpoint(), _ONE_OPENING)):
            raise ValueError(
                f"In layer {self.layer_} of {self.model_}, the first token sees nothing of the "
                "text after it, so pooling='cls' cannot tell texts apart. Use pooling='mean'."
            )

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"embedding:{index}": f"Dimension {index} of layer {self.layer_} of {self.model_}"
            for index in range(self.n_dimensions_)
        }

    def _count_columns(self) -> int:
        return self.n_dimensions_

    def _learn_columns(self, config: Any) -> None:
        if config.is_encoder_decoder:
            raise ValueError(f"{self.model_} is an encoder-decoder. Choose an encoder as model.")
        check_choice("pooling", self.pooling, ["mean", "cls", "max"])
        self.layer_, self.pooling_ = read_layer(self.layer, config), self.pooling
        self.n_dimensions_: int = config.hidden_size

    def _settings(self) -> Hashable:
        return self.layer_, self.pooling_

    def _join(self, windows: Windows, rows: np.ndarray) -> np.ndarray:
        return windows.max(rows) if self.pooling_ == "max" else windows.mean(rows)

    def _forward(self, tokenizer: Any, network: Any, texts: list[str]) -> Any:
        # Under a tokenizer that adds no special tokens, an empty text would have none to pool.
        if not tokenizer.num_special_tokens_to_add():
            texts = [text or tokenizer.pad_token for text in texts]
        inputs = self._encode(tokenizer, texts)
        states = states_at(network, self.layer_, inputs)
        return pool(states, inputs["attention_mask"], self.pooling_)
