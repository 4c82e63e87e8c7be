"""The clash's candidate pairs in real texts, with their cues and their model-given labels.

Each line of labels/clash.tsv is one evaluation: its genre, row and offsets, and the offsets of the
unwelcome thing that it praises, if there is one. A pair is right if its target overlaps that thing.
The evaluations were drawn at random from the ``"work"`` halves, three in four among those with a
listed trouble, a frame or a weary sign near them.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from genres import GENRES, load_genre

from irofeat import Corpus, SentimentClash
from irofeat.corpus import written_places

LABELS = Path(__file__).parent / "labels" / "clash.tsv"


def candidate_pairs(texts: pd.Series, lang) -> pd.DataFrame:
    """Return each pair's row, offsets and cues."""
    corpus = Corpus(texts, lang)
    clashes = SentimentClash(lang=lang).fit(texts[:1])._clashes(corpus)  # noqa: SLF001
    starts, ends = written_places(corpus, texts.tolist(), clashes.rows)
    praise, targets = clashes.pairs
    places = {
        "row": texts.index[clashes.rows],
        "praise_start": starts[praise.starts],
        "praise_end": ends[praise.stops - 1],
        "pair_start": starts[targets.starts],
        "pair_end": ends[targets.stops - 1],
    }
    return pd.DataFrame(places | clashes.cues)


def labelled_pairs(language=str) -> pd.DataFrame:
    """Return the pairs of the labelled evaluations. ``language`` makes a ``lang`` from a code."""
    frames = []
    for genre, labels in pd.read_csv(LABELS, sep="\t").groupby("genre"):
        code = GENRES[genre].lang
        texts = load_genre(genre).loc[np.unique(labels["row"]), "text"]
        pairs = labels.merge(candidate_pairs(texts, language(code)), on="row")
        frames.append(pairs.query("praise_start < end and start < praise_end").assign(lang=code))
    pairs = pd.concat(frames, ignore_index=True)
    pairs["right"] = pairs.eval("pair_start < target_end and target_start < pair_end")
    pairs["held_out"] = pairs["row"] % 3 == 0
    return pairs


def cue_names(pairs: pd.DataFrame) -> list[str]:
    return list(pairs.loc[:, "pair":"lang"].columns[:-1])
