"""Another classifier's scores, as a start for one that has few labels."""

import re
from typing import Any

import numpy as np

from irofeat.arrays import hash_strings
from irofeat.classifier._members import MemberScore
from irofeat.classifier._supervision import Supervision, as_scores
from irofeat.corpus import Conversation

# A prior is surer of itself than it should be on texts unlike its own.
_TRUST = 0.5
# A few stock phrases recur in any two collections.
_MAX_SHARE_SEEN, _MAX_ROWS_SEEN = 0.1, 2
_NOT_WORDING = re.compile(r"^rt\b|(?:via )?@user:?|<url>|\s")


def hash_texts(conversation: Conversation) -> np.ndarray:
    """Hash each text's own wording, so that a retweet of it is known too.

    Saved priors hold these hashes, whereas ``Corpus.copies`` holds only within a batch.
    """
    return hash_strings(
        [_NOT_WORDING.sub("", text.lower()) for text in conversation.corpus().texts]
    )


def check_unseen(prior: Any, conversation: Conversation) -> None:
    hashes = np.unique(hash_texts(conversation))
    n_seen = np.isin(hashes, prior.text_hashes_).sum()
    if n_seen > max(_MAX_ROWS_SEEN, _MAX_SHARE_SEEN * len(hashes)):
        raise ValueError(
            f"The prior was trained on {n_seen:,} of these texts, so its scores would give "
            "their labels away. Leave their corpus out with fetch_detector(corpora=...), or "
            "use other texts."
        )


class PriorScore(MemberScore):
    """``model`` is a fitted ``IronyClassifier``."""

    group, meaning = "prior", "the prior"

    def extract(self, conversation: Conversation) -> np.ndarray:
        return self._prior_scores(conversation) @ self.directions_

    def __sklearn_clone__(self) -> PriorScore:
        return PriorScore(**self.get_params(deep=False))

    def _learn_scores(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        check_unseen(self.model, conversation)
        scores = self._prior_scores(conversation)
        self.directions_ = _TRUST * self._directions(scores, supervision)
        return scores @ self.directions_

    def _prior_scores(self, conversation: Conversation) -> np.ndarray:
        scores = self.model.decision_function(conversation)
        return scores[:, None] if scores.ndim == 1 else scores

    def _directions(self, scores: np.ndarray, supervision: Supervision) -> np.ndarray:
        """Return how each of the prior's scores speaks for each of these classes."""
        theirs, ours = self.model.classes_.tolist(), supervision.classes.tolist()
        if theirs == ours:
            return np.eye(supervision.width)
        if len(theirs) > 2:
            raise ValueError(
                f"The prior has the classes {theirs}, and y has {ours}. Use the same labels, "
                "or a prior of two classes."
            )
        # The names do not tell which class is the ironic one, so the labelled rows must.
        labels, weights = supervision.labels, supervision.weights
        means = np.bincount(labels, weights * scores[:, 0]) / np.bincount(labels, weights)
        return as_scores((means - means.min())[None] / (np.ptp(means) or 1))
