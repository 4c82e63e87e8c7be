import json
import math
import os
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted

from irofeat.corpus import Conversation, Language, RecordsResources
from irofeat.hub import LINK, load_pretrained, most_tokens, prepare_for_model, resolve_revision
from irofeat.inputs import read_labels
from irofeat.models._base import TextClassifier
from irofeat.models._torch import has_bfloat16, loss_weights, seeded, weights_of, with_weights
from irofeat.utils import check_integer, import_extra, lazy, progress

_WARM_UP_SHARE = 0.1
# A fast tokenizer changes its own settings in a call, so threads must take turns.
_TOKENIZER_LOCK = threading.Lock()


class TransformerClassifier(RecordsResources, TextClassifier):
    """Fine-tune a pretrained encoder on texts and, where there are any, their context turns.

    The encoder reads the normalised text, so irony tags are removed here too. If ``fit`` sees a
    context field, the last turns follow as a second segment, the latest first. Training uses
    AdamW with gradients clipped to norm 1; the rate rises over the first tenth of the steps and
    then falls linearly to zero. It computes in bfloat16 on a GPU that has it natively.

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
        The most tokens of text and context together, or the most that the model can read. The
        longer of the two loses its end.
    epochs : int, default=4
        Passes over the training texts.
    learning_rate : float, default=2e-5
        The peak rate.
    batch_size : int, default=32
        Texts per step.
    class_weight : "balanced", dict or None, default="balanced"
        The weight of each class in the loss.
    device : str, default="cpu"
        A torch device, such as ``"cuda"``.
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
        epochs: int = 4,
        learning_rate: float = 2e-5,
        batch_size: int = 32,
        class_weight: Any = "balanced",
        device: str = "cpu",
        random_state: Any = 0,
    ) -> None:
        self.model = model
        self.revision = revision
        self.lang = lang
        self.turns = turns
        self.max_length = max_length
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.class_weight = class_weight
        self.device = device
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Load the pretrained encoder and train all of it.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            A frame or dict has a ``text`` field, and may have a ``context``.
        y : array-like of shape (n_texts,)
            Two or more classes.

        Returns
        -------
        self
        """
        for name, minimum in {"turns": 0, "max_length": 8, "epochs": 1, "batch_size": 1}.items():
            check_integer(name, getattr(self, name), minimum)
        conversation = Conversation(X, self.lang)
        classes, labels = read_labels(y, len(conversation))
        # A fit that fails halfway must not leave a mix of two fits usable.
        for name in ("weights_", "_network", "_tokenizer"):
            self.__dict__.pop(name, None)
        self.classes_, self.language_, self.link_ = classes, conversation.language, LINK
        self._record_resources()
        self.turns_ = 0 if conversation.contexts is None else self.turns
        with seeded(self.random_state, self.device):
            self.revision_: str | None = resolve_revision(os.fspath(self.model), self.revision)
            tokenizer, network = load_pretrained(
                os.fspath(self.model),
                self.revision_,
                "AutoModelForSequenceClassification",
                num_labels=len(classes),
                ignore_mismatched_sizes=True,
            )
            self._keep_tokenizer(tokenizer, network.config)
            self._train(network.to(self.device), self._segments(conversation), labels)
        self.config_ = network.config.to_json_string(use_diff=False)
        self.weights_ = weights_of(network)
        self.__dict__["_network"] = network.eval()
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the probability of each class.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`. A missing context counts as no turns.

        Returns
        -------
        ndarray of shape (n_texts, n_classes)
        """
        check_is_fitted(self, "weights_")
        torch = import_extra("torch", "neural")
        rows = self._segments(Conversation(X, self.language_))
        network, logits = self._network.to(self.device), np.empty((len(rows), len(self.classes_)))
        with torch.inference_mode():
            for start in progress(range(0, len(rows), self.batch_size), "Classifying"):
                batch = slice(start, start + self.batch_size)
                logits[batch] = network(**self._encode(rows[batch])).logits.cpu().numpy()
        return softmax(logits, axis=1)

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

    @lazy
    def _tokenizer(self) -> Any:
        with TemporaryDirectory() as folder:
            for name, content in self.tokenizer_.items():
                Path(folder, name).write_bytes(content)
            return import_extra("transformers", "neural").AutoTokenizer.from_pretrained(
                folder, padding_side="right"
            )

    @lazy
    def _network(self) -> Any:
        transformers = import_extra("transformers", "neural")
        config = transformers.AutoConfig.for_model(**json.loads(self.config_))
        blank = transformers.AutoModelForSequenceClassification.from_config(config)
        return with_weights(blank.float(), self.weights_)

    def _segments(self, conversation: Conversation) -> list[Any]:
        """Return each row's text, or its pair of text and context."""
        texts = prepare_for_model(conversation.corpus().texts, self.max_length_, self.link_)
        if not self.turns_:
            return texts
        turns = zip(
            *(conversation.corpus(back + 1).texts for back in range(self.turns_)), strict=True
        )
        contexts = (" | ".join(filter(None, row)) for row in turns)
        return list(
            zip(texts, prepare_for_model(contexts, self.max_length_, self.link_), strict=True)
        )

    def _encode(self, rows: list[Any]) -> Any:
        options = {"truncation": True, "max_length": self.max_length_, "return_tensors": "pt"}
        with _TOKENIZER_LOCK:
            return self._tokenizer(rows, padding=True, **options).to(self.device)

    def _train(self, network: Any, rows: list[Any], labels: np.ndarray) -> None:
        torch, transformers = (import_extra(name, "neural") for name in ("torch", "transformers"))
        on_gpu = torch.device(self.device).type == "cuda"
        in_bfloat16 = has_bfloat16(self.device)
        batches = list(gen_batches(len(rows), self.batch_size))
        n_steps = self.epochs * len(batches)
        optimizer = torch.optim.AdamW(network.parameters(), self.learning_rate, fused=on_gpu)
        schedule = transformers.get_linear_schedule_with_warmup(
            optimizer, math.floor(_WARM_UP_SHARE * n_steps), n_steps
        )
        weights = loss_weights(self.class_weight, self.classes_, labels)
        criterion = torch.nn.CrossEntropyLoss(weights).to(self.device)
        network.train()
        self.loss_curve_ = []
        for epoch in range(self.epochs):
            order, losses = torch.randperm(len(rows)).numpy(), []
            for batch in progress(batches, f"Epoch {epoch + 1} of {self.epochs}"):
                with torch.autocast("cuda", torch.bfloat16, enabled=in_bfloat16):
                    logits = network(**self._encode([rows[row] for row in order[batch]])).logits
                targets = torch.tensor(labels[order[batch]], device=self.device)
                loss = criterion(logits.float(), targets)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                losses.append(loss.detach())
            self.loss_curve_.append(torch.stack(losses).mean().item())
