"""Whether a multilingual encoder carries irony over from other languages to Dutch."""

import numpy as np
import pandas as pd
from scores import auc_with_interval
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler
from tables import markdown_table

from irofeat import TransformerEmbeddings, datasets

N_HEADLINES = 1000


def vectors(texts: pd.DataFrame, lang: str) -> np.ndarray:
    encoder = TransformerEmbeddings(lang=lang, model="FacebookAI/xlm-roberta-large", layer=18)
    return encoder.fit_transform(texts["text"])


def dutch_table() -> str:
    training = {"it": datasets.fetch_ironita(), "en": datasets.fetch_semeval2018()}
    tests = {
        "MultiPICo (nl)": datasets.fetch_multipico(lang="nl"),
        "Satirical headlines": datasets.fetch_dutch_headlines().head(N_HEADLINES),
    }
    rows = []
    for title, codes in {"IronITA": ["it"], "SemEval": ["en"], "Both": ["it", "en"]}.items():
        linear = LogisticRegression(class_weight="balanced", solver="lbfgs")
        model = make_pipeline(StandardScaler(), Normalizer(), linear).fit(
            np.vstack([vectors(training[code], code) for code in codes]),
            np.hstack([training[code]["label"] for code in codes]),
        )
        cells = [
            auc_with_interval(texts["label"], model.decision_function(vectors(texts, "nl")))
            for texts in tests.values()
        ]
        rows.append([title, *cells])
    return markdown_table(["Trained on", *tests], rows)
