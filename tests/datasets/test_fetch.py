"""Each loader on a few invented rows in its corpus's format."""

import json
from pathlib import PurePosixPath

import pandas as pd
import pytest

from irofeat import datasets
from irofeat.resources import PinnedRepository


@pytest.fixture
def place(tmp_path, monkeypatch):
    """Write a file that stands in for the pinned one of that name."""

    def fetch(self, path, data_home):
        assert path in self.checksums
        return tmp_path / PurePosixPath(path).name

    monkeypatch.setattr(PinnedRepository, "fetch", fetch)
    return lambda name, text: (tmp_path / name).write_text(text, encoding="utf-8")


def rows(frame):
    assert frame.attrs.keys() == {"credit", "terms"}
    assert frame["label"].dtype == "int64"
    assert frame.index.equals(pd.RangeIndex(len(frame)))
    return frame.to_numpy().tolist()


def test_semeval_has_no_quoting_and_no_telltale_spaces(place):
    place(
        "SemEval2018-T3-train-taskA_emoji.txt",
        'Tweet index\tLabel\tTweet text\n1\t1\t"So  fun \n2\t0\tone |two\n3\t0\tNA\n',
    )
    assert sorted(rows(datasets.fetch_semeval2018())) == [
        ['"So fun', 1],
        ["NA", 0],
        ["one\ntwo", 0],
    ]


@pytest.mark.parametrize(("task", "label"), [("A", 1), ("B", 3)])
def test_semeval_test_texts_come_from_the_input_file(place, task, label):
    place(
        f"SemEval2018-T3_gold_test_task{task}_emoji.txt",
        f"index\tlabel\ttext\n1\t{label}\tSo fun #not\n2\t0\tRain\n",
    )
    place("SemEval2018-T3_input_test_taskA_emoji.txt", "index\ttext\n2\tRain\n1\tSo fun\n")
    frame = datasets.fetch_semeval2018(task=task, subset="test")
    assert rows(frame) == [["So fun", label], ["Rain", 0]]


def test_figlang_keeps_the_order_of_turns(place):
    lines = [
        {"label": "SARCASM", "response": "1", "context": ["first", "second"], "id": "a"},
        {"label": "NOT_SARCASM", "response": "2", "context": ["only"], "id": "b"},
    ]
    place("sarcasm_detection_shared_task_reddit_testing.jsonl", "\n".join(map(json.dumps, lines)))
    frame = datasets.fetch_figlang2020(source="reddit", subset="test")
    assert rows(frame) == [["1", ["first", "second"], 1], ["2", ["only"], 0]]


def test_training_rows_sorted_by_label_get_one_fixed_shuffle(place):
    labels = ["SARCASM"] * 20 + ["NOT_SARCASM"] * 20
    lines = [json.dumps({"label": label, "response": label, "context": []}) for label in labels]
    place("sarcasm_detection_shared_task_twitter_training.jsonl", "\n".join(lines))
    frame = datasets.fetch_figlang2020()
    assert set(frame["label"].head(10)) == {0, 1}
    assert (frame["label"] == (frame["text"] == "SARCASM")).all()
    assert frame.equals(datasets.fetch_figlang2020())


def test_ironita_drops_the_topic_and_unescapes(place, tmp_path):
    sheet = {"text": [r"che \"bello\"\nvero"], "irony": [1], "sarcasm": [0], "topic": ["SPINO"]}
    pd.DataFrame(sheet).to_excel(tmp_path / "training_ironita2018.xlsx", index=False)
    assert rows(datasets.fetch_ironita()) == [['che "bello"\nvero', 1]]


def test_ironitas_sarcasm_is_a_third_class(place, tmp_path):
    sheet = {"text": list("abc"), "irony": [0, 1, 1], "sarcasm": [0, 0, 1]}
    pd.DataFrame(sheet).to_excel(tmp_path / "test_gold_ironita2018.xlsx", index=False)
    assert rows(datasets.fetch_ironita(subset="test", task="B")) == [["a", 0], ["b", 1], ["c", 2]]


def test_a_text_that_is_not_sarcastic_is_of_no_kind(place):
    kinds = "sarcasm,irony,satire,understatement,overstatement,rhetorical_question"
    place("train.En.csv", f",tweet,sarcastic,{kinds}\n0,So fun,1,1,0,0,0,0,1\n1,NA,0,,,,,,\n")
    frame = datasets.fetch_isarcasmeval(task="B").set_index("text")
    assert ",".join(frame) == kinds
    assert frame.T.to_dict("list") == {"So fun": [1, 0, 0, 0, 0, 1], "NA": [0] * 6}


