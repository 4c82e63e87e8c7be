"""The base class of features that read a conversation."""

from irofeat.corpus import Conversation
from irofeat.features._base import BaseTextTransformer


class BaseContextTransformer(BaseTextTransformer[Conversation]):
    """Base class of transformers that read each text with the turns before it.

    It is a :class:`BaseTextTransformer` whose ``learn`` and ``extract`` receive a
    :class:`Conversation`. ``mark`` still receives the :class:`Corpus` of the texts alone, as
    those are the tokens that :func:`~irofeat.explain` highlights.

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
