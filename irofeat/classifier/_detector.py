"""A classifier that is trained on public corpora, on the user's own machine."""

import logging
import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

import joblib
import pandas as pd

from irofeat import datasets
from irofeat.classifier._encoders import encoder_name
from irofeat.classifier._irony_classifier import IronyClassifier
from irofeat.classifier._reading import Reading
from irofeat.classifier._review_sentences import review_sentences
from irofeat.compose import IronyFeatures
from irofeat.corpus import Corpus, Language, as_language
from irofeat.features import IronyTags, LexiconSentiment
from irofeat.hub import resolve_revision
from irofeat.resources import DataHome, checksum, get_data_home
from irofeat.saving import load_model, save_model
from irofeat.utils import check_choices


class _TrainingSet(NamedTuple):
    lang: str
    fetch: Callable[..., pd.DataFrame]
    max_rows: int | None = None


_FIGLANG = datasets.fetch_figlang2020
# These rows and the settings below carried over best, with one corpus left out at a time.
_TRAINING_SETS = {
    "semeval2018": _TrainingSet("en", datasets.fetch_semeval2018),
    "isarcasmeval": _TrainingSet("en", datasets.fetch_isarcasmeval),
    "figlang-twitter": _TrainingSet("en", partial(_FIGLANG, source="twitter"), 1500),
    "figlang-reddit": _TrainingSet("en", partial(_FIGLANG, source="reddit"), 1500),
    "ghosh2016": _TrainingSet("en", datasets.fetch_ghosh2016, 3500),
    "filatova": _TrainingSet("en", review_sentences, 2000),
    "ironita": _TrainingSet("it", datasets.fetch_ironita),
}
_C = 0.1
_GROUP_WEIGHTS = {"style": 0.4}
# A text is positive from this sum of the lexicons' scores.
_POSITIVE = 2.0
# Sincere praise is the commonest false alarm, so it counts this much more.
_PRAISE_WEIGHT = 1.4
_THRESHOLD = 2 / 3
_MIN_CORPORA_TO_LEAVE_OUT = 3
# Few training texts have more words.
_MAX_WORDS = 50
# In log-odds. Sentences score about this much more than the text that they form, since irony is
# short. Without it, a text would gain by growing past _MAX_WORDS.
_LENGTH_WEIGHT = -0.5
# In log-odds: more than any wording speaks against irony.
_TAG_WEIGHT = 12.0
_LOGGER = logging.getLogger("irofeat")


def fetch_detector(
    lang: str | Language = "en",
    encoder: bool | str | os.PathLike[str] | None = None,
    *,
    corpora: str | Collection[str] | None = None,
    device: str = "cpu",
    data_home: DataHome = None,
) -> IronyClassifier:
    """Download public training sets, train a classifier on them, and keep it in the cache.

    Use it to rank texts for reading, or as the ``prior`` of an :class:`IronyClassifier`. It is
    too often wrong to label texts unread; :doc:`/transfer` has the figures.

    Irony and its absence are given equal weight in each corpus, and sincere praise a little more,
    so that praise alone does not count as irony. Its probabilities are therefore those of a
    collection that is about half ironic, and it predicts 1 from a probability of 2/3. It reads no
    context. Without an encoder, training takes under a minute.

    It scores a text of more than 50 words by the mean of its :func:`passages`. It believes a
    writer's irony tag, such as ``/s`` or ``#sarcasm``. As a ``prior``, and in
    :func:`compare_systems` and its kin, it is blind to tags. If you fit it or its clone again, it
    is a plain classifier, which reads texts whole and sees no tags.

    Terms: each corpus has its own, which are shown when it is trained on.

    ===================== ==== ===================================================================
    ``"semeval2018"``     en   CC BY-NC-SA 4.0; for participants, and academic use on request
    ``"isarcasmeval"``    en   MIT
    ``"figlang-twitter"`` en   No licence is stated; 1,500 replies are used
    ``"figlang-reddit"``  en   No licence is stated; 1,500 comments are used
    ``"ghosh2016"``       en   The repository is under the LGPL; 3,500 tweets are used
    ``"filatova"``        en   No licence is stated; 2,000 sentences of reviews are used
    ``"ironita"``         it   CC BY-NC-SA 4.0
    ===================== ==== ===================================================================

    Parameters
    ----------
    lang : str or Language, default="en"
        English or Italian.
    encoder : bool, str or path, optional
        As in :class:`IronyClassifier`. The encoder then has to read every training text.
    corpora : list of str, optional
        The corpora to train on; by default all in that language. Leave out those whose terms do
        not suit you, and any that your own texts come from. Only ``"isarcasmeval"`` and
        ``"ghosh2016"`` have licences that allow commercial use.
    device : str, default="cpu"
        Where the encoder runs.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder. The
        detector is kept there by :func:`save_model`, and trained again if that file is damaged.

    Returns
    -------
    IronyClassifier
        Fitted, with 1 for ironic and 0 for not. ``corpora_`` holds each corpus's credit and terms.

    Examples
    --------
    >>> from irofeat import fetch_detector
    >>> detector = fetch_detector("en")  # doctest: +SKIP
    >>> detector.predict(["I just love being ignored", "I love this song"])  # doctest: +SKIP
    array([1, 0])
    """
    language = as_language(lang)
    offered = [name for name, corpus in _TRAINING_SETS.items() if corpus.lang == language.code]
    if not offered:
        raise ValueError(
            f"There is no detector for lang={language.code!r}, for lack of a public training set. "
            "Label some texts of your own, and fit an IronyClassifier on them."
        )
    chosen = offered if corpora is None else check_choices("corpora", corpora, offered)
    name = encoder_name(encoder, language)
    corpora = sorted(chosen)
    revision = name and resolve_revision(name, None)
    key = joblib.hash((language, name, revision, corpora, _package_checksum()))
    path = get_data_home(data_home) / "detectors" / f"{key}.irofeat"
    detector = _load_if_whole(path)
    if detector is None:
        detector = _train(language, name, corpora, device, data_home)
        _keep(detector, path)
    return detector.set_params(device=device)


