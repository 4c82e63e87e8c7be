import os
from collections.abc import Hashable, Mapping
from typing import Any

from irofeat.corpus import Language
from irofeat.features.semantic._hub import HubTransformer
from irofeat.utils import DEFAULT_LANG

_EMOTIONS = ("sadness", "joy", "love", "anger", "fear", "surprise")
_HYPOTHESES = [f"This text expresses {emotion}." for emotion in _EMOTIONS]


class EmotionScores(HubTransformer):
    """The probability of each emotion, by a pretrained classifier.

    By default the emotions are Saravia's six: sadness, joy, love, anger, fear and surprise.
    Another classifier gives a column for each of its own labels: the softmax of its logits, or
    their sigmoids if it is a multi-label or one-label model. A model of natural language
    inference, known by its ``entailment`` label, is asked about the six instead: the softmax of
    its entailment logits for *This text expresses joy.* and so on, which takes six passes.

    Needs the ``neural`` extra. ``fit`` downloads the model if it is not in Hugging Face's
    cache, and does not train it. A saved transformer holds the model's name and revision. Each
    distinct text is run once per process, so cross-validation costs one pass.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language if ``model`` is given.
    model : str or path, optional
        A sequence classifier's name on huggingface.co, or its folder. The default in all three
        languages uses inference: ``MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7``.
        A classifier that was trained on emotions needs one pass in place of six.
    revision : str, optional
        The branch, tag or commit of a model on huggingface.co; by default its latest.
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
        cut into windows of about one length, which count by their number of tokens.

    Attributes
    ----------
    model_ : str
        The model in use.
    revision_ : str
        Its commit, which a saved transformer keeps using. For a folder, the checksum of its
        files: other weights there are refused.
    emotions_ : list of str
        The label of each column.

    References
    ----------
    Ducret et al. (2020), section 5.4. Saravia et al. (2018), CARER: contextualized affect
    representations for emotion recognition. Yin, Hay and Roth (2019), Benchmarking zero-shot
    text classification.

    Examples
    --------
    >>> from irofeat import EmotionScores
    >>> EmotionScores().fit_transform(["Oh great, rain"]).shape  # doctest: +SKIP
    (1, 6)
    """

    source = "Ducret 5.4"
    units = {"*": "probability"}
    columns = {"emotion:<label>": "Probability of sadness, joy, love, anger, fear or surprise"}
    _auto_class = "AutoModelForSequenceClassification"
    _default_model = "emotion_model"

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        model: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        device: str = "cpu",
        precision: str = "auto",
        batch_size: int = 32,
        max_length: int = 128,
    ) -> None:
        self.lang = lang
        self.model = model
        self.revision = revision
        self.device = device
        self.precision = precision
        self.batch_size = batch_size
        self.max_length = max_length

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"emotion:{emotion}": f"Probability of {emotion}, by {self.model_}"
            for emotion in self.emotions_
        }

    def _learn_columns(self, config: Any) -> None:
        # transformers would give any other model a random head, and so random scores.
        if not any("SequenceClassification" in name for name in config.architectures or ()):
            raise ValueError(
                f"{self.model_} is not a trained sequence classifier. Choose one as model, or "
                "use TransformerEmbeddings."
            )
        labels = [config.id2label[index].lower() for index in range(config.num_labels)]
        self.entailment_ = labels.index("entailment") if "entailment" in labels else None
        self.emotions_ = labels if self.entailment_ is None else list(_EMOTIONS)

    def _settings(self) -> Hashable:
        return self.entailment_

    def _window_length(self, tokenizer: Any) -> int:
        if self.entailment_ is None:
            return self.max_length_
        premise = "a"
        pairs = tokenizer([premise] * len(_HYPOTHESES), _HYPOTHESES)["input_ids"]
        longest = max(map(len, pairs))
        if longest > self.max_length_:
            raise ValueError(
                f"max_length is {self.max_length_}, which the question about an emotion fills by "
                f"itself. Use {2 * longest} or more."
            )
        n_for_hypothesis = longest - len(tokenizer(premise)["input_ids"])
        return self.max_length_ - n_for_hypothesis

    def _forward(self, tokenizer: Any, network: Any, texts: list[str]) -> Any:
        if self.entailment_ is not None:
            premises = [text for text in texts for _ in _HYPOTHESES]
            logits = network(**self._encode(tokenizer, premises, _HYPOTHESES * len(texts))).logits
            return logits[:, self.entailment_].float().reshape(len(texts), -1).softmax(dim=1)
        logits = network(**self._encode(tokenizer, texts)).logits.float()
        if network.config.problem_type == "multi_label_classification" or logits.shape[1] == 1:
            return logits.sigmoid()
        return logits.softmax(dim=1)
