import json
import re

import numpy as np
import pytest
from openpyxl import Workbook

from irofeat.lexicons._readers import read_entries

SCORES = {"good": 0.5, "null": 0.0, "NA": -0.25, "not bad": 1.0}
CLEAN = "word,score\ngood,0.5\nnull,0\nNA,-0.25\nnot bad,1\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, name="lexicon.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_entries(path, **options)

    return read


@pytest.mark.parametrize("options", [{}, {"term": "Word", "values": "SCORE"}, {"values": "score"}])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", " , "),
        SEMICOLONS.replace(";", " "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("word,score", "WORD,Score"),
        CLEAN.replace("-", "\u2212"),
        CLEAN.replace("not bad", "not_bad"),
        re.sub(r"(-?\d)\.(\d+)", r'"\1,\2"', CLEAN),
        "Words,\nVersion,2\n\n" + CLEAN,
        "\ufeffMy lexicon, revised\r\n" + SEMICOLONS.replace("\n", "\r\n"),
        "sep=;\n" + SEMICOLONS,
        ",score,pos,word\n1,0.5,a,good\n2,0,n,null\n3,-0.25,n,NA\n4,1,a,not bad",
    ],
)
def test_a_table_however_it_was_saved(read, content, options):
    assert read(content, **options).to_dict() == {"score": SCORES}


def test_a_table_without_a_header(read):
    body = "A list of my own\n" + CLEAN.partition("\n")[2]
    assert read(body, "scores.txt").to_dict() == {"column2": SCORES}
    assert read(body, values={"polarity": "column2"}).to_dict() == {"polarity": SCORES}


def test_values_are_chosen_renamed_and_may_be_absent(read):
    content = "Item,V.Mean,A.Mean,Notes\ncalm,7,2,fine\ncalm,6,NA,\nwar,,8,\n"
    entries = read(content, term="item", values={"arousal": "a.mean", "valence": "V.MEAN"})
    assert entries.index.tolist() == ["calm", "calm", "war"]
    assert entries.columns.tolist() == ["arousal", "valence"]
    np.testing.assert_array_equal(entries, [[2, 7], [np.nan, 6], [8, np.nan]])
    assert read(content, term="item").columns.tolist() == ["v.mean", "a.mean"]


def test_polarities_in_words(read):
    entries = read("word,sentiment\nfun,Positive\nwar,negative\n")
    assert entries.to_dict() == {"sentiment": {"fun": 1, "war": -1}}


def test_semicolons_settle_what_a_comma_means(read):
    assert read("word;score\ngood;1,250\n").to_dict() == {"score": {"good": 1.25}}


@pytest.mark.parametrize("header", ["", "word\temotion\tscore\n", "About this file\n\n"])
def test_long_format(read, header):
    content = header + "war\tfear\t1\nwar\tjoy\t0\nnull\tJoy\t0.5\n"
    entries = read(content, "nrc.txt")
    assert entries.fillna(-1).to_dict() == {
        "fear": {"war": 1, "null": -1},
        "joy": {"war": 0, "null": 0.5},
    }
    assert read(content, "nrc.txt", values="joy").equals(entries[["joy"]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,score\ngood,high\nbad,-1\n", "line 2: 'high' in column 'score' is not a plain"),
        ("word,score\ngood,high\n", "line 2: 'high'"),
        ("word,score\ngood,1e999\n", "line 2: '1e999'"),
        ("word,score\n\ngood,0,5\n", "line 3: expected 2 cells but found 3"),
        ("word,a,b\ngood,1,2\nbad,1\n", "line 3: expected 3 cells but found 2"),
        ('word,score,note\ngood,1,"two\nlines"\n,1,\n', "line 4: the term is empty"),
        ('word,score,note\ngood,1,"open\nbad,-1,\n', "line 2: .*quotation mark left open"),
        ('word\tscore\n"\t1\nbad\t-1\n"\t0\n', "line 2: the term spans lines"),
        ("word\tscore\ngood\t1,250\n", "line 2: .*decimals or thousands"),
        ("word;score\ngood;0,5\nbad;1.250\n", "line 2: .* on line 3 has a point"),
        ("item,score\ngood,1\n", "line 1: .*pass one of these as term="),
        ("good,high\nbad,-1\n", "line 1: "),
        ("good 1\nbad,-1\nfine,1\n", "line 1: expected 2 cells"),
        ("war,fear,1\nfun,,1\n", "line 2: the category is empty"),
        ("word,score,Score\ngood,1,2\n", "several columns are called 'score'"),
        ("word,score\ngood\0,1\n", "line 2: it holds a NUL"),
        ("word,score\n", "no entries"),
        ("", "no entries"),
    ],
)
def test_a_bad_table_is_reported(read, content, message):
    with pytest.raises(ValueError, match=rf"lexicon\.csv.*{message}"):
        read(content)


def test_an_unknown_column_is_reported_with_the_known_ones(read):
    with pytest.raises(ValueError, match=r"no column 'polarity'. Choose from \['score'\]"):
        read(CLEAN, values="polarity")
    with pytest.raises(ValueError, match=r"which of \['word', 'score'\] is 'lemma'"):
        read(CLEAN, term="lemma")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(read, encoding):
    content = "word,score\nperché,1\n".encode(encoding)
    with pytest.raises(ValueError, match=f"not utf-8 text.*'{encoding}'"):
        read(content)
    assert read(content, encoding=encoding).index.tolist() == ["perché"]


