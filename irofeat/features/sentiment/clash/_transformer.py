from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import ratio, run_starts, take_strings
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer, Columns
from irofeat.features.sentiment.clash._background import NEGATIVE, Background, is_content
from irofeat.features.sentiment.clash._parse_patterns import PARSE_PATTERNS
from irofeat.features.sentiment.clash._sentiments import Sentiments, score_texts, weigh_targets
from irofeat.features.sentiment.clash._tag_patterns import TAG_PATTERNS
from irofeat.features.sentiment.clash._targets import (
    TargetFinder,
    Targets,
    find_targets,
    is_most_specific,
)
from irofeat.languages import PROFILES
from irofeat.lexicons import (
    Lexicon,
    LexiconsLike,
    builtin_liking,
    choose_lexicons,
    choose_norms,
    lexicon_resources,
    liking_resource,
    norms_resources,
    token_polarity,
    vad_hits,
)
from irofeat.utils import check_choice, check_choices, check_integer

_CLASSES = ("positive", "neutral", "negative")


class SentimentClash(BaseTextTransformer):
    """Contrast what a text says with what the things that it mentions usually evoke.

    Each candidate target has two (positive, neutral, negative) distributions. The *explicit*
    one counts the lexicon words outside the target, each once. The *implicit* one counts the
    background texts that hold the target's content lemmas in sequence, the text itself left
    out. With too few such texts the target is shortened, from four words down to its most
    charged word. Failing that, this word's valence ``v`` (1 to 9) gives the share
    ``min(|v - 5| / 2, 1)`` to its polarity and the rest to neutral. A negation of that word
    swaps positive and negative.

    ``clash_distance`` is the largest ``1 - cos(implicit, explicit)`` over a text's targets, or 0
    if either side is empty. ``clash_opposed`` is 1 if over half of some target's implicit
    sentiment has one polarity, and the explicit words lean to the other.

    The paper keeps only targets that overlap those annotated on ironic tweets, which gives the
    label away. Here they are found in the same way for every text, and labels are never used.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian.
    background : texts or Corpus, optional
        Texts that show how people feel about things. By default, the training texts. Equal
        texts count once, and the fit keeps only their hashes and counts.
    scorer : callable, optional
        Maps a list of normalised background texts to one number each, whose sign is its
        polarity. By default a text's lexicon polarities are added up, with ``(v - 5) / 4`` for
        other words whose valence is at least 1.5 from the middle; a sum within 0.2 of 0 is neutral.
    norms : Lexicon, optional
        Valence norms. By default irofeat's own, which are model-labelled.
    lexicons : dict, list, Lexicon or str, optional
        The explicit sentiment words, as in :class:`LexiconSentiment`. The default adds a few
        model-labelled Dutch and Italian expressions of liking, such as *hou van* and *adoro*.
    patterns : list of str, optional
        Where to look for targets; by default, all that the engine supports. With spaCy:
        ``"noun_group"``, ``"named_entity"``, ``"svo"``, ``"verb_pattern"`` and
        ``"verb_phrase"``. The default engine finds the first and the last, from POS sequences.
    most_specific : bool, default=False
        Whether to drop the targets that are part of another. This lowered the paper's scores.
    min_texts : int, default=10
        How many background texts a target needs.
    max_texts : int, default=500
        How many of them are used at most: a sample, chosen by their hashes.
    n_jobs : int, optional
        The number of processes that run spaCy.

    References
    ----------
    Maladry et al. (2023), sections 5.1 and 7.

    Examples
    --------
    >>> from irofeat import SentimentClash
    >>> texts = ["I love getting a toothache", "I love getting a puppy"]
    >>> clash = SentimentClash().set_output(transform="pandas")
    >>> clash.fit_transform(texts)
       clash_distance  clash_opposed
    0             1.0            1.0
    1             0.0            0.0
    >>> clash.targets(texts).query("opposed")[["row", "target", "implicit_negative"]]
       row               target  implicit_negative
    1    0  getting a toothache                1.0
    2    0            toothache                1.0
    """

    source = "Maladry 5.1, 7"
    languages = PROFILES.keys()
    columns = {
        "clash_distance": "Largest cosine distance between a target's usual sentiment and the "
        "sentiment of the words around it",
        "clash_opposed": "Whether a target's usual polarity opposes that of the words around it",
    }

    def __init__(
        self,
        *,
        lang: str | Language = "en",
        background: Any = None,
        scorer: Callable[[list[str]], Any] | None = None,
        norms: Lexicon | None = None,
        lexicons: LexiconsLike = None,
        patterns: Sequence[str] | None = None,
        most_specific: bool = False,
        min_texts: int = 10,
        max_texts: int = 500,
        n_jobs: int | None = None,
    ) -> None:
        self.lang = lang
        self.background = background
        self.scorer = scorer
        self.norms = norms
        self.lexicons = lexicons
        self.patterns = patterns
        self.most_specific = most_specific
        self.min_texts = min_texts
        self.max_texts = max_texts
        self.n_jobs = n_jobs

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        check_integer("min_texts", self.min_texts)
        check_integer("max_texts", self.max_texts, self.min_texts)
        check_choice("most_specific", self.most_specific, (False, True))
        if not (self.scorer is None or callable(self.scorer)):
            raise TypeError(
                f"scorer must be a function from a list of texts to their polarities; got "
                f"{self.scorer!r:.60}. For a fitted model, pass one of its methods."
            )
        self.patterns_ = self._choose_patterns()
        self._annotate(corpus)
        self.lexicons_ = choose_lexicons(self.lexicons, corpus)
        self.norms_ = choose_norms(self.norms, corpus)
        if self.background is not None:
            corpus = Corpus.of(self.background, corpus.language)
            if not len(corpus):
                raise ValueError("background is empty. Give it texts, or leave it at None.")
            corpus.annotate("lemmas", n_jobs=self.n_jobs)
        self.background_ = Background(corpus, self._score(corpus), self.min_texts, self.max_texts)

    def extract(self, corpus: Corpus) -> Columns:
        targets, sentiments = self._analyse(corpus)
        rows, distance = targets.rows(corpus), np.zeros(len(corpus))
        np.maximum.at(distance, rows, sentiments.distance)
        opposed = np.bincount(rows[sentiments.opposed], minlength=len(corpus)) > 0
        return {"clash_distance": distance, "clash_opposed": opposed}

    def mark(self, corpus: Corpus) -> Columns:
        """Mark the target of each text's strongest clash, and the text's explicit words."""
        targets, sentiments = self._analyse(corpus)
        rows, distance = targets.rows(corpus), sentiments.distance
        # Of equal clashes, show the usual kind: praise for something unpleasant.
        order = np.lexsort([-sentiments.implicit[:, NEGATIVE], -distance, rows])
        is_explicit = np.abs(self._polarity(corpus)) > 0
        marks = {}
        for name, clashes in zip(self.columns, [distance > 0, sentiments.opposed], strict=True):
            candidates = order[clashes[order]]
            best = candidates[run_starts(rows[candidates])]
            marks[name] = is_explicit & np.isin(corpus.segments.owner, rows[best])
            marks[name][targets.take(best).tokens] = True
        return marks

    def targets(self, X: Any) -> pd.DataFrame:
        """Show the targets of some texts, and their sentiments.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        DataFrame
            One row per match of a pattern, in reading order: the ``row`` of its text (from 0),
            the ``pattern``, the ``target``, the ``source`` of its implicit sentiment
            (``"background"``, ``"norms"`` or ``"unknown"``), the ``n_texts`` behind that, the
            shares ``implicit_positive`` to ``explicit_negative``, ``distance`` and ``opposed``.
        """
        self._check_fitted()
        corpus = Corpus.of(X, self.language_)
        targets, sentiments = self._analyse(corpus)
        words = take_strings(corpus.vocabulary.types, corpus.type_ids[targets.tokens])
        offsets = targets.segments.offsets
        sources = np.where(sentiments.implicit.any(axis=1), "norms", "unknown")
        table = {
            "row": targets.rows(corpus),
            "pattern": take_strings(self.patterns_, targets.patterns),
            "target": [" ".join(words[start:stop]) for start, stop in pairwise(offsets.tolist())],
            "source": np.where(sentiments.n_texts > 0, "background", sources),
            "n_texts": sentiments.n_texts,
            **{f"implicit_{name}": sentiments.implicit[:, i] for i, name in enumerate(_CLASSES)},
            **{f"explicit_{name}": sentiments.explicit[:, i] for i, name in enumerate(_CLASSES)},
            "distance": sentiments.distance,
            "opposed": sentiments.opposed,
        }
        order = targets.tokens[offsets[:-1]].argsort(kind="stable")
        return pd.DataFrame(table).take(order).reset_index(drop=True)

    def _finders(self) -> Mapping[str, TargetFinder]:
        return TAG_PATTERNS if self.language_.spacy is None else PARSE_PATTERNS

    def _choose_patterns(self) -> list[str]:
        finders = self._finders()
        wanted = list(finders) if self.patterns is None else self.patterns
        chosen = check_choices("patterns", wanted, PARSE_PATTERNS)
        if lacking := [name for name in chosen if name not in finders]:
            raise ValueError(
                f"The patterns {lacking} need spaCy. Choose among {list(finders)}, or pass "
                f"lang=Language({self.language_.code!r}, spacy=<the name of a pipeline>)."
            )
        return chosen

    def _annotate(self, corpus: Corpus) -> None:
        layers = ["morphology", "lemmas"]
        if corpus.language.spacy is not None:
            layers += ["entities" if name == "named_entity" else "parse" for name in self.patterns_]
        corpus.annotate(*dict.fromkeys(layers), n_jobs=self.n_jobs)

    def _analyse(self, corpus: Corpus) -> tuple[Targets, Sentiments]:
        self._annotate(corpus)
        targets = find_targets(corpus, {name: self._finders()[name] for name in self.patterns_})
        targets = targets.take(
            targets.segments.count(is_content(corpus)[targets.tokens]).nonzero()[0]
        )
        if self.most_specific:
            targets = targets.take(is_most_specific(targets, len(corpus.type_ids)).nonzero()[0])
        words = self._polarity(corpus), self._valence(corpus)
        return targets, weigh_targets(corpus, targets, self.background_, *words)

    def _polarity(self, corpus: Corpus) -> np.ndarray:
        liking = builtin_liking(corpus.language.code) if self.lexicons is None else None
        added = {} if liking is None else {"liking": liking}
        return token_polarity(self.lexicons_ | added, corpus)

    def _valence(self, corpus: Corpus) -> np.ndarray:
        """Return each token's valence minus the middle of the scale, or NaN."""
        hits, values = vad_hits(self.norms_, corpus)
        rated = ~np.isnan(values[:, 0])
        total = hits.on_tokens(corpus, np.where(rated, values[:, 0] - 5, 0.0))
        return ratio(total, hits.on_tokens(corpus, rated), np.nan)

    def _score(self, background: Corpus) -> np.ndarray:
        if self.scorer is None:
            return score_texts(background, self._polarity(background), self._valence(background))
        scores = np.asarray(self.scorer(list(background.texts)))
        is_usable = scores.shape == (len(background),) and scores.dtype.kind in "iuf"
        if not is_usable or not np.isfinite(scores).all():
            raise ValueError(
                f"scorer must return one finite number for each of the {len(background):,} texts, "
                f"below 0 for a negative one; got {scores!r:.80} of shape {scores.shape}."
            )
        return scores.astype(np.float64)

    def _resources(self, code: str) -> Iterable[str]:
        yield from lexicon_resources(self.lexicons_.values(), code)
        if self.lexicons is None:
            yield liking_resource(code)
        if self.norms_ is None:
            yield from norms_resources(code)
