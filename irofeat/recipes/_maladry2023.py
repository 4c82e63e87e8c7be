from collections.abc import Callable
from typing import Any

from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline, make_union
from sklearn.preprocessing import MaxAbsScaler, Normalizer
lazy from sklearn.ensemble import StackingClassifier
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.tree import DecisionTreeClassifier

from irofeat.corpus import Language
from irofeat.features import (
    FloodingCounter,
    GrammarFeatures,
    LanguageModelFeature,
    LexiconSentiment,
    NgramFeatures,
    PlatformCounts,
    PosCounts,
    SentimentClash,
    Word2VecClusters,
)
from irofeat.lexicons import Lexicon, LexiconsLike
from irofeat.models import F1WeightedVote, MutualInformationSelector, RbfSVM
from irofeat.utils import check_choice


def make_maladry2023(
    *,
    lang: str | Language = "en",
    classifier: str = "svm",
    background: Any = None,
    background_labels: Any = None,
    lexicons: LexiconsLike = None,
    scorer: Callable[[list[str]], Any] | None = None,
    norms: Lexicon | None = None,
    transformer: Any = None,
) -> Any:
    """Build a system of Maladry et al. (2023), for tweets.

    All three use five groups of features: ``lexical``, ``syntactic``, ``sentiment``,
    ``semantic`` and ``clash``.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Italian or, as in the paper, Dutch.
    classifier : {"svm", "tree", "vote"}, default="svm"
        An RBF SVM on all features, which has no ``predict_proba``; a decision tree on the 200
        with most mutual information and the clash; or one model per group, voting with the
        weight of its cross-validated F1.
    background : texts or Corpus, optional
        Further tweets, for the word clusters and the implicit sentiment.
    background_labels : array-like, optional
        Their labels. With these, the language models are built on the background too.
    lexicons : dict, list, Lexicon or str, optional
        Polarity lexicons in place of the built-in ones. The paper used Duoman, Pattern, an
        emoticon lexicon and the Emoji Sentiment Ranking.
    scorer : callable, optional
        Gives the polarity of each background text, as in :class:`~irofeat.SentimentClash`. The
        paper used a trained sentiment classifier.
    norms : Lexicon, optional
        Valence norms, for targets that the background says too little about, such as
        ``fetch_lexicon("moors")``.
    transformer : classifier, optional
        A further member of the vote, such as a :class:`~irofeat.models.TransformerClassifier`.
        It is trained five times; ``set_params(cv=3, refit=False)`` makes that three.

    Returns
    -------
    Pipeline or F1WeightedVote

    Notes
    -----
    Departures from the paper:

    - Clash targets are found automatically in every text. The paper's were annotated on ironic
      tweets only, which gives the label away, so expect less from the clash than it reports.
    - Without a background, the training texts serve as one, and the language models are
      cross-fitted. The paper collected tweets for each target.
    - Without ``scorer``, background texts are scored by the lexicons. A target in fewer than ten
      of them falls back on valence norms, which are model-labelled unless ``norms`` is given.
    - Tags and lemmas come from Pattern or spaCy. Without spaCy there are two target patterns, not
      five. Copies of a text count once toward the three texts that an n-gram needs.
    - Without ``lexicons``, the built-in ones are used. Entities are counted only with spaCy.
    - Each group holds every column of its transformers, a few more than the paper's.
    - Columns are divided by their largest absolute value. That is the paper's min-max scaling
      for counts, and keeps the matrix sparse.
    - The vote's weights come from four folds. ``set_params(cv=10)`` gives the paper's ten, which
      take nearly three times as long and change few predictions.
    - Classes are weighted to balance, as the paper's corpus is.
    - In the vote, the lexical and semantic groups get an SVM, with probabilities from a
      logistic regression on its held-out scores, and the others get a tree.

    Examples
    --------
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.recipes import make_maladry2023
    >>> sample = load_sample("nl")
    >>> model = make_maladry2023(lang="nl").fit(sample["text"], sample["label"])
    >>> model.predict(["Heerlijk, weer file", "De trein is er"]).shape
    (2,)
    """
    check_choice("classifier", classifier, ["svm", "tree", "vote"])
    if transformer is not None and classifier != "vote":
        raise ValueError("A transformer can only join the vote. Set classifier='vote'.")
    labelled = None if background_labels is None else background
    groups = {
        "lexical": make_union(
            NgramFeatures(
                lang=lang, word_ngram_range=(1, 4), min_df=3, count_copies=False, weighting="count"
            ),
            FloodingCounter(lang=lang),
            PlatformCounts(lang=lang),
        ),
        "syntactic": make_union(PosCounts(lang=lang), GrammarFeatures(lang=lang)),
        "sentiment": LexiconSentiment(lang=lang, lexicons=lexicons),
        "semantic": make_union(
            Word2VecClusters(lang=lang, background=background),
            LanguageModelFeature(
                lang=lang, background=labelled, background_labels=background_labels
            ),
        ),
        "clash": SentimentClash(
            lang=lang,
            method="background",
            background=background,
            scorer=scorer,
            norms=norms,
            lexicons=lexicons,
        ),
    }

    def svm() -> RbfSVM:
        return RbfSVM(C=2, gamma=0.002, class_weight="balanced")

    def calibrated_svm() -> StackingClassifier:
        # CalibratedClassifierCV would undo the balancing of the classes.
        sigmoid = LogisticRegression(class_weight="balanced", solver="lbfgs")
        return StackingClassifier([("svm", svm())], sigmoid, cv=3)

    def tree() -> DecisionTreeClassifier:
        limits = {"max_depth": 4, "min_samples_leaf": 15, "min_samples_split": 15}
        return DecisionTreeClassifier(**limits, class_weight="balanced", random_state=0)

    if classifier == "svm":
        features = make_pipeline(FeatureUnion(list(groups.items())), MaxAbsScaler())
        return Pipeline([*features.steps, ("svc", svm())])
    if classifier == "tree":
        clash = groups.pop("clash")
        best = make_pipeline(FeatureUnion(list(groups.items())), MutualInformationSelector(k=200))
        return make_pipeline(FeatureUnion([("best", best), ("clash", clash)]), Normalizer(), tree())
    steps = {
        "lexical": [MutualInformationSelector(k=5000), MaxAbsScaler(), calibrated_svm()],
        "syntactic": [Normalizer(), tree()],
        "sentiment": [Normalizer(), tree()],
        "semantic": [MaxAbsScaler(), calibrated_svm()],
        "clash": [tree()],
    }
    members = [(name, make_pipeline(groups[name], *steps[name])) for name in groups]
    if transformer is not None:
        members.append(("transformer", transformer))
    return F1WeightedVote(members, cv=4)
