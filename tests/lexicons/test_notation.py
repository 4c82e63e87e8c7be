"""Stand-ins, clause edges and overlaps in a lexicon's terms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irofeat import Corpus, Lexicon
from irofeat.lexicons._terms import EDGE, parse_terms


def hits(terms, text, **options):
    lexicon = Lexicon(terms)
    found = lexicon.match(Corpus([text]), **options)
    return [(t, w, lexicon.terms[e]) for t, w, e in np.transpose(found[:3]).tolist()]


@pytest.mark.parametrize(
    ("term", "text", "places"),
    [
        ("^ sure $", "sure, I am sure. Sure 🙃 sure thing", [(0, 1), (6, 1)]),
        ("^ sure", "make\nsure", [(1, 1)]),
        ("only <number>", "only 3, only you, only 2.5", [(0, 2), (6, 2)]),
        ("best <word> ever", "best day ever, best 3 ever", [(0, 3)]),
        ("right ?", "right?! right!", [(0, 2)]),
        ("just my luck", "#justmyluck #JustMyLuck #luck", [(0, 1), (1, 1)]),
    ],
)
def test_notation(term, text, places):
    assert [hit[:2] for hit in hits([term], text)] == places


@pytest.mark.parametrize(
    ("term", "text", "widths"),
    [
        ("viva l'", "Viva l'estate, viva la neve", [2]),
        ("viva l’", "viva l' estate", [2]),
        ("viva (l')", "viva l'estate, viva noi", [1]),
        ("bel po'", "un bel po' di neve", [2]),
        ("che felicita'", "che felicità", [2]),
        ("'top'", "un albergo 'top' davvero", [3]),
    ],
)
def test_a_term_may_end_in_an_elision(term, text, widths):
    assert Lexicon([term]).match(Corpus([text], "it")).widths.tolist() == widths


def test_among_finds_a_phrase_that_ends_in_an_elision():
    assert Corpus(["e viva l'estate"], "it").among("viva l'").tolist() == [0, 1, 0, 0]


WORDS = st.sampled_from("x y z".split())
PHRASES = st.lists(WORDS, min_size=1, max_size=3)


@given(st.lists(PHRASES.map(" ".join), min_size=1, max_size=5, unique=True), st.lists(WORDS))
def test_matching_agrees_with_a_plain_search(terms, words):
    every = [
        (start, len(term.split()), term)
        for start in range(len(words))
        for term in sorted(terms, key=len, reverse=True)
        if words[start : start + len(term.split())] == term.split()
    ]
    assert hits(terms, " ".join(words), overlapping=True) == every
    apart = []
    for hit in every:
        if not apart or hit[0] >= sum(apart[-1][:2]):
            apart.append(hit)
    assert hits(terms, " ".join(words)) == apart


@given(PHRASES, PHRASES, st.sampled_from(["", "^", "()"]), st.sampled_from(["", "$", "()"]))
def test_a_term_is_parsed_back_into_its_parts(own, context, opening, closing):
    written = {"()": f"({' '.join(context)})", "^": "^", "$": "$", "": ""}
    parts = {"()": context, "^": [EDGE], "$": [EDGE], "": []}
    term = " ".join([written[opening], *own, written[closing]]).strip()
    assert parse_terms([term], "en")[term] == (parts[opening], own, parts[closing])
