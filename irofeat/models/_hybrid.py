from itertools import pairwise
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import clone
from sklearn.callback import CallbackSupportMixin, with_callbacks
from sklearn.preprocessing import StandardScaler
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted
lazy from sklearn.svm import LinearSVC

from irofeat.arrays import take_strings, to_dense
from irofeat.corpus import Corpus, Language, RecordsResources, as_language, hash_texts
from irofeat.features import WordEmbeddings, call_for_matrix
from irofeat.inputs import TextClassifier, read_labels
from irofeat.models._torch import (
    end_epoch,
    loss_weights,
    seeded,
    shuffled_batches,
    weights_of,
    with_weights,
)
from irofeat.utils import (
    FitTask,
    check_choice,
    check_integer,
    computed_once,
    import_extra,
    progress,
)
lazy from irofeat.models._hybrid_layers import HybridNetwork

# Tokens 0 and 1 are the padding and any lemma without a vector.
_N_RESERVED = 2
# Standardised rare counts reach dozens of deviations, which would swamp the other branches.
_MAX_DEVIATIONS = 5


class HybridNetworkClassifier(CallbackSupportMixin, RecordsResources, TextClassifier):
    """A Bi-LSTM with attention, a CNN and hand-made features, merged in one network.

    Over a text's lemma vectors run a Bi-LSTM, whose states a second LSTM reads through
    attention, and convolutions of widths 3, 4 and 5 with max pooling. A dense layer reads the
    standardised ``features``. The three are merged in another dense layer, below a softmax.
    skorch trains it with Adam on the cross-entropy. Needs the ``neural`` extra.

    Parameters
    ----------
    features : transformer, optional
        The linguistic branch: any narrow transformer of texts. None leaves the branch out.
    lang : str or Language, default="en"
        English, Dutch or Italian.
    embeddings : WordEmbeddings, optional
        The source of the vectors, which gets this ``lang``. By default they are trained on the
        lemmas of the training texts.
    tune_vectors : bool, default=True
        Train the vectors further with the network. That is slow for a large table.
    head : {"softmax", "svm"}, default="softmax"
        ``"svm"`` fits a linear SVM on the trained network's last hidden layer. It has
        ``decision_function`` in place of ``predict_proba``.
    hidden_size : int, default=64
        The units of each layer, and the filters of each width.
    dropout : float, default=0.3
        The rate on the vectors and on the merged branches.
    max_length : int, default=50
        The most tokens read of a text. ``features`` sees all of it.
    epochs : int, default=6
        Passes over the training texts.
    learning_rate : float, default=0.001
        Adam's rate.
    batch_size : int, default=64
        Texts per step, which are of about one length.
    class_weight : "balanced", dict or None, default="balanced"
        The weight of each class in the loss and in the SVM.
    device : str, default="cpu"
        A torch device, such as ``"cuda"``.
    random_state : int, RandomState or None, default=0
        Seeds the network and the order of the texts.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    loss_curve_ : list of float
        The mean training loss of each epoch.

    References
    ----------
    Ortega-Bueno and Medina Pagola (2018), section 2.

    Examples
    --------
    >>> from irofeat import StyleCounts
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.models import HybridNetworkClassifier
    >>> sample = load_sample("it")
    >>> network = HybridNetworkClassifier(StyleCounts(lang="it"), lang="it")
    >>> network.fit(sample["text"], sample["label"])  # doctest: +SKIP
    """

    def __init__(
        self,
        features: Any = None,
        *,
        lang: str | Language = "en",
        embeddings: WordEmbeddings | None = None,
        tune_vectors: bool = True,
        head: str = "softmax",
        hidden_size: int = 64,
        dropout: float = 0.3,
        max_length: int = 50,
        epochs: int = 6,
        learning_rate: float = 0.001,
        batch_size: int = 64,
        class_weight: Any = "balanced",
        device: str = "cpu",
        random_state: Any = 0,
    ) -> None:
        self.features = features
        self.lang = lang
        self.embeddings = embeddings
        self.tune_vectors = tune_vectors
        self.head = head
        self.hidden_size = hidden_size
        self.dropout = dropout
        self.max_length = max_length
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.class_weight = class_weight
        self.device = device
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: Any, y: Any) -> Self:
        """Get the vectors, fit the features and train the network.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            The texts. A context field is seen only by ``features``.
        y : array-like of shape (n_texts,)
            Two or more classes.

        Returns
        -------
        self
        """
        check_choice("head", self.head, ["softmax", "svm"])
        for name in ("hidden_size", "max_length", "epochs", "batch_size"):
            check_integer(name, getattr(self, name))
        language = as_language(self.lang)
        corpus = Corpus.of(X, language)
        corpus.check_language()
        lemmas = _lemmatized(X, language)
        classes, labels = read_labels(y, len(lemmas))
        # A fit that fails halfway must not leave a mix of two fits usable.
        for name in ("weights_", "_network"):
            self.__dict__.pop(name, None)
        self.classes_, self.language_, self.max_length_ = classes, language, self.max_length
        self.text_hashes_ = np.unique(hash_texts(corpus))
        self.svm_coef_: np.ndarray | None = None
        self.svm_intercept_: np.ndarray | None = None
        self._record_resources()
        task = FitTask(self._init_callback_context(max_subtasks=self.epochs), self, X, y).begin()
        with seeded(self.random_state, self.device):
            vectors = self._fit_vectors(lemmas)
            inputs = {"tokens": self._tokens(lemmas), "features": self._fit_features(X, labels)}
            self.layers_ = {
                "n_features": inputs["features"].shape[1],
                "n_classes": len(classes),
                "size": self.hidden_size,
                "dropout": self.dropout,
                "tune_vectors": self.tune_vectors,
            }
            network = self._train(self._new_network(vectors), inputs, labels, task)
        self.weights_ = weights_of(network)
        self.__dict__["_network"] = network.eval()
        if self.head == "svm":
            svm = LinearSVC(class_weight=self.class_weight, random_state=self.random_state)
            svm.fit(self._forward(inputs)[1], labels)
            self.svm_coef_ = svm.coef_
            self.svm_intercept_ = svm.intercept_
        task.end_fitted()
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return the class of each text.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts,)
        """
        logits, hidden = self._forward(self._inputs(X))
        scores = logits if self.svm_coef_ is None else self._svm_scores(hidden)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]

    @available_if(lambda self: self.head == "softmax")
    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the probability of each class. Only with ``head="softmax"``.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts, n_classes)
        """
        return softmax(self._forward(self._inputs(X))[0], axis=1)

    @available_if(lambda self: self.head == "svm")
    def decision_function(self, X: Any) -> np.ndarray:
        """Return the SVM's scores. Only with ``head="svm"``.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts,) for two classes, else (n_texts, n_classes)
        """
        return self._svm_scores(self._forward(self._inputs(X))[1])

    def _svm_scores(self, hidden: np.ndarray) -> np.ndarray:
        if self.svm_coef_ is None:
            raise ValueError("This network was fitted with head='softmax'. Fit it again.")
        scores = hidden @ self.svm_coef_.T + self.svm_intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def _fit_vectors(self, lemmas: Corpus) -> np.ndarray:
        source = WordEmbeddings() if self.embeddings is None else clone(self.embeddings)
        if not isinstance(source, WordEmbeddings):
            raise TypeError("embeddings must be a WordEmbeddings: WordEmbeddings(vectors=...).")
        source.set_params(lang=self.language_).fit(lemmas)
        if not source.vectors_.size:
            raise ValueError(
                "No lemma is frequent enough to get a vector. Use more texts, or "
                "embeddings=WordEmbeddings(min_count=1)."
            )
        self.words_ = source.words_
        # Vectors trained on few texts all point one way, and every source has its own scale.
        vectors = StandardScaler().fit_transform(source.vectors_)
        return np.pad(vectors, [(_N_RESERVED, 0), (0, 0)])

    def _fit_features(self, X: Any, labels: np.ndarray) -> np.ndarray:
        self.features_: Any = None
        self.feature_means_: Any = None
        self.feature_deviations_: Any = None
        if self.features is None:
            return np.empty((len(labels), 0), np.float32)
        self.features_ = clone(self.features)
        values = to_dense(call_for_matrix(self.features_.fit_transform, X, self.classes_[labels]))
        scaler = StandardScaler().fit(values)
        self.feature_means_ = scaler.mean_
        self.feature_deviations_ = scaler.scale_
        return self._standardized(values)

    def _standardized(self, values: np.ndarray) -> np.ndarray:
        scores = (values - self.feature_means_) / self.feature_deviations_
        return scores.clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS).astype(np.float32)

    def _tokens(self, lemmas: Corpus) -> np.ndarray:
        texts = lemmas.segments
        ids, is_read = self.words_.find(lemmas) + _N_RESERVED, texts.position < self.max_length_
        tokens = np.zeros((len(lemmas), self.max_length_), np.int64)
        tokens[texts.owner[is_read], texts.position[is_read]] = ids[is_read]
        return tokens

    def _inputs(self, X: Any) -> dict[str, np.ndarray]:
        check_is_fitted(self, "weights_")
        tokens = self._tokens(_lemmatized(X, self.language_))
        features = np.empty((len(tokens), 0), np.float32)
        if self.features_ is not None:
            features = self._standardized(to_dense(call_for_matrix(self.features_.transform, X)))
        return {"tokens": tokens, "features": features}

    def _new_network(self, vectors: np.ndarray) -> Any:
        return HybridNetwork(vectors, **self.layers_)

    @computed_once
    def _network(self) -> Any:
        return with_weights(self._new_network(self.weights_["embedding.weight"]), self.weights_)

    def _train(
        self, network: Any, inputs: dict[str, np.ndarray], labels: np.ndarray, task: FitTask
    ) -> Any:
        torch, skorch = (import_extra(name, "neural") for name in ("torch", "skorch"))

        class Trainer(skorch.NeuralNet):  # type: ignore[name-defined]
            def get_loss(self, outputs: Any, *arguments: Any, **options: Any) -> Any:
                return super().get_loss(outputs[0], *arguments, **options).mean()

        def batches(dataset: Any, batch_size: int) -> Any:
            # Attention takes time quadratic in a batch's longest text.
            epoch = shuffled_batches(np.count_nonzero(inputs["tokens"], axis=1), batch_size)
            return torch.utils.data.DataLoader(dataset, sampler=epoch, batch_size=None)

        # The loss's own mean divides by a batch's weights, which cancels them if it has one class.
        weights = loss_weights(self.class_weight, self.classes_, labels)
        trainer = Trainer(
            network,
            torch.nn.CrossEntropyLoss(weights / weights[labels].mean(), reduction="none"),
            optimizer=torch.optim.Adam,
            lr=self.learning_rate,
            max_epochs=1,
            batch_size=self.batch_size,
            iterator_train=batches,
            train_split=None,
            device=self.device,
            verbose=0,
        )
        for _ in progress(range(self.epochs), "Training the network"):
            epoch = task.begin_step("epoch")
            trainer.partial_fit(inputs, labels.astype(np.int64))
            # The SVM is trained last, so nothing can be scored before.
            if epoch.end() if self.head == "svm" else end_epoch(epoch, network):
                break
        self.loss_curve_ = list(map(float, trainer.history[:, "train_loss"]))
        return trainer.module_

    def _forward(self, inputs: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Return the logits and the last hidden layer."""
        torch = import_extra("torch", "neural")
        network, n_rows = self._network.to(self.device), len(inputs["tokens"])
        logits, hidden = (np.empty((n_rows, self.layers_[n])) for n in ("n_classes", "size"))
        with torch.no_grad():
            for start in range(0, n_rows, self.batch_size):
                rows = slice(start, start + self.batch_size)
                batch = {key: torch.tensor(inputs[key][rows], device=self.device) for key in inputs}
                logits[rows], hidden[rows] = (layer.cpu().numpy() for layer in network(**batch))
        return logits, hidden


def _lemmatized(X: Any, language: Language) -> Corpus:
    """Return the corpus of the texts with each token replaced by its lemma."""
    corpus = Corpus.of(X, language)
    lemmas, cuts = take_strings(*corpus.lemmas), pairwise(corpus.segments.offsets.tolist())
    return Corpus([" ".join(lemmas[start:stop]) for start, stop in cuts], language)
