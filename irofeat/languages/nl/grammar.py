"""How Dutch is cut into tokens, tagged and negated."""

import re

from irofeat.languages._grammar import Grammar, TagRule
from irofeat.languages._tags import Tense

_DEGREES = [("e", ""), ("ere", ""), ("er", ""), ("ste", ""), ("st", "")]
_DIMINUTIVES = [("tje", ""), ("pje", ""), ("je", ""), ("tjes", ""), ("jes", "")]
_ENDINGS = {
    "PLURAL": [("'s", ""), ("en", ""), ("s", ""), ("heden", "heid"), ("n", ""), *_DIMINUTIVES],
    "NOUN": _DIMINUTIVES,
    "GRADED": _DEGREES,
    "VERB": [(ending, "en") for ending in ("t", "te", "de", "ten", "den", "d")],
}
_OPEN_SYLLABLE = re.compile(r"(?<![aeiou])([aeou])([^aeiou])$")
_LONG_VOWEL = re.compile(r"([aeou])\1(?=[^aeiou]$)")


def _respell(stem: str, old: str, new: str) -> list[str]:
    """Apply the spelling rules: grote, dikke, leefde give groot, dik, leven."""
    if new == "en":
        stems = [stem, stem[2:]] if stem.startswith("ge") and len(stem) > 4 else [stem]
        stems = [form for s in stems for form in (_LONG_VOWEL.sub(r"\1", s), s + s[-1])]
        stems += [s[:-1] + {"f": "v", "s": "z"}[s[-1]] for s in stems if s[-1] in "fs"]
        return [s + new for s in stems]
    if old[0] != "e":
        return [stem + new]
    stem = stem[:-1] + {"v": "f", "z": "s"}.get(stem[-1], stem[-1])
    return [_OPEN_SYLLABLE.sub(r"\1\1\2", stem), stem[:-1] if stem[-1] == stem[-2] else stem]


