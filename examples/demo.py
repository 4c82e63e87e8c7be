"""Train an irony classifier, and print its cross-validated score and strongest features.

python examples/demo.py
python examples/demo.py train.En.csv --text tweet --label sarcastic
"""

import argparse
import csv
import io
import re
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from irofeat import Corpus, IronyFeatures
from irofeat.datasets import load_sample

TEXT_NAMES = ["text", "tweet", "response"]
LABEL_NAMES = ["label", "sarcastic", "irony", "ironic"]
MISSING = ["", "-", "na", "n/a", "nan", "null"]
# In any language: #DIV/0!, #WAARDE!, #NAME?, #N/A, #N/B, #N/D and Err:502.
SPREADSHEET_ERROR = re.compile(r"#\S+[!?]|#N/\w|Err:\d+", re.IGNORECASE)


def train_and_report(X, y, lang):
    if not any(X):
        raise SystemExit("There are no texts. Name their column with --text.")
    if y.nunique() < 2:
        raise SystemExit(f"The column {y.name!r} needs two or more classes to tell apart.")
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
    """Return the first row that names the wanted columns, its separator, names and their places."""
    for number, line in enumerate(lines[:20]):
        for separator in ",;\t|":
            names = [name.strip().lower() for name in next(csv.reader([line], delimiter=separator))]
            places = [[i for i, name in enumerate(names) if name in choices] for choices in wanted]
            if all(places):
                return number, separator, names, places
    raise SystemExit(
        f"No header has a text column among {wanted[0]} and a label column among {wanted[1]}. "
        "Name yours with --text and --label."
    )


def choose_column(places, names, rows, option):
    """Of several columns with a likely name, take the only one that is filled in every row."""
    filled = [at for at in places if all("".join(row[at : at + 1]).strip() for _, row in rows)]
    if len(chosen := filled or places) > 1:
        raise SystemExit(f"Choose one of the columns {[names[at] for at in chosen]} with {option}.")
    return chosen[0]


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
    except OSError as error:
        raise SystemExit(f"Cannot read {path}: {error.strerror}.") from None
    wanted = [text.lower()] if text else TEXT_NAMES, [label.lower()] if label else LABEL_NAMES
    header, separator, names, (text_places, label_places) = find_header(lines, wanted)
    width = len(names)
    rows = [
        (number, row)
        for number, row in split_rows(lines[header + 1 :], separator, width)
        if "".join(row).strip() and [cell.strip().lower() for cell in row] != names
    ]
    text_at = choose_column(text_places, names, rows, "--text")
    label_at = choose_column(label_places, names, rows, "--label")
    texts, labels = [], []
    for number, row in rows:
        line = f"Line {header + 1 + number}"
        if any(row[width:]) or len(row) <= max(text_at, label_at):
            raise SystemExit(
                f"{line} has {len(row)} cells, not {width}. Quote a text that holds the separator."
            )
        if SPREADSHEET_ERROR.fullmatch(cell := row[label_at].strip()):
            raise SystemExit(f"{line} has the spreadsheet error {cell} as its label. Correct it.")
        if plain_label(row[label_at]) in MISSING:
            raise SystemExit(f"{line} has no label. Label it, or remove it.")
        is_total = any(cell.strip().lower() == "total" for cell in row)
        if is_total and row[text_at].strip().lower() in ("", "total"):
            continue
        texts.append(row[text_at])
        labels.append(plain_label(row[label_at]))
    return pd.Series(texts), pd.Series(labels, name=names[label_at])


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
    try:
        train_and_report(X, y, options.lang)
    except ValueError as error:
        raise SystemExit(str(error).strip().splitlines()[-1]) from None


if __name__ == "__main__":
    main()
