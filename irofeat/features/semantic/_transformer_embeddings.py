import os
from collections.abc import Hashable, Mapping
from typing import Any

from irofeat.corpus import Language
from irofeat.features.semantic._hub import HubTransformer
from irofeat.utils import check_choice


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
        A name on huggingface.co, or a folder. The defaults were trained on tweets:
        ``cardiffnlp/twitter-roberta-base`` for English, and
        ``cardiffnlp/twitter-xlm-roberta-base`` for Dutch and Italian.
    revision : str, optional
        The branch, tag or commit of a model on huggingface.co; by default its latest.
    layer : int, default=-1
        0 is the embedding layer, 1 the first block, and -1 the last.
    pooling : {"mean", "cls", "max"}, default="mean"
        The mean of the tokens' vectors, special tokens included; the first token's vector; or
        the largest value in each dimension.
    device : str, default="cpu"
        Where PyTorch runs the model, such as ``"cuda"`` or ``"mps"``. It may be changed after
        fitting.
    batch_size : int, default=32
        How many texts run at a time.
    max_length : int, default=128
        A text's end is cut off beyond this many of the model's tokens, or beyond the most that
        the model can read.

    Attributes
    ----------
    model_ : str
        The model in use.
    revision_ : str
        Its commit, which a saved transformer keeps using. For a folder, the checksum of its
        files: other weights there are refused.

    References
    ----------
    Maladry et al. (2023), section 4.2. Barbieri et al. (2020), TweetEval. Barbieri, Espinosa
    Anke and Camacho-Collados (2022), XLM-T.

    Examples
    --------
    >>> from irofeat import TransformerEmbeddings
    >>> TransformerEmbeddings().fit_transform(["Oh great, rain"]).shape  # doctest: +SKIP
    (1, 768)
    """

    source = "Maladry 4.2"
    columns = {"embedding:<i>": "One dimension of an encoder's layer, pooled over the text"}
    _auto_class = "AutoModel"
    _default_model = "encoder"

    def __init__(
        self,
        *,
        lang: str | Language = "en",
        model: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        layer: int = -1,
        pooling: str = "mean",
        device: str = "cpu",
        batch_size: int = 32,
        max_length: int = 128,
    ) -> None:
        self.lang = lang
        self.model = model
        self.revision = revision
        self.layer = layer
        self.pooling = pooling
        self.device = device
        self.batch_size = batch_size
        self.max_length = max_length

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
        n_layers = config.num_hidden_layers + 1
        check_choice("layer", self.layer, range(-n_layers, n_layers))
        self.layer_, self.pooling_ = int(self.layer) % n_layers, self.pooling
        self.n_dimensions_: int = config.hidden_size

    def _settings(self) -> Hashable:
        return self.layer_, self.pooling_

    def _forward(self, tokenizer: Any, network: Any, texts: list[str]) -> Any:
        # Under a tokenizer that adds no special tokens, an empty text would have none to pool.
        if not tokenizer.num_special_tokens_to_add():
            texts = [text or tokenizer.pad_token for text in texts]
        inputs = self._encode(tokenizer, texts)
        states = network(**inputs, output_hidden_states=True).hidden_states[self.layer_]
        is_padding = inputs["attention_mask"][:, :, None] == 0
        if self.pooling_ == "cls":
            return states[:, 0]
        if self.pooling_ == "max":
            return states.masked_fill(is_padding, -float("inf")).amax(dim=1)
        return states.masked_fill(is_padding, 0).sum(dim=1) / (~is_padding).sum(dim=1)