GRAMMAR = Grammar(
    split_contraction=r"\b(?:zo|m|z|d) ?' ?[nr]\b|(?<=[aiouy]) ' s\b",
    elision=r"'(?i:[stnkm]|ns|ie)(?![\w'])",
    negations=frozenset(
        """niet geen nooit niets niks niemand nergens noch zonder nie ni gn nix nauwelijks amper
            zelden nimmer geenszins allerminst evenmin""".split()
    ),
    negation_idioms=(
        "nog nooit ? ? zo|zo'n|zulke|beter|gelukkiger",
        "nooit eerder ? zo|zo'n|zulke",
        "niet alleen|enkel|slechts",
        "kan|kon|kunnen|konden niet ? beter|blijer|gelukkiger|mooier|slechter|erger",
        "niets|niks dan|leukers|beters|mooiers|fijners|lekkerders|ergers",
        "zonder meer",
        "niet te geloven|filmen",
        "kan|kunnen ? niet wachten",
    ),
    negation_absorbers=frozenset("twijfel wonder normaal".split()),
    light_words=frozenset("een 'n zo zo'n heel erg echt".split()),
    abbreviations=frozenset(
        "dhr mevr mw mr dr drs prof ir ing st bijv bv ca vs nr blz evt incl excl zgn".split()
    ),
    final_abbreviations=frozenset("enz etc jr sr jl jan feb aug sept okt nov dec".split()),
    one_letter_words=frozenset(["u"]),
    contrastives=frozenset("maar echter hoewel terwijl behalve desondanks ondanks".split()),
    function_words={
        "SUBJECT": "ik 'k jij hij zij ze wij we jullie u men gij ge",
        "PRON": """me mij jou hem hen zich mezelf jezelf zichzelf elkaar wie wat iets niets niks
            iemand niemand iedereen alles 't 'm""",
        "POSSESSIVE": "mijn m'n mn jouw z'n zn haar onze ons hun uw je",
        "DET": "de een 'n geen elke elk ieder iedere alle zo'n welke",
        "DET_PRON": "het dit dat die deze",
        "AUX": "ben bent is zijn was waren geweest word wordt worden werd werden",
        "VERB_AUX": "heb hebt heeft hebben had hadden",
        "MODAL": """kan kun kunt kunnen kon konden moet moeten moest moesten mag mogen mocht
            mochten zal zul zult zullen zou zouden wil wilt willen wilde wilden wou""",
        "TO": "te",
        "CCONJ": "en of maar want noch",
        "SCONJ": "als omdat terwijl hoewel zodat tenzij toen voordat nadat",
        "ADP": "om",
        "ADV": "niet nooit er weer wel toch nog al ook zo nu dan dus even 's",
        "INTJ": "ja nee oh ah hoera joepie haha hahaha pff goh tja hé hoi ok oké wow",
    },
    perfect_auxiliaries=frozenset(
        "heb hebt heeft hebben had hadden ben bent is zijn was waren".split()
    ),
    has_final_verbs=True,
    plain_letters=dict(zip("áéíóúàèìòù", "aeiouaeiou", strict=True)),
    persons=(
        "ik 'k me mij mijn m'n mn mezelf wij we ons onze",
        "jij je jou jouw jezelf jullie u uw gij ge",
        "hij hem zij ze haar hen hun zich zichzelf z'n zn men",
    ),
    tenses={
        Tense.PRESENT: "zijn kun hou",
        Tense.FUTURE: "zal zul zult zullen",
        Tense.PAST: "wou",
        Tense.NONE: "zou zouden",
    },
    lemmas={
        "beter": "goed",
        "betere": "goed",
        "beste": "goed",
        "kinderen": "kind",
        "hou": "houden",
    },
    lexicon_tags={
        "N(eigen": "PROPN",
        "N(soort,mv": "PLURAL",
        "N(": "NOUN",
        "Adj(attr,stell,onverv": "ADJ",
        "Adj(adv,stell": "ADJ",
        "Adj": "GRADED",
        "Adv": "ADV",
        "Art": "DET",
        "Conj(neven": "CCONJ",
        "Conj": "SCONJ",
        "Int": "INTJ",
        "Num": "NUM",
        "Prep": "ADP",
        "Pron": "PRON",
        "V(": "VERB",
    },
    unknown_tag="N(soort,ev,neut)",
    verb_columns={
        0: (Tense.NONE, 0),
        3: (Tense.PRESENT, 3),
        1: (Tense.PRESENT, 1),
        2: (Tense.PRESENT, 2),
        10: (Tense.PAST, 0),
        9: (Tense.PAST, 0),
        11: (Tense.PAST, 0),
        5: (Tense.NONE, 0),
    },
    verb_tags={
        "ovt": (Tense.PAST, 0),
        "verl_dw": (Tense.PAST, 0),
        "ott,1,": (Tense.PRESENT, 1),
        "ott,3": (Tense.PRESENT, 3),
        "V(": (Tense.NONE, 0),
    },
    verb_endings={
        **dict.fromkeys(["de", "te", "d", "ge*t"], (Tense.PAST, 0)),
        "t": (Tense.PRESENT, 3),
    },
    endings=_ENDINGS,
    respell=_respell,
    rules=(
        TagRule("NOUN_VERB", "VERB", after="SUBJECT"),
        TagRule("NOUN_VERB", "VERB", after="EDGE PUNCT ADV", before="SUBJECT"),
        TagRule("GERUND", "FINITE", after="SUBJECT"),
        TagRule("GERUND", "FINITE", before="SUBJECT"),
        TagRule("NOUN_VERB VERB_AUX", "INFINITIVE", after="TO"),
        TagRule("VERB GERUND", "NOUN", after="DET"),
        TagRule("PAST", "ADJ", after="DET"),
        TagRule("AUX", "PRON", after="ADP", before="NOUN NOUN_VERB ADJ"),
        TagRule("DET_PRON", "DET", before="NOUN NOUN_VERB ADJ PROPN NUM"),
        TagRule("TO", "ADV", before="ADJ ADV"),
    ),
)
