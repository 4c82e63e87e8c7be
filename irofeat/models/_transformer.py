import json
import os
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import softmax
from sklearn.callback import CallbackSupportMixin, with_callbacks
from sklearn.metrics import f1_score
from sklearn.utils.validation import check_is_fitted

from irofeat.corpus import Conversation, Language, RecordsResources, hash_texts
from irofeat.hub import (
    CHARACTERS_PER_TOKEN,
    LINK,
    FrozenLowerLayers,
    Windows,
    batches_by_length,
    count_tokens,
    cut_into_windows,
    drop_layers_above,
    load_config,
    load_pretrained,
    most_tokens,
    pool,
    prepare_for_model,
    read_layer,
    resolve_precision,
    resolve_revision,
)
from irofeat.inputs import (
    Fold,
    TextClassifier,
    can_hold_out,
    check_has_context,
    make_folds,
    read_labels,
    read_weights,
    take_rows,
)
from irofeat.models._fine_tuning import fine_tune
from irofeat.models._torch import loss_weights, seeded, weights_of, with_weights
from irofeat.utils import (
    FitTask,
    check_choice,
    check_integer,
    computed_once,
    import_extra,
    progress,
)

_AUTO_CLASSES = {"cls": "AutoModelForSequenceClassification", "mean": "AutoModel"}
# A fast tokenizer changes its own settings in a call, so threads must take turns.
_TOKENIZER_LOCK = threading.Lock()


class _Reading(NamedTuple):
    """What the encoder gets of some rows."""

    windows: Windows
    #: Each window's text, or its pair of text and context.
    segments: list[Any]
    n_tokens: np.ndarray


