from functools import partial
from typing import Any

from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline, make_union
lazy from sklearn.ensemble import RandomForestClassifier

from irofeat.corpus import Language, as_language
from irofeat.features import (
    Congruity,
    LexiconCategories,
    LexiconSentiment,
    PlatformCounts,
    PunctuationCounts,
    StyleCounts,
    VadCongruity,
    VaderScores,
    VadScores,
    WordEmbeddings,
)
from irofeat.lexicons import Lexicon
from irofeat.models import ShapSelector
from irofeat.recipes._steps import NgramsWithoutMentions


def make_ducret2020(
    *,
    lang: str | Language = "en",
    context: bool = True,
    norms: Lexicon | None = None,
    liwc: Lexicon | None = None,
    emotions: Any = None,
    vectors: Any = None,
    select: int | None = None,
) -> Pipeline:
    """Build the system of Ducret et al. (2020), for replies in a conversation.

    A random forest reads count and TF-IDF vectors of the lemmas, and linguistic features: style,
    valence, arousal and dominance, and VADER. With context it also reads those of the last two
    turns, their congruity with the reply and their similarity to it.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, as in the paper, Dutch or Italian.
    context : bool, default=True
        Read the ``context`` field of ``X``. If there is none, those features warn and are empty.
    norms : Lexicon, optional
        VAD norms. The paper's are ``fetch_lexicon("warriner")``.
    liwc : Lexicon, optional
        Adds the categories of a dictionary, such as ``Lexicon.read("LIWC2015.dic")``.
    emotions : transformer, optional
        Adds emotions and their similarity, such as :class:`~irofeat.EmotionScores`.
    vectors : path, dict, KeyedVectors or "spacy", optional
        Word vectors for the similarity. The paper used GloVe's.
    select : int, optional
        Keep only this many linguistic features, by SHAP; the paper tried 20. Needs the ``shap``
        extra.

    Returns
    -------
    Pipeline

    Notes
    -----
    Departures from the paper:

    - Without ``liwc`` and ``emotions``, those features are left out. Without ``norms``, irofeat's
      model-labelled ones are used. Without ``vectors``, they are trained on the training texts.
    - VADER knows English only, so Dutch and Italian use :class:`~irofeat.LexiconSentiment`.
    - The context is the last two turns before the reply. The paper reads the fields ``context/0``
      and ``context/1``, which in the corpus's files are the first two turns of a thread. Those
      are the same only in threads of two turns.
    - Lemmas come from Pattern or spaCy, not NLTK.
    - Mentions are left out of the vectors, but they are counted, as hashtags and URLs are.
    - The paper names neither its stylistic features, nor its n-gram sizes, nor the forest's
      settings. Ours are style, punctuation and platform counts; 1 to 3 lemmas and 2 to 3
      characters, found in 0.2% of the texts and in two that are not copies; and 300 trees
      with balanced classes.

    Examples
    --------
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.recipes import make_ducret2020
    >>> sample = load_sample("en")
    >>> model = make_ducret2020().fit(sample[["text", "context"]], sample["label"])
    >>> model.predict_proba([{"text": "Lovely", "context": ["Train cancelled"]}]).shape
    (1, 2)
    """
    ngrams = partial(NgramsWithoutMentions, lang=lang, unit="lemma", count_copies=False)
    lemmas = partial(ngrams, word_ngram_range=(1, 1), char_ngram_range=None, min_df=3)
    counts = [
        ("counts", lemmas(weighting="count")),
        ("tfidf", ngrams(word_ngram_range=(1, 3), char_ngram_range=(2, 3), min_df=0.002)),
    ]
    scorer = VaderScores if as_language(lang).code in VaderScores.languages else LexiconSentiment
    own = make_union(
        StyleCounts(lang=lang),
        PunctuationCounts(lang=lang),
        PlatformCounts(lang=lang),
        VadScores(lang=lang, norms=norms),
        scorer(lang=lang),
        *([] if liwc is None else [LexiconCategories(lang=lang, lexicon=liwc)]),
        *([] if emotions is None else [emotions]),
    )
    linguistic = [("text", own)]
    if context:
        counts.append(("turn_tfidf", Congruity(lemmas(), how="turn")))
        linguistic += [
            ("turns", Congruity(own, how="turn")),
            ("congruity", VadCongruity(lang=lang, norms=norms)),
            ("similarity", Congruity(WordEmbeddings(lang=lang, vectors=vectors), how="cosine")),
        ]
        if emotions is not None:
            linguistic.append(("emotion_similarity", Congruity(emotions, how="cosine")))
    chosen = FeatureUnion(linguistic)
    if select is not None:
        chosen = make_pipeline(chosen, ShapSelector(k=select))
    forest = RandomForestClassifier(300, class_weight="balanced", random_state=0)
    return make_pipeline(FeatureUnion([*counts, ("linguistic", chosen)]), forest)
