"""The code in the README, the docs and the example scripts runs."""

import re
import runpy
import subprocess
import sys

import pandas as pd
import pytest
from doc_examples import PAGES, ROOT, run_blocks, stand_in
from pipelines import with_spacy
from registry import TRANSFORMERS, sample

NUMBER = re.compile(r"-?\d+\.\d+")


def check_optional_parts(page):
    text = page.read_text("utf-8")
    if "make_ortega2018(lang" in text:
        pytest.importorskip("skorch", reason="needs the 'neural' extra")
    if page.name == "spacy.md":
        with_spacy("nl")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_code_blocks_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    check_optional_parts(page)
    stand_in(monkeypatch, tmp_path)
    for block, printed in run_blocks(page):
        if (shown := block["output"]) is not None:
            assert NUMBER.sub("0", printed).split() == NUMBER.sub("0", shown).split()
            # Solvers and resampling differ a little between releases of their libraries.
            figures = [list(map(float, NUMBER.findall(text))) for text in (printed, shown)]
            assert figures[0] == pytest.approx(figures[1], abs=0.05)


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_no_code_escapes_running_and_tables_are_whole(page):
    text = page.read_text("utf-8")
    assert "{code-block}" not in text
    for table in re.findall(r"(?:^\|.*\n)+", text, re.M):
        header, rule, *rows = table.splitlines()
        assert set(rule) <= set("|-: "), header
        assert {len(re.split(r"(?<!\\)\|", row)) for row in rows} == {rule.count("|") + 1}, header


def test_every_transformer_is_timed():
    timed = re.findall(r"^\| (\w+) \|", (ROOT / "docs/speed.md").read_text("utf-8"), re.M)
    assert {cls.__name__ for cls in TRANSFORMERS} <= set(timed)


def test_measured_tables_replace_those_with_their_header():
    update = runpy.run_path(ROOT / "benchmarks/speed/write_page.py")["update"]
    page, new = "a\n\n| A |\n|---|\n| 1 |\n\n| B |\n|---|\n| 2 |\n", "| B |\n|---|\n| 3 |\n| 4 |\n"
    assert update(page, f"note\n{new}") == "a\n\n| A |\n|---|\n| 1 |\n\n" + new


def test_catalogue_is_current():
    expected = runpy.run_path(ROOT / "docs/write_catalogue.py")["catalogue"]()
    assert (ROOT / "docs/catalogue.md").read_text("utf-8") == expected, "run: make docs"


def run_example(name, *arguments):
    command = [sys.executable, "-X", "utf8", ROOT / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_demo_reads_a_csv(tmp_path):
    texts, labels, _ = sample()
    path = tmp_path / "tweets.csv"
    pd.DataFrame({"Tweet": [None, *texts[1:]], "Sarcastic": labels}).to_csv(path, sep=";")
    assert "--text" in run_example("demo.py", path, "--text", "body").stderr
    output = run_example("demo.py", path).stdout
    assert re.match(r"80 texts. Macro-F1 over 5 folds: 0\.\d+", output)
    assert "ngrams__" in output


def test_streaming_example():
    output = run_example("stream_with_dask.py", "--megabytes", "0.001").stdout
    assert output.startswith("Wrote 240 rows")


def test_demo_keeps_every_row_of_an_unquoted_file(tmp_path):
    read_table = runpy.run_path(ROOT / "examples/demo.py")["read_table"]
    texts, path = ['"Great" job', '"open', "fine", 'shut"'], tmp_path / "tweets.tsv"
    for kept in (texts, texts[1:]):
        rows = zip(["1", "1.0", "0", "0"], kept, strict=False)
        path.write_text("label\ttext\n" + "".join(f"{label}\t{text}\n" for label, text in rows))
        X, y = read_table(path, None, None)
        assert (X.tolist(), set(y)) == (kept, {"0", "1"})
    path.write_text("label\ttext\n1\ta\n\tb\n")
    with pytest.raises(SystemExit, match="Line 3 has no label"):
        read_table(path, None, None)


def test_demo_names_the_cause_in_one_line(tmp_path):
    read_table = runpy.run_path(ROOT / "examples/demo.py")["read_table"]
    path = tmp_path / "tweets.csv"
    with pytest.raises(SystemExit, match=r"Cannot read .*tweets.csv: No such file"):
        read_table(path, None, None)
    for content, message in {
        "text,label\na,1\nb,#DIV/0!\n": "Line 3 has the spreadsheet error #DIV/0!",
        "text,sarcastic,irony\na,1,1\nb,0,1\n": "'sarcastic', 'irony'] with --label",
    }.items():
        path.write_text(content)
        with pytest.raises(SystemExit, match=message):
            read_table(path, None, None)
    path.write_text("text,irony,sarcastic\na,1,1\nb,,0\n")
    assert read_table(path, None, None)[1].name == "sarcastic"
