"""The tags that a language's rules speak of.

Plain integers, since NumPy compares an array with an ``IntEnum`` several times more slowly.
"""


class Pos:
    """Universal POS tags. Hashtags, mentions and URLs are ``X``; emoji and emoticons ``SYM``."""

    NAMES = tuple(
        "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split()
    )
    X, ADJ, ADP, ADV, AUX, CCONJ, DET, INTJ, NOUN = range(9)
    NUM, PART, PRON, PROPN, PUNCT, SCONJ, SYM, VERB = range(9, 17)


class Tense:
    """The tense of a verb. Past participles are ``PAST``; infinitives and gerunds ``NONE``."""

    NONE, PRESENT, PAST, FUTURE = range(4)


#: Classes finer than a tag, each with the tag that it gets unless a rule says otherwise.
FINE_CLASSES = {
    "EDGE": "X",  # before the first token of a text and after its last
    "SUBJECT": "PRON",
    "CLITIC": "PRON",
    "POSSESSIVE": "PRON",
    "PRON_MODAL": "PRON",
    "DET_PRON": "PRON",
    "DET_CLITIC": "DET",
    "MODAL": "AUX",
    "TO": "ADP",
    "ADP_VERB": "ADP",
    "NOUN_VERB": "NOUN",
    "VERB_AUX": "VERB",
    "PAST": "VERB",
    "GERUND": "VERB",  # any verb form without a tense
    "INFINITIVE": "VERB",  # a rule's verdict: no tense here
    "FINITE": "VERB",  # a rule's verdict: present tense here
}


WORD_CLASSES = {name: index for index, name in enumerate([*Pos.NAMES, *FINE_CLASSES])}
