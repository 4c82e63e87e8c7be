"""extract_features as a table for statistics."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from registry import sample

from irofeat import Language, describe_features, extract_features

ROWS = [{"text": "Sooo good, sooo nice!", "context": "a good day"}, {"text": "🙃", "context": None}]


def test_counts_become_rates_of_their_own_text_or_turn():
    whole, rates = extract_features(ROWS), extract_features(ROWS, per="word")
    first = rates.iloc[0]
    assert first[["style__words", "style__flooded_words", "style__commas"]].tolist() == [
        4,
        0.5,
        0.25,
    ]
    assert first["context__turn1_vader_positive"] == pytest.approx(1 / 3)
    is_rate = describe_features(rates)["unit"].str.endswith("per word").to_numpy()
    pd.testing.assert_frame_equal(rates.loc[:, ~is_rate], whole.loc[:, ~is_rate])
    assert {"sentiment__valence", "markers__one_liner", "style__lix"} <= set(
        rates.columns[~is_rate]
    )
    assert rates.loc[1, is_rate].isna().all()


def test_the_units_hold_for_the_values():
    texts, _, contexts = sample(n_texts=240)
    table = extract_features(pd.DataFrame({"text": texts, "context": contexts}))
    ranges = {"share": (0, 1), "0 or 1": (0, 1)}
    for column, unit in describe_features(table)[["column", "unit"]].to_numpy():
        values = table[column]
        assert unit, column
        if unit in ("count", "0 or 1"):
            assert (values % 1 == 0).all(), column
        if unit in ranges or (" to " in unit and ":" not in unit):
            assert values.between(*ranges.get(unit) or map(int, unit.split(" to "))).all(), column


def test_a_missing_text_is_a_row_of_nan():
    table = extract_features(pd.Series(["fine", None, np.nan, " ", "#sarcasm"], list("abcde")))
    assert table.isna().mean(axis=1).to_dict() == {"a": 0, "b": 1, "c": 1, "d": 1, "e": 0}


@pytest.mark.parametrize("per", ["text", "word"])
def test_the_codebook_follows_the_table_through_a_join_and_a_file(per):
    table = extract_features(ROWS, per=per)
    codebook = describe_features(table)
    assert codebook["column"].tolist() == list(table)
    lix = describe_features(table[["style__lix"]]).iloc[0]
    assert (lix["unit"], lix["source"]) == ("index", "Ribeiro et al. (2022), 4.1.2")
    saved = pd.read_csv(io.StringIO(table.assign(label=1).to_csv(index=False)))
    assert describe_features(saved)["meaning"][:-1].tolist() == codebook["meaning"].tolist()
    assert describe_features(saved)["unit"][0] == "count (per text or per word)"
    assert describe_features(saved).iloc[-1].tolist() == ["label", "", "", "", "", ""]
    with pytest.raises(ValueError, match="No column of this table"):
        describe_features(saved[["label"]])


@pytest.mark.parametrize(
    "container", [list, np.array, pl.Series, lambda c: pd.Series(c, [9, 3, 3, 1], "category")]
)
def test_each_row_of_a_mixed_table_is_as_in_its_own_language(container):
    texts = pd.Series(["Wat leuk!", "Qué bien!!", "So nice", "Niet leuk"], [9, 3, 3, 1])
    codes = ["nl", "es", "en", "NL "]
    table = extract_features(texts, lang=container(codes))
    assert table.index.equals(texts.index)
    assert list(table) == list(extract_features(texts))
    for row, (text, code) in enumerate(zip(texts, codes, strict=True)):
        alone = extract_features([text], code.strip()).iloc[0]
        assert table.iloc[row].dropna().to_dict() == alone.to_dict()


def test_only_a_missing_text_may_lack_its_language():
    table = extract_features(["hi", None], [Language("en"), None])
    assert table["style__words"].fillna(-1).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("lang", "message"),
    [
        (["en"], "2 rows, but lang has 1"),
        (["en", None], "missing in row 1"),
        (pd.Series(["en", "nl"], [1, 0]), "different indexes"),
        (["en", "Dutch"], "For Dutch, pass 'nl'"),
        ("en-GB", "For English, pass 'en'"),
        ("eng", "For English, pass 'en'"),
        ("spanish", "no language code"),
    ],
)
def test_unclear_languages_are_refused(lang, message):
    with pytest.raises(ValueError, match=message):
        extract_features(pd.Series(["a", "b"]), lang)
