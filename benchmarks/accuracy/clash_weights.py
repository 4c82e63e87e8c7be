"""Fit the weights of the clash's cues on two thirds of the model-labelled pairs, and write them."""

import pandas as pd
from clash_pairs import cue_names, labelled_pairs
from sklearn.linear_model import LogisticRegression

from irofeat.features.sentiment.clash import WEIGHTS_FILE
from irofeat.languages import language_file


def fit_weights(pairs: pd.DataFrame) -> pd.Series:
    cues = pairs[cue_names(pairs)].drop(columns="pair").astype(float)
    model = LogisticRegression(solver="newton-cholesky").fit(cues, pairs["right"])
    weights = [*model.intercept_, *model.coef_[0]]
    return pd.Series(weights, pd.Index(["pair", *cues], name="cue"), name="weight").round(2)


def main() -> None:
    pairs = labelled_pairs().query("not held_out")
    weights = fit_weights(pairs)
    weights.to_csv(language_file(WEIGHTS_FILE), sep="\t")
    print(f"{len(pairs):,} pairs, of which {pairs['right'].sum():,} are right\n{weights}")


if __name__ == "__main__":
    main()
