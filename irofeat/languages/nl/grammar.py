"""How Dutch is cut into tokens, tagged and negated."""

import re

from irofeat.languages._grammar import Compounding, Grammar, TagRule
from irofeat.languages._tags import Tense

# "ste" comes first, since the tag lexicon has "ergst".
_DEGREES = [("ste", ""), ("e", ""), ("ere", ""), ("er", ""), ("st", "")]
_DIMINUTIVES = [("tje", ""), ("pje", ""), ("je", ""), ("tjes", ""), ("jes", "")]
_ENDINGS = {
    "PLURAL": [("'s", ""), ("en", ""), ("s", ""), ("heden", "heid"), ("n", ""), *_DIMINUTIVES],
    "NOUN": _DIMINUTIVES,
    "GRADED": _DEGREES,
    # A present participle is an adjective to lexicons: "boeiende" gives "boeiend".
    "VERB": [("nde", "nd"), *[(ending, "en") for ending in ("t", "te", "de", "ten", "den", "d")]],
}
_DEGREE = "echt|erg|heel|zo|bijster|bepaald|bijzonder|helemaal|super|al|te|veel"
# What may stand between a finite verb and its negation: "het boeit me echt niet".
_BETWEEN = "SUBJECT|PRON|DET_PRON|ADV|je|ons|haar|echt|helemaal|gelukkig|totaal|absoluut|zeker"
_DENIES_VERB = "niet|nie|nooit|nimmer|nergens|nauwelijks|amper|zelden|niks|niets|geenszins"
_LINKING_VERB = """is|was|zijn|waren|ben|wordt|werd|worden|werden|vind|vond|vinden|vonden|lijkt\
|leek|klinkt|heb|had|heeft|hebben|hadden|kan|kun|zou|wil"""
_AFTER_NEGATION = "meer|echt|te|bepaald* noemen|gehad|geweest|geworden? EDGE|CCONJ|SCONJ"
_DETERMINER = "DET|DET_PRON|POSSESSIVE"
_NOUN_PHRASE = f"{_DETERMINER} ADJ? NOUN|NOUN_VERB"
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
        "kan|kon|kunnen|konden ? niet wachten",
        "niet|nooit genoeg aanbevelen|aanraden|prijzen|bedanken|benadrukken|roemen",
        "niet|nooit|geen genoeg van ? krijgen",
        "niet voor niets|niks",
        "niets|niks minder dan",
        "niet anders dan|zeggen",
        "niet in de laatste plaats",
        "als geen ander",
        "zo niet de|het beste|mooiste|slechtste|meest",
        "zelden ? ? zo|zo'n|zulke",
    ),
    denials=(
        "[verre van]",
        "[allesbehalve]",
        "AUX ADV? [alles behalve] ADJ|PAST|een",
        "!een|het|de|zo|hoe [weinig] ADJ|NOUN|NOUN_VERB",
        "!op|onder|boven|van|de|tot [nul] NOUN|NOUN_VERB",
        "[vrij van] ADJ|NOUN|NOUN_VERB",
    ),
    denied_phrases=(
        # What is put first: "leuk is het niet", "vertraging was er niet".
        f"EDGE|CCONJ [{_DEGREE}* ADJ] {_LINKING_VERB} {_BETWEEN}+ NOT {_AFTER_NEGATION}",
        f"""EDGE|CCONJ [{_DEGREE}* ADJ|NOUN] {_LINKING_VERB}
            {_NOUN_PHRASE} ADV* NOT {_AFTER_NEGATION}""",
        f"""EDGE|CCONJ [{_DEGREE}|een? ADJ? NOUN|NOUN_VERB] {_LINKING_VERB}
            er|het|dit|ik|we|wij {_BETWEEN}* niet|nooit|nauwelijks|amper {_AFTER_NEGATION}""",
        # A finite verb comes before its negation: "de printer hapert nooit".
        f"!DET|ADP [VERB|PAST|GERUND] {_BETWEEN}* {_DENIES_VERB} !te|dat",
        f"SUBJECT [NOUN_VERB|NOUN] {_BETWEEN}* {_DENIES_VERB} !te|dat",
        f"ADV|ADJ [VERB|PAST] {_NOUN_PHRASE} ADV* NOT EDGE|CCONJ|meer",
        f"[VERB|PAST|GERUND] {_BETWEEN}* NOT moment|seconde|minuut|meter",
        # The negation of "ik denk niet dat de soep lekker is" belongs to "lekker".
        f"""denk|geloof|vind|vond|dacht {_BETWEEN}* NOT dat {_NOUN_PHRASE}
            [{_DEGREE}|een* ADJ|PAST]""",
        f"denk|geloof|vind|vond|dacht {_BETWEEN}* NOT dat {_BETWEEN}+ [{_DEGREE}|een* ADJ|PAST]",
    ),
    superlative_endings=("ste", "st"),
    superlative_adverbs=frozenset(["meest"]),
    negation_absorbers=frozenset("twijfel wonder normaal".split()),
    light_words=frozenset("een 'n zo zo'n heel erg echt enkel enkele enige".split()),
    compounding=Compounding(
        links=("", "s", "e", "en"),
        particles=frozenset(
            """aan achter af be bij binnen boven buiten door her ge in mee mis na neer om
            on onder ont op over tegen terug toe tussen uit van ver vol voor voort weer weg
            wan con pro per inter gek bes best""".split()
        ),
        weak_heads=frozenset(
            """baar bare zaam zame heid lijk lijke schap achtig achtige matig matige
            waardig waardige vol volle rijk rijke arm arme stuk stukken werk werken zorg
            goed goederen recht rechten licht kind waard land landen ster sters ende else
            link raar killer top leden beurs complex jarig jarige aardig aardige zalig
            zalige heilig heilige vochtig vochtige logisch logische geval gevallen hard
            open rechte rechts rechtse wijzer dement uren ionen drol netjes keurig gering
            lomp klasse bende links""".split()
        ),
        degree_prefixes=frozenset("super mega hyper oer kei bloed knetter wonder doods".split()),
        judging_prefixes=frozenset("rot kut klote flut pech".split()),
        denying_prefixes=frozenset("non anti on".split()),
        denying_heads=frozenset("vrij vrije loos loze".split()),
    ),
    swear_words=tuple(
        """kut shit fuck lul klote kanker tering tyfus hoer klootzak godver godverdomme verdomme
        fucking kutweer kutzooi eikel""".split()
    ),
    other_senses=(
        "!zo|erg|heel|echt|wat|best [naar] !EDGE|gevoel|mens",
        f"{_DETERMINER}|ADP|VERB|PAST|GERUND|NOUN|NOUN_VERB [naar] EDGE",
        "!is|was|niet|echt|wel|toch|zijn [waar] !EDGE",
        "[erg|zeer] ADJ|NOUN|PAST|GERUND|veel|weinig|snel",
        "[vrij|best|aardig|knap|flink] ADJ|veel|weinig|snel",
        "niet|nog|weer|wel|ook|maar|al|nou|nu|toch|ooit|even|SUBJECT [eens]",
        "[net] als|zo|zoals|alsof|niet|ADJ|PAST|ADP|DET",
        "!te|zo|erg|heel [laat] SUBJECT|PRON|DET|DET_PRON|POSSESSIVE|zien|staan|weten|maar|los",
        "[hard] werken|werkt|werkte|werkten|gewerkt|lachen|gelachen|nodig",
        "werken|werkt|werkte|werkten|werk heel|zo|erg? [hard]",
    ),
    lookalike_nouns=(
        "[gemaakt|leden|link|naast|gelaten]",
        "het|geen|in|op|ADJ [licht|recht] EDGE|ADP|AUX|CCONJ",
        "de|een|geen|voor|POSSESSIVE|ADJ [straf]",
        "het|een [net] EDGE|AUX",
        "SUBJECT|het|er [zat] !EDGE",
    ),
    verblike_nouns=("de [was]",),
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
    tagged_words={
        "V(intrans,inf)": """crashen bufferen flippen hacken spammen resetten rebooten checken
            appen cancelen dumpen scammen ghosten stressen chillen sucken glitchen freezen""",
        "Adj(attr,stell,onverv)": "goedkoop",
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