def test_csc_is_split_by_situation_across_its_files(place):
    def reply(situation, text, votes):
        return {
            "text": {"context": situation, "response": text},
            "annotations": dict(enumerate(votes)),
        }

    place("CSC_dev.json", json.dumps({1: reply("A", "one", "35"), 2: reply("B", "two", "34")}))
    place("CSC_test.json", json.dumps({3: reply("A", "three", "11")}))
    assert sorted(rows(datasets.fetch_csc(subset="test"))) == [
        ["one", ["A"], 1],
        ["three", ["A"], 0],
    ]
    assert rows(datasets.fetch_csc(subset="train")) == [["two", ["B"], 0]]


def test_isarcasmeval_drops_the_rephrasing_and_keeps_an_empty_text(place):
    place("train.En.csv", ",tweet,sarcastic,rephrase\n0,So fun,1,It is dull\n1,,0,\n")
    place("task_A_En_test.csv", 'text,sarcastic\n"one\ntwo",0\n')
    assert sorted(rows(datasets.fetch_isarcasmeval())) == [["", 0], ["So fun", 1]]
    assert rows(datasets.fetch_isarcasmeval(subset="test")) == [["one\ntwo", 0]]


def test_ghosh_loses_its_collection_tags_and_the_semeval_tweets(place, monkeypatch):
    monkeypatch.setattr("irofeat.datasets._ghosh._ROWS_IN_SEMEVAL_TEST", [1])
    place(
        "Train_v1.txt",
        'TrainSen\t1\t"So fun #Not #sarcasm\n'
        "TrainSen\t1\tAlso in SemEval\n"
        "TrainSen\t0\tI am #not going #nothing\n",
    )
    assert sorted(rows(datasets.fetch_ghosh2016())) == [
        ['"So fun', 1],
        ["I am not going #nothing", 0],
    ]


def test_dutch_headlines_are_decoded_whichever_site_they_came_from(place, tmp_path):
    (tmp_path / "headlines_dataset.csv").write_bytes(
        b'headline,link,is_sarcastic\nCura\xc3\xa7ao,a,0\n"Caf\xe9, \x93vol""\x9d",b,1\n',
    )
    assert sorted(rows(datasets.fetch_dutch_headlines())) == [['Café, “vol"', 1], ["Curaçao", 0]]


def test_multipico_takes_a_strict_majority_in_one_language(place):
    def pair(lang, reply, votes):
        text = {"post": "Regen", "reply": reply}
        return {"lang": lang, "text": text, "annotations": dict(enumerate(votes))}

    place("MP_dev.json", json.dumps({1: pair("nl", "Top", "110"), 2: pair("en", "Yay", "111")}))
    place("MP_test.json", json.dumps({3: pair("nl", "Tja", "10")}))
    assert rows(datasets.fetch_multipico(lang="nl", subset="dev")) == [["Top", ["Regen"], 1]]
    assert sorted(rows(datasets.fetch_multipico(lang="nl"))) == [
        ["Tja", ["Regen"], 0],
        ["Top", ["Regen"], 1],
    ]


def test_filatovas_quotes_are_found_in_their_reviews_and_names_are_dropped(place):
    reviews = [
        "It came on time. What a fine way to lose money! Bye. Buy ten of them now.",
        "Oh, what a fine way to spend a day.",
        "What a fine way to lose money, they say, but I like it.",
    ]
    labels = ["ironic", "ironic", "non-ironic"]
    lines = [f"Ann Smith|{text}|{label}" for text, label in zip(reviews, labels, strict=True)]
    place(
        "Sarcasm_Corpus_Amazon_Polarity_Corpus(ironic^non-ironic).csv",
        "\n".join(["author|review|irony", *lines]),
    )
    place(
        "sarcasm_lines.txt",
        "\ufeffB\tA title: to spend a day asleep\n"
        'A\t"what a fine way to lose money" "Buy ten of them"',
    )
    frame = datasets.fetch_filatova(shuffle=False)
    assert rows(frame) == [
        [reviews[0], 1, [(17, 46), (53, 68)]],
        [reviews[1], 1, []],
        [reviews[2], 0, []],
    ]
    assert sorted(rows(datasets.fetch_filatova())) == sorted(rows(frame))


@pytest.mark.parametrize("name", [name for name in datasets.__all__ if name.startswith("fetch_")])
def test_unknown_subset_is_refused(place, name):
    with pytest.raises(ValueError, match=r"subset must be one of .*; got 'validation'"):
        getattr(datasets, name)(subset="validation")
