from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans
from irofeat.features.sentiment.clash._background import Background
from irofeat.features.sentiment.clash._cues import WEIGHTS_FILE
from irofeat.features.sentiment.clash._directed_method import DirectedClashes
from irofeat.features.sentiment.clash._paper_method import TargetClashes, choose_patterns
from irofeat.features.sentiment.clash._scoring import score_texts, score_with, token_valence
from irofeat.languages import PROFILES
from irofeat.lexicons import (
    Lexicon,
    LexiconsLike,
    builtin_liking,
    choose_lexicons,
    choose_list,
    choose_norms,
    lexicon_resources,
    liking_resource,
    list_resource,
    load_lexicon,
    norms_resources,
    token_polarity,
)
from irofeat.utils import DEFAULT_LANG, check_choice, check_integer

_OWN_PARAMETERS = {
    "directed": ("evaluations", "situations"),
    "background": ("lexicons", "patterns", "most_specific"),
}


class SentimentClash(BaseTextTransformer):
    """Find praise of something unwelcome, as in *I love being ignored*.

    **The directed method** asks whether a favourable *evaluation* is about an unwelcome
    *situation* that really came about. Both come from model-labelled lists (see
    :func:`load_lexicon`), and other situations from their valence. Rules first make the pairs:

    - Praise reaches through its sentence, and into the one beside it only if it stands bare.
    - Praise that is denied, hoped for or quoted does not count, nor does it reach across *but*.
    - Trouble that is denied, mended, over, conceded, supposed or the subject of a book does not
      count. A welcome thing that is denied (*no coffee*) does.
    - What no list knows counts only if its wording hints at trouble: *love it when ...*,
      or a weary emoji.

    Named cues, such as a sigh or the words between the two, then give each pair a probability::

        distance = 1 / (1 + exp(-sum of weight × cue))

    The weights were fitted to model-labelled pairs from real texts; :doc:`/irony` lists the cues.
    ``clash_distance`` is a text's largest distance, and ``clash_opposed`` is 1 from 0.3 on.
    Nothing is learned from the training texts.

    **The background method** is the paper's. Each candidate target has two (positive, neutral,
    negative) distributions. The *explicit* one counts the lexicon words outside the target, each
    once. The *implicit* one counts the background texts that hold the target's content lemmas in
    sequence, the text itself left out. With too few such texts the target is shortened, from four
    words down to its most charged word. Failing that, this word's valence ``v`` (1 to 9) gives
    the share ``min(|v - 5| / 2, 1)`` to its polarity and the rest to neutral. A negation of that
    word swaps positive and negative.

    ``clash_distance`` is then the largest ``1 - cos(implicit, explicit)`` over a text's targets,
    or 0 if either side is empty. ``clash_opposed`` is 1 if over half of some target's implicit
    sentiment has one polarity, and the explicit words lean to the other.

    The paper keeps only targets that overlap those annotated on ironic tweets, which gives the
    label away. Here they are found in the same way for every text, and labels are never used.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with spaCy, negations and lists of your own.
    method : {"directed", "background"}, default="directed"
        See above.
    evaluations : Lexicon, optional
        For the directed method: replaces the built-in list. From -1 to 1; above 0 is praise.
    situations : Lexicon, optional
        For the directed method: replaces the built-in list. From -1 to 1; above 0 is unwelcome.
        Words that it lacks still count by their valence in ``norms``.
    background : texts or Corpus, optional
        Texts that show how people feel about things. Equal texts count once, and the fit keeps
        only their hashes and counts. The background method takes the training texts by default.
        In the directed method, a word that the list lacks is at least as unwelcome as its share
        of negative texts less its share of positive ones, so ironic praise cannot make it welcome.
    scorer : callable, optional
        Maps a list of normalised background texts to one number each, whose sign is its
        polarity. By default a text's lexicon polarities are added up, with ``(v - 5) / 4`` for
        other words whose valence is at least 1.5 from the middle; a sum within 0.2 of 0 is neutral.
    norms : Lexicon, optional
        Valence norms. By default irofeat's own, which are model-labelled.
    lexicons : dict, list, Lexicon or str, optional
        For the background method: the explicit sentiment words, as in :class:`LexiconSentiment`.
        The default adds a few model-labelled Dutch and Italian expressions of liking, such as
        *hou van* and *adoro*.
    patterns : list of str, optional
        For the background method: where to look for targets; by default, all that the engine
        supports. With spaCy: ``"noun_group"``, ``"named_entity"``, ``"svo"``, ``"verb_pattern"``
        and ``"verb_phrase"``. The default engine finds the first and the last, from POS sequences.
    most_specific : bool, default=False
        For the background method: whether to drop the targets that are part of another. This
        lowered the paper's scores.
    min_texts : int, default=10
        How many background texts a target needs.
    max_texts : int, default=500
        How many of them are used at most: a sample, chosen by their hashes.
    n_jobs : int, optional
        The number of processes that run spaCy.

    References
    ----------
    Riloff et al. (2013), for the direction. Maladry et al. (2023), sections 5.1 and 7.

    Examples
    --------
    >>> from irofeat import SentimentClash
    >>> texts = ["I love getting a toothache", "I love getting a puppy", "The food was terrible"]
    >>> clash = SentimentClash().set_output(transform="pandas")
    >>> clash.fit_transform(texts).round(1)
       clash_distance  clash_opposed
    0             0.9            1.0
    1             0.0            0.0
    2             0.0            0.0
    >>> clash.targets(texts).query("opposed")[["row", "evaluation", "target"]]
       row evaluation               target
    0    0       love  getting a toothache
    """

    source = "Maladry 5.1, 7; Riloff et al. 2013"
    languages = PROFILES.keys()
    units = {"clash_opposed": "0 or 1", "*": "0 to 1"}
    columns = {
        "clash_distance": "Probability that the most suspect praise is about something unwelcome "
        "(model-labelled lists)",
        "clash_opposed": "Whether something unwelcome is praised (model-labelled lists)",
    }

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        method: str = "directed",
        evaluations: Lexicon | None = None,
        situations: Lexicon | None = None,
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
        self.method = method
        self.evaluations = evaluations
        self.situations = situations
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
        self._check_parameters()
        self.method_, language = self.method, corpus.language
        is_directed = self.method == "directed"
        self.patterns_ = [] if is_directed else choose_patterns(self.patterns, corpus.language)
        self._annotate(corpus)
        self.evaluations_ = choose_list("evaluations", self.evaluations, "strength", language)
        self.situations_ = choose_list("situations", self.situations, "unwelcomeness", language)
        self.norms_ = choose_norms(self.norms, corpus)
        self.lexicons_, self.background_ = {}, None
        if is_directed and self.background is None:
            return
        self.lexicons_ = choose_lexicons(self.lexicons, corpus)
        if self.background is not None:
            corpus = Corpus.of(self.background, corpus.language)
            if not len(corpus):
                raise ValueError("background is empty. Give it texts, or leave it at None.")
            corpus.annotate("lemmas", n_jobs=self.n_jobs)
        self.background_ = Background(corpus, self._score(corpus), self.min_texts, self.max_texts)

    def extract(self, corpus: Corpus) -> Columns:
        return _per_text(self._clashes(corpus))

    def mark(self, corpus: Corpus) -> Columns:
        return {name: spans.covered(corpus) for name, spans in self.find(corpus).items()}

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        """Return the parts of each text's strongest clash, which share the column's value."""
        clashes, found = self._clashes(corpus), {}
        chosen = clashes.distances > 0, clashes.opposed
        for (name, values), among in zip(_per_text(clashes).items(), chosen, strict=True):
            spans = clashes.strongest(among)
            rows = corpus.segments.owner[spans.starts]
            found[name] = spans._replace(values=values[rows] / np.bincount(rows)[rows])
        return found

    def targets(self, X: Any) -> pd.DataFrame:
        """Show what some texts praise or mention, and how each candidate for a clash is judged.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        DataFrame
            With the ``row`` of the text (from 0), the ``target``, its ``distance`` and whether it
            is ``opposed``.

            The directed method gives one row per pair, each text's strongest first. It adds the
            ``evaluation``, its ``strength``, how ``unwelcome`` the target is, which of its words
            are ``listed`` as such, and the ``cues`` that the pair has. Its ``link`` is the distance
            that it would have with a ``strength`` and an ``unwelcome`` of 1.

            The background method gives one row per match of a ``pattern``, in reading order. It
            adds the ``source`` of the implicit sentiment (``"background"``, ``"norms"`` or
            ``"unknown"``), the ``n_texts`` behind that, and the shares ``implicit_positive`` to
            ``explicit_negative``.
        """
        self._check_fitted()
        return self._clashes(Corpus.of(X, self.language_)).table()

    def describe_columns(self) -> Mapping[str, str]:
        return self.columns if self.method_ == "directed" else TargetClashes.columns

    def _check_parameters(self) -> None:
        check_choice("method", self.method, _OWN_PARAMETERS)
        check_integer("min_texts", self.min_texts)
        check_integer("max_texts", self.max_texts, self.min_texts)
        check_choice("most_specific", self.most_specific, (False, True))
        for method, names in _OWN_PARAMETERS.items():
            for name in names:
                value = getattr(self, name)
                if method != self.method and value is not None and value is not False:
                    raise ValueError(
                        f"method={self.method!r} has no use for {name}. Pass method={method!r}, "
                        f"or leave {name} out."
                    )
        if not (self.scorer is None or callable(self.scorer)):
            raise TypeError(
                f"scorer must be a function from a list of texts to their polarities; got "
                f"{self.scorer!r:.60}. For a fitted model, pass one of its methods."
            )
        if self.method == "directed" and self.scorer is not None and self.background is None:
            raise ValueError(
                "scorer has no texts to score. Pass background, or method='background'."
            )

    def _annotate(self, corpus: Corpus) -> None:
        layers = ["morphology", "lemmas"]
        if corpus.language.spacy is not None:
            layers += ["entities" if name == "named_entity" else "parse" for name in self.patterns_]
        corpus.annotate(*dict.fromkeys(layers), n_jobs=self.n_jobs)

    def _clashes(self, corpus: Corpus) -> DirectedClashes | TargetClashes:
        self._annotate(corpus)
        valence = token_valence(self.norms_, corpus)
        if self.method_ == "directed":
            evaluations, situations = (
                load_lexicon(name, corpus.language) if own is None else own
                for name, own in self._lists().items()
            )
            return DirectedClashes(corpus, evaluations, situations, self.background_, valence)
        assert self.background_ is not None
        polarity = self._polarity(corpus)
        return TargetClashes(
            corpus, self.patterns_, self.most_specific, self.background_, polarity, valence
        )

    def _lists(self) -> dict[str, Lexicon | None]:
        return {"evaluations": self.evaluations_, "situations": self.situations_}

    def _polarity(self, corpus: Corpus) -> np.ndarray:
        is_built_in = self.lexicons is None and corpus.language.lexicons is None
        liking = builtin_liking(corpus.language.code) if is_built_in else None
        added = {} if liking is None else {"liking": liking}
        return token_polarity(self.lexicons_ | added, corpus)

    def _score(self, background: Corpus) -> np.ndarray:
        if self.scorer is not None:
            return score_with(self.scorer, background)
        valence = token_valence(self.norms_, background)
        return score_texts(background, self._polarity(background), valence)

    def _language_parts(self) -> tuple[str, ...]:
        lists = ("evaluations", "situations") if self.method == "directed" else ("norms",)
        reads_polarity = self.method != "directed" or self.background is not None
        return "spacy", "negations", *lists, *(["lexicons"] if reads_polarity else [])

    def _resources(self, code: str) -> Iterable[str]:
        yield from lexicon_resources(self.lexicons_.values(), code)
        if self.lexicons is None and self.background_ is not None:
            yield liking_resource(code)
        if self.norms_ is None:
            yield from norms_resources(code)
        if self.method_ == "directed":
            builtin = [name for name, own in self._lists().items() if own is None]
            yield from (list_resource(name, code) for name in [*builtin, "modifiers"])
            yield WEIGHTS_FILE


def _per_text(clashes: DirectedClashes | TargetClashes) -> Columns:
    distance = np.zeros(len(clashes.corpus))
    np.maximum.at(distance, clashes.rows, clashes.distances)
    opposed = np.bincount(clashes.rows[clashes.opposed], minlength=len(distance)) > 0
    return {"clash_distance": distance, "clash_opposed": opposed}
