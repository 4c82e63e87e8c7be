from typing import Any

from sklearn.pipeline import make_union

from irofeat.corpus import Language
from irofeat.features import (
    FloodingCounter,
    GrammarFeatures,
    PlatformCounts,
    PolarityContrast,
    PosCounts,
    PunctuationCounts,
    StyleCounts,
    WordEmbeddings,
)
from irofeat.lexicons import LexiconsLike
from irofeat.models import HybridNetworkClassifier


def make_ortega2018(
    *,
    lang: str | Language = "en",
    linguistic: bool = True,
    head: str = "softmax",
    vectors: Any = None,
    lexicons: LexiconsLike = None,
    wordnet: Any = None,
    device: str = "cpu",
) -> HybridNetworkClassifier:
    """Build UO_IRO, the network of Ortega-Bueno and Medina Pagola (2018), for tweets.

    A Bi-LSTM with attention and a CNN read the lemmas, and a dense layer reads stylistic,
    structural and polarity-contrast features. Fitting needs the ``neural`` extra.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or, as in the paper, Italian.
    linguistic : bool, default=True
        Include the hand-made features, as the paper's CNN-LSTM-LING does.
    head : {"softmax", "svm"}, default="softmax"
        The final classifier.
    vectors : path, dict, KeyedVectors or "spacy", optional
        Pretrained word vectors, which stay fixed. The paper used fastText's, from Wikipedia.
    lexicons : dict, list, Lexicon or str, optional
        Polarity lexicons in place of the built-in ones. The paper used Sentix:
        ``fetch_lexicon("sentix")``.
    wordnet : WordNetFeatures, optional
        Adds the antonym and ambiguity features, which need WordNet's data.
    device : str, default="cpu"
        A torch device, such as ``"cuda"``.

    Returns
    -------
    HybridNetworkClassifier

    Notes
    -----
    Departures from the paper:

    - Without ``vectors``, they are trained on the training texts and tuned with the network.
    - Each dimension of the vectors is standardised, given ones too. Of a file, only the first
      100,000 words are read, and other lemmas get a vector of zeros.
    - The networks read a text's first 50 tokens.
    - The linguistic features are standardised, and clipped at five deviations.
    - ``fetch_lexicon("sentix")`` is version 3.1.1, which is later than the paper's.
    - Without ``wordnet`` and ``lexicons``, there are no WordNet features, and polarities come
      from the built-in lexicons.
    - Lemmas and tags come from Pattern or spaCy, not FreeLing. Mentions and URLs become one
      token each, as in the paper, but hashtags and emoticons stay themselves.
    - The linguistic branch holds every column of its transformers, a few more than the paper's.
    - It trains for 6 epochs, not 20: on held-out training tweets, 10 did no better. Classes are
      weighted to balance.
    - The paper gives no layer sizes, dropout rate or kind of normalisation. Ours are 64, 0.3
      and layer normalisation.

    Examples
    --------
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.recipes import make_ortega2018
    >>> sample = load_sample("it")
    >>> make_ortega2018(lang="it").fit(sample["text"], sample["label"])  # doctest: +SKIP
    """
    features = make_union(
        StyleCounts(lang=lang),
        PlatformCounts(lang=lang),
        PunctuationCounts(lang=lang),
        FloodingCounter(lang=lang),
        GrammarFeatures(lang=lang),
        PosCounts(lang=lang, tags=["NOUN", "VERB", "ADV", "ADJ"], stats=("count",)),
        PolarityContrast(lang=lang, lexicons=lexicons),
        *([] if wordnet is None else [wordnet]),
    )
    return HybridNetworkClassifier(
        features if linguistic else None,
        lang=lang,
        embeddings=WordEmbeddings(vectors=vectors),
        tune_vectors=vectors is None,
        head=head,
        device=device,
    )