class TransformerClassifier(CallbackSupportMixin, RecordsResources, TextClassifier):
    """Fine-tune a pretrained encoder on texts and, where there are any, their context turns.

    The encoder reads the normalised text, so irony tags are removed here too. If ``fit`` sees a
    context field, the last turns follow as a second segment, the latest first. Training uses
    AdamW with gradients clipped to norm 1; the rate rises over the first tenth of the steps and
    then falls linearly to zero. A batch holds texts of about one length. Some rows are held out,
    and the epoch with the best macro-F1 on them is kept.

    A text that does not fit is cut into windows of about one length, each with the context. In
    training they share its label and its weight. Its logits are the mean of theirs, in which each
    counts by its number of tokens.

    Needs the ``neural`` extra. A fitted model holds its weights and tokenizer, so it loads
    without the hub and, after ``set_params(device="cpu")``, runs without a GPU.

    Parameters
    ----------
    model : str or path, default="FacebookAI/xlm-roberta-base"
        A folder, or the name of a model on huggingface.co, which ``fit`` downloads. The default
        knows English, Dutch and Italian.
    revision : str, optional
        The branch, tag or commit of a model on huggingface.co; by default its latest.
    lang : str or Language, default="en"
        How the texts are normalised. Any language.
    turns : int, default=2
        How many context turns to read.
    max_length : int, default=256
        The most tokens of text and context together, or the most that the model can read. A
        context loses its end if it needs over half of them and the text leaves no more.
    layer : int, default=-1
        The highest block to keep: 1 is the first, and -1 the last.
    trained_layers : int, optional
        Train only this many blocks, from ``layer`` down, and freeze the rest. The frozen ones
        run once for each text, and up to 2 GB of their output is kept during ``fit``. By default
        everything is trained, the embeddings too.
    pooling : {"cls", "mean"}, default="cls"
        Classify with the model's own head, which usually reads the first token, or with a linear
        layer on the mean of the tokens. The mean suits a ``layer`` in the middle.
    epochs : int, default=4
        Passes over the training texts.
    validation_fraction : float, default=0.1
        About this share of the rows, with their copies, is held out to choose the epoch. With 0,
        or with a class too small to give such a share, the last epoch is kept.
    learning_rate : float, default=2e-5
        The peak rate.
    batch_size : int, default=32
        Texts or windows per step.
    class_weight : "balanced", dict or None, default="balanced"
        The weight of each class in the loss.
    device : str, default="cpu"
        A torch device, such as ``"cuda"``.
    precision : {"auto", "float32", "bfloat16"}, default="auto"
        ``"auto"`` is bfloat16 where that is fast and known to suit the model, and else float32.
        The weights are kept in float32, so it may be changed after fitting.
    random_state : int, RandomState or None, default=0
        Seeds the new output layer, dropout and the order of the texts. GPU kernels may still
        differ from run to run.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    revision_ : str
        The commit of the pretrained model, or the checksum of its folder.
    loss_curve_ : list of float
        The mean training loss of each epoch. A curve that stays flat marks a failed run, which
        large encoders have now and then: lower the rate or change the seed.
    held_out_ : ndarray of int
        The rows that were not trained on.
    validation_scores_ : list of float
        The macro-F1 on those rows after each epoch.
    best_epoch_ : int
        The epoch that was kept, counted from 1.

    References
    ----------
    Maladry et al. (2023), section 4.1.

    Examples
    --------
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.models import TransformerClassifier
    >>> sample = load_sample("en")
    >>> model = TransformerClassifier(model="FacebookAI/roberta-base", device="cuda")
    >>> model.fit(sample[["text", "context"]], sample["label"])  # doctest: +SKIP
    """

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] = "FacebookAI/xlm-roberta-base",
        revision: str | None = None,
        lang: str | Language = "en",
        turns: int = 2,
        max_length: int = 256,
        layer: int = -1,
        trained_layers: int | None = None,
        pooling: str = "cls",
        epochs: int = 4,
        validation_fraction: float = 0.1,
        learning_rate: float = 2e-5,
        batch_size: int = 32,
        class_weight: Any = "balanced",
        device: str = "cpu",
        precision: str = "auto",
        random_state: Any = 0,
    ) -> None:
        self.model = model
        self.revision = revision
        self.lang = lang
        self.turns = turns
        self.max_length = max_length
        self.layer = layer
        self.trained_layers = trained_layers
        self.pooling = pooling
        self.epochs = epochs
        self.validation_fraction = validation_fraction
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.class_weight = class_weight
        self.device = device
        self.precision = precision
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Load the pretrained encoder and train it.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            A frame or dict has a ``text`` field, and may have a ``context``.
        y : array-like of shape (n_texts,)
            Two or more classes.
        sample_weight : array-like of shape (n_texts,), optional
            The weight of each row in the loss, and in the held-out score.
        groups : array-like of shape (n_texts,), optional
            Rows that are held out together, as the copies of a text always are.

        Returns
        -------
        self
        """
        self._check_parameters()
        conversation = Conversation(X, self.lang)
        classes, labels = read_labels(y, len(conversation))
        weights = read_weights(sample_weight, len(labels))
        # A fit that fails halfway must not leave a mix of two fits usable.
        for name in ("weights_", "_networks", "_tokenizer"):
            self.__dict__.pop(name, None)
        self.classes_, self.language_, self.link_ = classes, conversation.language, LINK
        self._record_resources()
        self.turns_ = 0 if conversation.contexts is None else self.turns
        self.pooling_ = self.pooling
        self.text_hashes_ = np.unique(hash_texts(conversation.corpus()))
        train, self.held_out_ = self._split(labels, conversation.corpus().copies, groups)
        task = FitTask(self._init_callback_context(max_subtasks=self.epochs), self, X, y).begin()
        with seeded(self.random_state, self.device):
            network = self._load_pretrained().to(self.device)
            self.config_ = network.config.to_json_string(use_diff=False)
            self._train(network, conversation, train, labels, weights, task)
        self.weights_ = weights_of(network)
        self._networks["float32"] = network
        task.end_fitted()
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the probability of each class.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`. A frame needs the ``context`` column if ``fit`` had one.

        Returns
        -------
        ndarray of shape (n_texts, n_classes)
        """
        check_is_fitted(self, "weights_")
        if self.turns_:
            check_has_context(X)
        reading = self._read(*self._prepare(Conversation(X, self.language_)))
        return softmax(self._predict_logits(self._network(), reading), axis=1)

    def _check_parameters(self) -> None:
        for name, minimum in {"turns": 0, "max_length": 8, "epochs": 1, "batch_size": 1}.items():
            check_integer(name, getattr(self, name), minimum)
        if self.trained_layers is not None:
            check_integer("trained_layers", self.trained_layers)
        check_choice("pooling", self.pooling, _AUTO_CLASSES)
        share = self.validation_fraction
        if not isinstance(share, int | float) or not 0 <= share <= 0.5:
            raise ValueError(f"validation_fraction must be a number from 0 to 0.5; got {share!r}.")
        resolve_precision(self.precision, self.device, model_type="")

    def _split(self, labels: np.ndarray, copies: np.ndarray, groups: Any) -> Fold:
        if not can_hold_out(self.validation_fraction, labels, copies):
            return np.arange(len(labels)), np.empty(0, np.intp)
        n_folds = round(1 / self.validation_fraction)
        folds = make_folds(
            n_folds, labels, copies=copies, groups=groups, random_state=self.random_state
        )
        return folds[0]

    def _load_pretrained(self) -> Any:
        name = os.fspath(self.model)
        self.revision_: str | None = resolve_revision(name, self.revision)
        if self.pooling_ == "mean" and load_config(name, self.revision_).is_encoder_decoder:
            raise ValueError(
                f"{name} is an encoder-decoder, whose tokens cannot be pooled by their mean. Use "
                "pooling='cls', or an encoder such as RoBERTa."
            )
        tokenizer, network = load_pretrained(
            name,
            self.revision_,
            _AUTO_CLASSES[self.pooling_],
            num_labels=len(self.classes_),
            ignore_mismatched_sizes=True,
        )
        self._keep_tokenizer(tokenizer, network.config)
        if not (layer := read_layer(self.layer, network.config)):
            raise ValueError("layer 0 is the embeddings, which leaves no block. Use 1 or more.")
        drop_layers_above(network, layer)
        return self._with_head(network)

    def _with_head(self, network: Any) -> Any:
        if self.pooling_ == "mean":
            linear = import_extra("torch", "neural").nn.Linear
            network.mean_head = linear(network.config.hidden_size, len(self.classes_))
        return network

    def _keep_tokenizer(self, tokenizer: Any, config: Any) -> None:
        if tokenizer.pad_token is None:
            raise ValueError(f"{self.model} has no padding token. Use an encoder, such as RoBERTa.")
        self.max_length_ = min(self.max_length, most_tokens(tokenizer, config))
        # Files are the one form in which every kind of tokenizer can be kept.
        with TemporaryDirectory() as folder:
            tokenizer.save_pretrained(folder)
            self.tokenizer_ = {
                path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())
            }

    @computed_once
    def _tokenizer(self) -> Any:
        with TemporaryDirectory() as folder:
            for name, content in self.tokenizer_.items():
                # A stranger's file could name any path.
                Path(folder, Path(name).name).write_bytes(content)
            return import_extra("transformers", "neural").AutoTokenizer.from_pretrained(
                folder, padding_side="right", trust_remote_code=False
            )

    @computed_once
    def _networks(self) -> dict[str, Any]:
        """The networks that have been built from the weights, by precision."""
        return {}

    def _precision(self) -> str:
        model_type = json.loads(self.config_)["model_type"]
        return resolve_precision(self.precision, self.device, model_type)

    def _network(self) -> Any:
        precision = self._precision()
        if precision not in self._networks:
            transformers = import_extra("transformers", "neural")
            blank = getattr(transformers, _AUTO_CLASSES[self.pooling_]).from_config(
                transformers.AutoConfig.for_model(**_without_code(json.loads(self.config_))),
                dtype=getattr(import_extra("torch", "neural"), precision),
            )
            self._networks[precision] = with_weights(self._with_head(blank), self.weights_)
        return self._networks[precision].to(self.device)

    def _prepare(self, conversation: Conversation) -> tuple[list[str], list[str]]:
        """Return each row's text and its context, as the encoder should see them."""
        texts = prepare_for_model(conversation.corpus().texts, self.link_)
        if not self.turns_:
            return texts, [""] * len(texts)
        turns = zip(
            *(conversation.corpus(back + 1).texts for back in range(self.turns_)), strict=True
        )
        contexts = prepare_for_model((" | ".join(filter(None, row)) for row in turns), self.link_)
        # Tokenising a whole long context, only to drop most of it, is slow.
        limit = self.max_length_ * CHARACTERS_PER_TOKEN
        return texts, [context[:limit] for context in contexts]

    def _read(self, texts: list[str], contexts: list[str]) -> _Reading:
        """Cut the texts into windows that fit beside their contexts."""
        with _TOKENIZER_LOCK:
            tokenizer = self._tokenizer
            if not self.turns_:
                windows = cut_into_windows(tokenizer, texts, self.max_length_)
                return _Reading(windows, windows.texts, windows.n_tokens)
            n_special = tokenizer.num_special_tokens_to_add()
            room = self.max_length_ - tokenizer.num_special_tokens_to_add(pair=True)
            n_context = count_tokens(tokenizer, contexts) - n_special
            room_for_text = np.maximum(room - n_context, room // 2)
            windows = cut_into_windows(tokenizer, texts, room_for_text + n_special)
        pairs = zip(windows.texts, take_rows(contexts, windows.per_text.owner), strict=True)
        n_filled = windows.n_tokens - n_special + windows.per_text.spread(n_context)
        n_unfilled = np.maximum(room - n_filled, 0)
        return _Reading(windows, list(pairs), self.max_length_ - n_unfilled)

    def _logits(self, network: Any, rows: list[Any], frozen: FrozenLowerLayers | None) -> Any:
        options = {"truncation": True, "max_length": self.max_length_, "return_tensors": "pt"}
        with _TOKENIZER_LOCK:
            inputs = self._tokenizer(rows, padding=True, **options).to(self.device)
        output = network(**inputs) if frozen is None else frozen.run(rows, inputs)
        if self.pooling_ == "cls":
            return output.logits.float()
        means = pool(output.last_hidden_state, inputs["attention_mask"], "mean")
        return network.mean_head(means).float()

    def _predict_logits(
        self, network: Any, reading: _Reading, frozen: FrozenLowerLayers | None = None
    ) -> np.ndarray:
        logits = np.empty((len(reading.segments), len(self.classes_)))
        batches = batches_by_length(reading.n_tokens, self.batch_size)
        with import_extra("torch", "neural").inference_mode():
            for batch in progress(batches, "Classifying"):
                segments = take_rows(reading.segments, batch)
                logits[batch] = self._logits(network, segments, frozen).cpu().numpy()
        return reading.windows.mean(logits)

    def _train(
        self,
        network: Any,
        conversation: Conversation,
        train: np.ndarray,
        labels: np.ndarray,
        weights: np.ndarray,
        task: FitTask,
    ) -> None:
        torch = import_extra("torch", "neural")
        held_out = self.held_out_
        texts, contexts = self._prepare(conversation)
        training = self._read(take_rows(texts, train), take_rows(contexts, train))
        validation = self._read(take_rows(texts, held_out), take_rows(contexts, held_out))
        rows = train[training.windows.per_text.owner]
        shares = loss_weights(self.class_weight, self.classes_, labels)[labels] * torch.tensor(
            weights, dtype=torch.float32
        )
        window_shares = torch.tensor(training.windows.shares(), dtype=torch.float32)
        shares = ((shares / shares.mean())[rows] * window_shares).to(self.device)
        targets = torch.tensor(labels[rows]).to(self.device)
        is_mixed = self._precision() == "bfloat16"
        frozen = FrozenLowerLayers(network, self.trained_layers) if self.trained_layers else None

        def mixed_precision() -> Any:
            return torch.autocast(torch.device(self.device).type, torch.bfloat16, enabled=is_mixed)

        def loss_of(batch: np.ndarray) -> Any:
            with mixed_precision():
                logits = self._logits(network, take_rows(training.segments, batch), frozen)
            losses = torch.nn.functional.cross_entropy(logits, targets[batch], reduction="none")
            return (losses * shares[batch]).mean()

        def validate() -> float:
            with mixed_precision():
                logits = self._predict_logits(network, validation, frozen)
            return float(
                f1_score(
                    labels[held_out],
                    logits.argmax(axis=1),
                    average="macro",
                    sample_weight=weights[held_out],
                    zero_division=0,
                )
            )

        history = fine_tune(
            network,
            loss_of,
            validate if len(held_out) else None,
            training.n_tokens,
            task=task,
            epochs=self.epochs,
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
        )
        self.loss_curve_, self.validation_scores_ = history.losses, history.scores
        self.best_epoch_ = history.best_epoch


def _without_code(config: dict[str, Any]) -> dict[str, Any]:
    """Drop the settings by which a stranger's file could name code on the hub."""
    return {
        name: value
        for name, value in config.items()
        if name != "auto_map" and "_implementation" not in name
    }
