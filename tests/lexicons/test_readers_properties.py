"""What is written in a format is read back, and anything else gets an error naming the file."""

import csv
import io
import json
from xml.sax.saxutils import quoteattr

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irofeat.lexicons._readers import read_entries

quick = settings(max_examples=40, derandomize=True, database=None, deadline=None)

words = st.text("abéñß'-😂", min_size=1, max_size=5) | st.sampled_from(["null", "NA", "nan"])
phrases = st.lists(words, min_size=1, max_size=2).map(" ".join)
awkward = phrases | st.sampled_from([";)", ":,(", ":|", '"so" fun', "<3", "100", "#happy"])
scores = st.integers(-900, 900).map(lambda hundredths: hundredths / 100)
lexicons = st.dictionaries(awkward, scores, min_size=1, max_size=8)
categories = st.sampled_from(["joy", "fear", "anger"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lexicons")


def read(path, text):
    path.write_bytes(text.encode())
    return read_entries(path)


@quick
@given(
    lexicon=lexicons,
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
    start=st.sampled_from(["", "\ufeff", "My own lexicon\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_delimited(folder, lexicon, separator, mark, newline, start, quoting):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=newline, quoting=quoting)
    writer.writerow(["word", "score"])
    writer.writerows((term, str(score).replace(".", mark)) for term, score in lexicon.items())
    assert read(folder / "a.csv", start + text.getvalue()).to_dict() == {"score": lexicon}


@settings(quick, max_examples=8)
@given(lexicon=lexicons)
def test_excel(folder, lexicon):
    pd.Series(lexicon, name="score").to_excel(folder / "a.xlsx", index_label="word")
    assert read_entries(folder / "a.xlsx").to_dict() == {"score": lexicon}


@quick
@given(lexicon=st.dictionaries(st.tuples(phrases, categories), scores, min_size=1, max_size=8))
def test_long(folder, lexicon):
    text = "".join(f"{term}\t{name}\t{score}\n" for (term, name), score in lexicon.items())
    assert read(folder / "a.txt", text).stack().dropna().to_dict() == lexicon


@quick
@given(
    lexicon=st.dictionaries(phrases.map(str.lower), st.sets(categories, min_size=1), min_size=1),
    gap=st.sampled_from(["\t", "\t\t", " ", " \t"]),
)
def test_liwc(folder, lexicon, gap):
    codes = {"joy": "1", "fear": "02", "anger": "30"}
    lines = ["%", *(code + gap + name for name, code in codes.items()), "%"]
    lines += [gap.join([term, *map(codes.get, sorted(names))]) for term, names in lexicon.items()]
    entries = read(folder / "a.dic", "\n".join(lines))
    assert {term: set(row.index[row == 1]) for term, row in entries.iterrows()} == lexicon


@quick
@given(lexicon=lexicons)
def test_xml(folder, lexicon):
    body = "".join(f'<word form={quoteattr(t)} polarity="{s}"/>' for t, s in lexicon.items())
    assert read(folder / "a.xml", f"<s>{body}</s>").to_dict() == {"polarity": lexicon}


@quick
@given(terms=st.lists(phrases, min_size=1))
def test_word_lists(folder, terms):
    assert read(folder / "a.txt", "\n".join(terms)).index.tolist() == terms
    assert read(folder / "a.json", json.dumps(terms)).index.tolist() == terms


PIECES = [*'\n\n\n\t,;| "%#[]1', "word", "emotion", "-0.5", "NA", "positive", "<word ", "/>"]


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".dic", ".xml", ".json"])
@quick
@given(text=st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_entries_or_names_the_file(folder, suffix, text):
    path = folder / f"noise{suffix}"
    try:
        entries = read(path, text)
    except ValueError as error:
        message = str(error)
    else:
        assert (entries.dtypes == "float64").all()
        assert all(entries.index)
        return
    assert message.startswith(f"Cannot read {path}")
