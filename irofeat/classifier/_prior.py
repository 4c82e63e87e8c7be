"""Another classifier's scores, as a start for one that has few labels."""

import numpy as np

from irofeat.classifier._members import MemberScore
from irofeat.classifier._supervision import Supervision, as_scores
from irofeat.corpus import Conversation, Corpus, are_seen
from irofeat.inputs import find_positive, require_positive

# A prior is surer of itself than it should be on texts unlike its own.
_TRUST = 0.5
# A few stock phrases recur in any two collections.
_MAX_SHARE_SEEN = 0.1
_MAX_TEXTS_SEEN = 2


def find_seen(text_hashes: np.ndarray, corpus: Corpus, model: str) -> np.ndarray:
    """Mark the texts that a fitted model was trained on, and refuse more than a few."""
    is_seen = are_seen(corpus, text_hashes)
    n_seen = len(np.unique(corpus.copies[is_seen]))
    n_texts = len(np.unique(corpus.copies))
    if n_seen > max(_MAX_TEXTS_SEEN, _MAX_SHARE_SEEN * n_texts):
        raise ValueError(
            f"{model} was trained on {n_seen:,} of these texts, so its scores would give their "
            "labels away. Use other texts, or train it without these: fetch_detector(corpora=...) "
            "leaves a corpus out."
        )
    return is_seen


class PriorScore(MemberScore):
    """``model`` is a fitted ``IronyClassifier``."""

    group, meaning = "prior", "the prior"

    def extract(self, conversation: Conversation) -> np.ndarray:
        return self._prior_scores(conversation) @ self.directions_

    def __sklearn_clone__(self) -> PriorScore:
        return PriorScore(**self.get_params(deep=False))

    def _learn_scores(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        find_seen(self.model.text_hashes_, conversation.corpus(), "The prior")
        scores = self._prior_scores(conversation)
        self.directions_ = _TRUST * self._directions(scores, supervision)
        return scores @ self.directions_

    def _prior_scores(self, conversation: Conversation) -> np.ndarray:
        scores = self.model.decision_function(conversation)
        return scores[:, None] if scores.ndim == 1 else scores

    def _directions(self, scores: np.ndarray, supervision: Supervision) -> np.ndarray:
        """Return how each of the prior's scores speaks for each of these classes."""
        theirs = self.model.classes_
        ours = supervision.classes
        is_told = None not in (supervision.positive, find_positive(theirs, self.model.pos_label))
        if theirs.tolist() == ours.tolist() and not is_told:
            return np.eye(supervision.width)
        if len(theirs) > 2:
            raise ValueError(
                f"The prior has the classes {theirs.tolist()}, and y has {ours.tolist()}. Use the "
                "same labels, or a prior of two classes."
            )
        if len(ours) > 2:
            return _directions_by_mean(scores[:, 0], supervision)
        our_place = require_positive(ours, supervision.pos_label, "A model with a prior")
        their_place = require_positive(theirs, self.model.pos_label, "The prior itself")
        return np.array([[1.0 if our_place == their_place else -1.0]])


def _directions_by_mean(scores: np.ndarray, supervision: Supervision) -> np.ndarray:
    """Several classes may be ironic, and to a degree. The labelled rows tell how far."""
    totals = np.bincount(supervision.labels, supervision.weights * scores)
    means = totals / np.bincount(supervision.labels, supervision.weights)
    return as_scores((means - means.min())[None] / (np.ptp(means) or 1))
