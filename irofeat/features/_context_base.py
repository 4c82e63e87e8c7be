"""The base class of features that read a conversation."""

from typing import Any

import numpy as np

from irofeat.corpus import Conversation
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Matrix
from irofeat.inputs import check_has_context


class BaseContextTransformer(BaseTextTransformer[Conversation]):
    """Base class of transformers that read each text with the turns before it.

    It is a :class:`BaseTextTransformer` whose ``learn`` and ``extract`` receive a
    :class:`Conversation`. ``mark`` still receives the :class:`Corpus` of the texts alone, as
    those are the tokens that :func:`~irofeat.explain` highlights.

    If it was fitted with a ``context`` field, it refuses a frame that lacks that column. A list
    of texts is taken as having no turns.

    Parameters
    ----------
    lang : str or Language, default="en"
        How the texts and the turns are analysed.

    Examples
    --------
    >>> from irofeat import BaseContextTransformer
    >>> class Curtness(BaseContextTransformer):
    ...     columns = {"tokens_fewer": "Tokens of the last turn, minus those of the reply"}
    ...     def extract(self, conversation):
    ...         reply, turn = conversation.corpus(), conversation.corpus(1)
    ...         fewer = turn.segments.sizes - reply.segments.sizes
    ...         return {"tokens_fewer": fewer * conversation.has_turn(1)}
    >>> Curtness().fit_transform([{"text": "Great", "context": "We sold your bike"}]).tolist()
    [[3.0]]
    """

    _batch_type = Conversation
    fitted_with_context_ = False

    def to_matrix(self, X: Any) -> Matrix:
        """Do ``transform`` for a transformer that holds this one. It ignores ``set_output``."""
        if self.reads_context():
            check_has_context(X)
        return super().to_matrix(X)

    def reads_context(self) -> bool:
        """Tell whether the fitted columns depend on the turns before a text."""
        return self.fitted_with_context_

    def _start_fit(self, X: Any, y: Any) -> tuple[Conversation, np.ndarray | None]:
        conversation, labels = super()._start_fit(X, y)
        self.fitted_with_context_ = conversation.contexts is not None
        return conversation, labels
