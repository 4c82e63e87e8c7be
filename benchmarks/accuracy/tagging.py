"""POS accuracy of the default engine, Pattern and spaCy on an Italian treebank.

    python benchmarks/accuracy/tagging.py it_twittiro-ud-dev.conllu --pipeline it_core_news_md

Only words are scored: no punctuation, hashtags, mentions or emoji. A contraction such as "della"
has the tag of its first part. Tags are made coarse, since Pattern's have no auxiliaries and do not
tell subordinating conjunctions from prepositions.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np

from irofeat import Corpus, Language
from irofeat.corpus import Pos

COARSE = {"PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP"}
# By the first letters of Pattern's Penn-style tag; the first match counts.
PATTERN_TAGS = {
    "NN": "NOUN",
    "VB": "VERB",
    "MD": "VERB",
    "JJ": "ADJ",
    "RB": "ADV",
    "IN": "ADP",
    "DT": "DET",
    "PRP$": "DET",
    "PRP": "PRON",
    "CC": "CCONJ",
    "CD": "NUM",
    "UH": "INTJ",
}


def read_conllu(path):
    """Yield each sentence as (written token, tag) pairs."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        tags = {row[0]: row[3] for row in rows}
        sentence, covered = [], 0
        for place, form, *_ in (row for row in rows if "." not in row[0]):
            first, _, last = place.partition("-")
            if int(first) > covered:
                sentence.append((form, tags[first]))
                covered = int(last or first)
        yield sentence


def is_word(form, tag):
    return tag not in ("PUNCT", "SYM", "X") and form.rstrip("'").isalpha()


def irofeat_tags(sentences, language):
    """Tag whole sentences, and give each gold token the tag of our token at its place."""
    corpus = Corpus([" ".join(form for form, _ in sentence) for sentence in sentences], language)
    for text, sentence, start, stop in zip(
        corpus.texts, sentences, corpus.segments.offsets, corpus.segments.offsets[1:], strict=False
    ):
        cursor = 0
        for form, tag in sentence:
            if not is_word(form, tag):
                cursor += len(Corpus([form], language).texts[0].replace(" ", ""))
                continue
            sizes = np.diff(corpus.spans[start:stop]).ravel()
            if not text.replace(" ", "").startswith(form, cursor):
                # An apostrophe for an accent: fara' is read as farà.
                form = Corpus([form], language).texts[0]
            if not text.replace(" ", "").startswith(form, cursor):
                raise ValueError(f"Cannot find {form!r} in {text!r}.")
            yield Pos.NAMES[corpus.pos[start + sizes.cumsum().searchsorted(cursor, "right")]]
            cursor += len(form)


def lexicon_tags(sentences):
    with warnings.catch_warnings():
        # Pattern leaves its files open.
        warnings.filterwarnings("ignore", "unclosed file .*pattern")
        from pattern.it import parser

        for sentence in sentences:
            tagged = parser.find_tags([form for form, _ in sentence])
            for gold, (_, found) in zip(sentence, tagged, strict=True):
                if is_word(*gold):
                    yield next((v for k, v in PATTERN_TAGS.items() if found.startswith(k)), "X")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--pipeline", default="it_core_news_md")
    options = parser.parse_args()
    sentences = list(read_conllu(options.file))
    gold = [tag for sentence in sentences for form, tag in sentence if is_word(form, tag)]
    taggers = {
        "Pattern (pattern.it)": lexicon_tags(sentences),
        "irofeat, default engine": irofeat_tags(sentences, Language("it", irony_tags=())),
        f"irofeat, {options.pipeline}": irofeat_tags(
            sentences, Language("it", spacy=options.pipeline, irony_tags=())
        ),
    }
    print(f"{len(gold):,} words in {len(sentences)} sentences\n\n| Tagger | Accuracy |\n|---|---|")
    for name, tags in taggers.items():
        hits = [COARSE.get(a, a) == COARSE.get(b, b) for a, b in zip(tags, gold, strict=True)]
        print(f"| {name} | {np.mean(hits):.3f} |")


if __name__ == "__main__":
    main()
