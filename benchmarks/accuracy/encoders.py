"""The pretrained encoders, with their predictions kept on disk.

They are slow and the rest of the vote is not. With the predictions kept, the vote can be
recomputed on any machine after a change to the default model.
"""

import hashlib
import json
import os
import platform
import time
import zlib
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from irofeat import TransformerEmbeddings
from irofeat.models import TransformerClassifier

N_FOLDS = 5
LEARNING_RATE = 2e-5


def make_frozen(lang: str, device: str) -> Pipeline:
    model = "FacebookAI/roberta-base" if lang == "en" else "FacebookAI/xlm-roberta-base"
    embeddings = TransformerEmbeddings(model=model, lang=lang, layer=8, device=device)
    # A balanced sigmoid on the SVM's held-out scores gives the vote its probabilities.
    sigmoid = LogisticRegression(class_weight="balanced")
    svm = StackingClassifier([("svm", SVC(class_weight="balanced"))], sigmoid, cv=3)
    return make_pipeline(embeddings, StandardScaler(), svm)


def make_tuned(lang: str, device: str) -> TransformerClassifier:
    model = "FacebookAI/roberta-large" if lang == "en" else "FacebookAI/xlm-roberta-large"
    return TransformerClassifier(model=model, lang=lang, learning_rate=LEARNING_RATE, device=device)


def stable_folds(texts) -> PredefinedSplit:
    """Fold by a checksum of the letters, so that repeats stay together in every version."""
    letters = ("".join(filter(str.isalpha, text.lower())) for text in texts)
    return PredefinedSplit([zlib.crc32(text.encode()) % N_FOLDS for text in letters])


def hardware(device: str = "cpu") -> str:
    if device.startswith("cuda"):
        import torch

        return torch.cuda.get_device_name(device)
    return f"{os.cpu_count()} {platform.machine()} cores"


class Remembered(ClassifierMixin, BaseEstimator):
    """A classifier of frames that trains only when asked for predictions that it has not kept.

    Predictions are filed by the parameters and the data, not by the code: empty the folder
    after a change to the classifier. ``records_`` holds those that were asked for, and
    ``cpu_seconds_`` the time that this instance spent on computing any.
    """

    def __init__(self, estimator, folder, device):
        self.estimator = estimator
        self.folder = folder
        self.device = device

    def fit(self, X, y):
        self.classes_, self.data_, self.model_ = np.unique(y), (X, y), None
        self.records_, self.cpu_seconds_ = {}, 0.0
        return self

    def predict_proba(self, X):
        path = Path(self.folder, f"{self._key(X)}.json")
        if not path.exists():
            record = self._compute(X)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(record))
        self.records_[path] = json.loads(path.read_text())
        return np.array(self.records_[path]["probabilities"])

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def _key(self, X) -> str:
        parameters = {
            name: None if name.endswith("device") else value
            for name, value in self.estimator.get_params().items()
            if isinstance(value, str | int | float)
        }
        train, labels = self.data_
        key = [parameters, train.to_dict("list"), np.asarray(labels).tolist(), X.to_dict("list")]
        return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:24]

    def _compute(self, X) -> dict:
        start, cpu_start = time.perf_counter(), time.process_time()
        if self.model_ is None:
            self.model_ = clone(self.estimator).fit(*self.data_)
        probabilities = self.model_.predict_proba(X).round(6).tolist()
        seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
        self.cpu_seconds_ += cpu_seconds
        return {
            "probabilities": probabilities,
            "seconds": cpu_seconds if self.device == "cpu" else seconds,
            "hardware": hardware(self.device),
        }