def write_workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_excel_with_a_cover_sheet_and_a_title(tmp_path):
    rows = [["My norms"], [], ["Word", "Score"], *SCORES.items()]
    path = write_workbook(tmp_path / "norms.xlsx", cover=[["Read me"]], norms=rows)
    assert read_entries(path).to_dict() == {"score": SCORES}


def test_bad_workbooks_are_reported(tmp_path, read):
    rows = [[], ["word", "score"], ["good", 1], ["bad", "low"]]
    with pytest.raises(ValueError, match="line 4: 'low'"):
        read_entries(write_workbook(tmp_path / "one.xlsx", only=rows))
    with pytest.raises(ValueError, match=r"sheets \['en', 'nl'\]"):
        read_entries(write_workbook(tmp_path / "two.xlsx", en=rows, nl=rows))
    with pytest.raises(ValueError, match="not an Excel workbook"):
        read(CLEAN, "text.xlsx")
    with pytest.raises(ValueError, match=r"Save it as \.xlsx"):
        read(CLEAN, "old.xls")


@pytest.mark.parametrize("name", ["liwc.dic", "liwc.txt"])
def test_liwc(read, name):
    entries = read("%\n1\tjoy\n%\nglad*\t\t1\nsoñar \t1\n", name)
    assert entries.to_dict() == {"joy": {"glad*": 1, "soñar": 1}}


def test_liwc_as_it_is_found(read):
    content = (
        "%\t\t\n01    Joy (Positive Feelings)\n\t2\tfiller\n%\t\n\n"
        "kind of   02\ncatch 22\t1\nwell\t1\nWell\t2\nlike\t(02 1)1/2\nkind\t<of>2/1\n"
    )
    entries = read(content, "liwc.dic")
    assert entries.columns.tolist() == ["joy", "filler"]
    assert entries.T.to_dict("list") == {
        "kind of": [0, 1],
        "catch 22": [1, 0],
        "well": [1, 1],
        "like": [0, 1],
        "kind": [1, 0],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("%\n1\tjoy\n%\n\nglad\t7\n", "line 5: '7' is not one of the categories"),
        ("%\n1\tjoy\n%\nglad\n", "line 4: expected a term and its category numbers"),
        ("%\njoy\n%\nglad\t1\n", "line 2: expected a category's number"),
        ("%\n1\tjoy\n1\tfear\n%\n", "line 3: category 1 is already taken"),
        ("1\tjoy\nglad\t1\n", "between two lines of '%'"),
    ],
)
def test_a_bad_liwc_line_is_reported(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, "liwc.dic")


def test_pattern_xml_keeps_every_sense(read):
    content = """<?xml version="1.0" encoding="iso-8859-1"?><sentiment>
        <word form="naïef" polarity="-0.5" subjectivity="1.0" confidence="0.9"/>
        <word form="naïef" polarity="0.1"/></sentiment>"""
    entries = read(content.encode("latin-1"), "nl.xml")
    assert entries.index.tolist() == ["naïef", "naïef"]
    assert entries.columns.tolist() == ["polarity", "subjectivity"]
    np.testing.assert_array_equal(entries, [[-0.5, 1], [0.1, np.nan]])


def test_duoman_xml(read):
    content = """<Lexicon><train-items>
        <lexitem instances="1" lemma="" polarity="very_negative" wordform="ramp"/>
        <lexitem instances="1" lemma="" polarity="positive" wordform="leuk"/>
        </train-items></Lexicon>"""
    assert read(content, "duoman.xml").to_dict() == {"polarity": {"ramp": -1, "leuk": 0.5}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<s>\n<word polarity="1"/></s>', "line 2: <word> has no 'form'"),
        ('<s>\n\n<word form="a" polarity="high"/></s>', "line 3: 'high'"),
        ("<s>\n<open></s>", "line 2: bad XML: mismatched tag"),
        ("<html/>", "neither Pattern's"),
    ],
)
def test_bad_xml_is_reported(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, "lexicon.xml")


TERMS = ["null", "word", "#happy", ";)", "o_O", "catch 22", "well, well"]


@pytest.mark.parametrize(
    ("content", "name", "options"),
    [
        ("\n".join(TERMS), "en", {}),
        ("\ufeff;;;\r\n; by me\r\n# 2nd version\r\n\r\n" + " \r\n".join(TERMS), "list.txt", {}),
        ("\n".join(["Word", *TERMS]), "list.csv", {}),
        ("\n".join(["Insult", *TERMS]), "list.txt", {"term": "insult"}),
        (json.dumps(TERMS), "list.json", {}),
    ],
)
def test_word_list(read, content, name, options):
    assert read(content, name, **options).to_dict() == {"value": dict.fromkeys(TERMS, 1.0)}


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("good\nfine\nbad,-1\n", "list.txt", "line 3: 'bad,-1' has several cells"),
        ('["good",\n"bad" "fine"]', "list.json", "line 2: this is not JSON"),
        ('["good", null]', "list.json", "item 2 of the list"),
        ('{"good": 1}', "list.json", "expected a JSON list"),
    ],
)
def test_a_bad_word_list_is_reported(read, content, name, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)