def _load_if_whole(path: Path) -> IronyClassifier | None:
    if not path.exists():
        return None
    try:
        return load_model(path)
    except (OSError, ValueError) as error:
        _LOGGER.warning("%s\nThe detector is trained again.", error)
        return None


def _keep(detector: IronyClassifier, path: Path) -> None:
    """A cache that is full or read-only must not cost the user their training time."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_model(detector, path)
    except OSError as error:
        _LOGGER.warning("The detector could not be kept in the cache: %s", error)


def _train(
    language: Language, encoder: str | None, corpora: list[str], device: str, data_home: DataHome
) -> IronyClassifier:
    sources = {name: _TRAINING_SETS[name] for name in corpora}
    frames = {name: s.fetch(data_home=data_home)[: s.max_rows] for name, s in sources.items()}
    terms = [f"- {name}: {frame.attrs['terms']}" for name, frame in frames.items()]
    _LOGGER.warning(
        "Training on these corpora, whose terms apply. Choose others with corpora=.\n%s",
        "\n".join(terms),
    )
    rows = _without_shared_texts(frames, language)
    detector = IronyClassifier(
        lang=language,
        features=IronyFeatures(weights=_GROUP_WEIGHTS),
        encoder=encoder,
        threshold=_THRESHOLD,
        C=_C,
        device=device,
    )
    # It is calibrated, and its members are weighed, on corpora that they have not seen.
    groups = rows["corpus"] if rows["corpus"].nunique() >= _MIN_CORPORA_TO_LEAVE_OUT else None
    detector.fit(rows["text"], rows["label"], _balancing_weights(rows, language), groups)
    tags = IronyTags(lang=language).fit(rows["text"])
    detector.reading_ = Reading(_MAX_WORDS, _LENGTH_WEIGHT, tags, _TAG_WEIGHT)
    detector.corpora_ = {name: dict(frame.attrs) for name, frame in frames.items()}
    return detector


def _without_shared_texts(frames: dict[str, pd.DataFrame], language: Language) -> pd.DataFrame:
    """Join the corpora. A text that several have stays in the first, or they would share a fold."""
    rows = pd.concat(frames, names=["corpus"]).reset_index("corpus").reset_index(drop=True)
    copies = Corpus.of(rows["text"], language).copies
    is_kept = rows["corpus"] == rows["corpus"].groupby(copies).transform("first")
    return rows[is_kept].reset_index(drop=True)


def _balancing_weights(rows: pd.DataFrame, language: Language) -> pd.Series:
    scores = (
        LexiconSentiment(lang=language).set_output(transform="pandas").fit_transform(rows["text"])
    )
    rows = rows.assign(is_positive=scores.filter(like="_score").sum(axis=1) >= _POSITIVE)
    alike = rows.groupby(["corpus", "is_positive"])["label"].transform("size")
    weights = alike / rows.groupby(["corpus", "is_positive", "label"])["label"].transform("size")
    is_praise = rows["is_positive"] & (rows["label"] == 0)
    return weights.mask(is_praise, _PRAISE_WEIGHT * weights)


def _package_checksum() -> str:
    """Return a value that changes with any of irofeat's code and word lists."""
    files = sorted(Path(__file__).parents[1].rglob("*"))
    return checksum(b"".join(p.read_bytes() for p in files if p.suffix in (".py", ".tsv", ".txt")))
