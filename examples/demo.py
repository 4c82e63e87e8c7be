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

from irofeat import Corpus, IronyFeatures
from irofeat.datasets import load_sample

TEXT_NAMES = ["text", "tweet", "response"]
LABEL_NAMES = ["label", "sarcastic", "irony", "ironic"]
MISSING = ["", "-", "na", "n/a", "#n/a", "nan", "null"]


def train_and_report(X, y, lang):
    model = make_pipeline(IronyFeatures(lang=lang), LogisticRegression(class_weight="balanced"))
    # Copies of a text share a fold, or the score would reward remembering them.
    copies = Corpus(X, lang).copies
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


def split_rows(lines, separator, width):
    """Return the cells of each row, with the line on which it ends."""
    plain = [(n, line.rstrip("\n").split(separator)) for n, line in enumerate(lines, 1)]
    is_grid = all(len(cells) == width for _, cells in plain if any(cells))
    reader = csv.reader(lines, delimiter=separator, strict=True)
    try:
        quoted = [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        if not is_grid:
            raise SystemExit(
                f"A quotation mark is out of place in row {reader.line_num}: {error}."
            ) from None
        return plain
    # Many files have no quoting, and a tweet that opens with a quotation mark would swallow rows.
    return plain if is_grid and len(quoted) < len(plain) else quoted


def plain_label(cell):
    """Spell 1 and 1.0, or Yes and yes, alike."""
    try:
        return f"{float(cell.replace(',', '.')):g}"
    except ValueError:
        return cell.strip().lower()


def read_table(path, text, label):
    try:
        lines = io.StringIO(Path(path).read_text("utf-8-sig")).readlines()
    except UnicodeDecodeError:
        raise SystemExit(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from None
    wanted = [text.lower()] if text else TEXT_NAMES, [label.lower()] if label else LABEL_NAMES
    header, separator, width, (text_at, label_at) = find_header(lines, wanted)
    texts, labels = [], []
    for number, row in split_rows(lines[header + 1 :], separator, width):
        if not "".join(row).strip() or row == lines[header].rstrip("\n").split(separator):
            continue
        line = f"Line {header + 1 + number}"
        if any(row[width:]) or len(row) <= max(text_at, label_at):
            raise SystemExit(
                f"{line} has {len(row)} cells, not {width}. Quote a text that holds the separator."
            )
        if plain_label(row[label_at]) in MISSING:
            raise SystemExit(f"{line} has no label. Label it, or remove it.")
        if any(cell.strip().lower() == "total" for cell in row) and not row[text_at].strip():
            continue
        texts.append(row[text_at])
        labels.append(plain_label(row[label_at]))
    return pd.Series(texts), pd.Series(labels, name="label")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv", nargs="?", help="labelled texts; by default the built-in sample")
    parser.add_argument("--text", help="the column of texts")
    parser.add_argument("--label", help="the column of labels")
    parser.add_argument("--lang", default="en", help="a code such as en, nl, it or es")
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
