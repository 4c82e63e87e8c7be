"""Train an irony classifier, and print its cross-validated score and strongest features.

python examples/demo.py
python examples/demo.py train.En.csv --text tweet --label sarcastic
"""

import argparse
import csv
import io
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from irofeat import IronyFeatures
from irofeat.datasets import load_sample

TEXT_NAMES = ["text", "tweet", "response"]
LABEL_NAMES = ["label", "sarcastic", "irony", "ironic"]


def train_and_report(X, y, lang):
    model = make_pipeline(IronyFeatures(lang=lang), LogisticRegression(class_weight="balanced"))
    # Copies of a text share a fold, or the score would reward remembering them.
    copies = X.fillna("").str.lower().factorize()[0]
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(model, X, y, groups=copies, cv=folds, scoring="f1_macro")
    print(f"{len(y):,} texts. Macro-F1 over 5 folds: {scores.mean():.3f} ± {scores.std():.3f}")

    features, classifier = model.fit(X, y)
    weights = pd.DataFrame(classifier.coef_.T, features.get_feature_names_out())
    for column, label in enumerate(classifier.classes_[-weights.shape[1] :]):
        print(f"\nStrongest features for {y.name} = {label}:")
        print(weights[column].nlargest(12).round(2).to_string())
    return model


def find_header(lines, wanted):
    """Return the line, separator and places of the first row that names each wanted column."""
    for number, line in enumerate(lines[:20]):
        for separator in ",;\t|":
            names = [name.strip().lower() for name in next(csv.reader([line], delimiter=separator))]
            places = [[i for i, name in enumerate(names) if name in choices] for choices in wanted]
            if all(len(found) == 1 for found in places):
                return number, separator, len(names), [found[0] for found in places]
    raise SystemExit(
        f"No header has one text column among {wanted[0]} and one label column among {wanted[1]}. "
        "Name yours with --text and --label."
    )


def read_table(path, text, label):
    lines = io.StringIO(Path(path).read_text("utf-8-sig")).readlines()
    wanted = [text.lower()] if text else TEXT_NAMES, [label.lower()] if label else LABEL_NAMES
    header, separator, width, (text_at, label_at) = find_header(lines, wanted)
    texts, labels, reader = [], [], csv.reader(lines[header + 1 :], delimiter=separator)
    for row in filter(any, reader):
        if any(row[width:]) or len(row) <= max(text_at, label_at) or not row[label_at].strip():
            raise SystemExit(
                f"Line {header + 1 + reader.line_num} lacks a label or has too many cells. Label "
                "it, and put quotes around a text that holds the separator."
            )
        texts.append(row[text_at])
        labels.append(row[label_at].strip().lower())
    return pd.Series(texts), pd.Series(labels, name="label")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv", nargs="?", help="labelled texts; by default the built-in sample")
    parser.add_argument("--text", help="the column of texts")
    parser.add_argument("--label", help="the column of labels")
    parser.add_argument("--lang", default="en", choices=list(IronyFeatures.languages))
    options = parser.parse_args()
    if options.csv:
        X, y = read_table(options.csv, options.text, options.label)
    else:
        print("The built-in sample is model-written and model-labelled: its score proves nothing.")
        sample = load_sample(options.lang)
        X, y = sample["text"], sample["label"]
    train_and_report(X, y, options.lang)


if __name__ == "__main__":
    main()
