"""How Italian is cut into tokens, tagged and negated."""

import re

from irofeat.languages._grammar import Compounding, Grammar, TagRule
from irofeat.languages._tags import Tense

from .accents import TRUNCATED, restore_accents

_ELIDED = (
    "l|un|d|c|m|t|s|v|n|gl|dell|all|dall|nell|sull|coll|quest|quell|cos|com|dov|anch|senz|mezz"
)
_ARTICULATED = """del dello della dei degli delle dell' al allo alla ai agli alle all' dal dallo
    dalla dai dagli dalle dall' nel nello nella nei negli nelle nell' sul sullo sulla sui sugli
    sulle sull' col coi"""

_CLITICS = "(?:glie|[mtcvs]e)(?:l[oaie]|ne)|l[oaie]|[mtcvs]i|ne|gli"
_WITH_CLITICS = re.compile(rf"(.+?(?:[aei]r|[ae]ndo|[aei]te|iamo|..[ai]))(?:{_CLITICS})")

_DEGREE = "molto|tanto|così|poi|proprio|troppo|davvero|affatto"
_BE = "è|é|era|sono|erano|sarà|sembra|pare"
_THINK = "credo|penso|trovo|ritengo|direi|crediamo|pensiamo|sembra|pare"

_FEMININE = "la|una|della|alla|dalla|nella|sulla|questa|quella|mia|tua|sua|nostra|ogni|di|per"

_PLURALS = [("chi", "co"), ("ghi", "go"), ("che", "ca"), ("ghe", "ga"), ("e", "a")]
_MASCULINE = [("chi", "co"), ("ghi", "go"), ("che", "co"), ("ghe", "go"), ("a", "o")]
_SUPERLATIVES = [(f"issim{old}", new) for old in "oaie" for new in "oe"]
_CONJUGATIONS = [
    *[(ending, "are") for ending in "ato ata ati ate ando iamo ano ava avo o a i".split()],
    *[(ending, "ere") for ending in "uto uta uti ute endo ete ono eva evo e".split()],
    *[(ending, "ire") for ending in "ito ita iti ite isce isco iscono iva ivo".split()],
]
_ENDINGS = {
    "PLURAL": [*_PLURALS, ("i", "o"), ("i", "e"), ("i", "io"), ("i", "a")],
    "GRADED": [*_SUPERLATIVES, *_MASCULINE, ("e", "o"), ("i", "o"), ("i", "e"), ("i", "io")],
    "VERB": _CONJUGATIONS,
}


def _strip_clitics(form: str) -> str | None:
    if match := _WITH_CLITICS.fullmatch(form):
        # An infinitive loses its last letter: odiare, odiarlo.
        return match[1] + "e" if match[1].endswith("r") else match[1]
    return None


def _six_persons(first_column: int, tense: int) -> dict[int, tuple[int, int]]:
    # The third person comes first, as the likeliest reading of a shared form.
    return {first_column + offset: (tense, offset % 3 + 1) for offset in (2, 5, 0, 1, 3, 4)}


GRAMMAR = Grammar(
    split_contraction=rf"\b(?:{_ELIDED}) ?' (?=[aeiouhàèéìòù])|\bpo '",
    elision=rf"\p{{L}}++'(?=\p{{L}}) | (?<!')(?i:{'|'.join(TRUNCATED)})'",
    rewrite=restore_accents,
    rewrite_cue=r"'(?<=[aeiouAEIOU]')",
    negations=frozenset(
        """non no mai niente nulla nessuno nessuna nessun nessun' né nè senza senz' neanche
            neanch' neppure nemmeno nemmen manco mica nn nient' giammai raramente""".split()
    ),
    negation_idioms=(
        "mai stato|stata|stati|state|visto|vista|sentito|sentita|avuto ? così|cosi|tanto|meglio",
        "non solo|soltanto",
        "non vedo|vediamo|vede l' ora",
        "oh|eh|ah|ma no",
        "non potrei|potrebbe|poteva|potevo ? più|meglio",
        "niente|nulla di meglio|peggio|più",
        "senz' altro",
        "che|quanto|come mai",
        "non ? ? ringrazi|ringraziare|ringrazierò|ringrazieremo|consigliare|lodare * abbastanza",
        "non CLITIC? smetterò|smetto|finirò|stanco|stancherò mai",
        "non posso|possiamo|può|potevo|fa|fai|fanno|resta altro? che",
        "non posso|possiamo|riesco a? fare a meno",
        "non c'? è|é|sono|era altro che",
        "non c' è|é che dire",
        "non appena",
        "finché|finchè non",
        "se non altro",
        "niente|nulla di? meno che|di",
        "[più|meglio|peggio|migliore|peggiore ? ? ? mai] PAST",
    ),
    denials=(
        "!un|dir|da|tra|fra|per|a|di|quel|dopo|il|fa|costa|costano|pesa|pesano|consuma|occupa"
        " [poco] ADJ|PAST",
        "[tutt' altro che]",
        "[tutto tranne|fuorché|fuorchè|meno che?] ADJ|PAST|un|una",
        "[lungi da|dal|dall']",
        "[privo|priva|privi|prive di|d']",
        "!a|da|di|lo|anno|sotto|km [zero] NOUN|NOUN_VERB",
    ),
    denied_phrases=(
        # What is put first: "bello non è", "problemi non ce ne sono", "ritardi nessuno".
        f"EDGE|CCONJ [{_DEGREE}? ADJ] NOT lo? {_BE} {_DEGREE}|di|certo|mai|stato|stata* EDGE|CCONJ",
        "EDGE|CCONJ di? [NOUN|NOUN_VERB ADJ?] NOT ce|ve? ne|n'",
        "EDGE|CCONJ [NOUN|NOUN_VERB] :? nessuno|nessuna|niente|mai EDGE|CCONJ",
        # The negation of "non credo che la zuppa sia buona" belongs to "buona".
        f"NOT CLITIC? {_THINK} * sia|siano|fosse|sarà [{_DEGREE}|un|una|un'|stato|stata* ADJ|PAST]",
    ),
    superlative_endings=("iore", "iori", "ior"),
    superlative_adverbs=frozenset(["più"]),
    negation_absorbers=frozenset("dubbio dubbi".split()),
    light_words=frozenset(
        "un una uno un' l' c' molto tanto così proprio poi più alcun alcuna avuto".split()
    ),
    compounding=Compounding(
        weak_heads=frozenset("tipo fine centro destra sinistra".split()),
        denying_prefixes=frozenset(["anti"]),
    ),
    swear_words=tuple(
        """cazzo merda culo cazzi stronzo stronza stronzi coglione coglioni palle cazzata cazzate
        vaffanculo fanculo puttana troia minchia stronzate incazzato bastardo bastardi""".split()
    ),
    other_senses=(
        "al|ai|tal [fine|fini]",
        "[ben] NUM|poco|poca|pochi|poche|altro|oltre",
        "[bel] po'",
        "[pieno|piena] notte|giorno|estate|inverno|centro",
    ),
    lookalike_nouns=(
        "DET|DET_CLITIC|DET_PRON|ADP [fine|fini]",
        "[fine] ADP|settimana|mese|anno",
        "[tipo|tipi|sito|siti|peso|pesi|pagano|prodi|fondo|fondi|atto|atti]",
        "DET|DET_CLITIC|ADP [capitale|modello|massimo|presente|morale|paziente] !NOUN|NOUN_VERB",
    ),
    verblike_nouns=(
        f"{_FEMININE} ADJ? [porta|posta|sveglia|voglia|sposa|tratta|balla|lancia|insegna|cala]",
        f"{_FEMININE}|il|un|del|al ADJ? [collega]",
        "il|un|del|al|dal|nel|sul|col|quel ADJ? [sale|perdono|riordino|rubino|turbo|proclama]",
    ),
    abbreviations=frozenset(
        "sig dott dr prof avv ing on sen mons art pag vs cfr es tel gen".split()
    ),
    final_abbreviations=frozenset("ecc etc cit jr".split()),
    one_letter_words=frozenset(["è"]),
    contrastives=frozenset("ma però tuttavia invece eppure mentre anzi sebbene tranne".split()),
    function_words={
        "SUBJECT": "io tu lui lei noi voi egli",
        "CLITIC": "mi ti si ci vi ne li c' m' t' s' v' n' ce",
        "PRON": """me te sé loro che chi cui ciò qualcuno qualcosa nessuno niente nulla ognuno
            chiunque cos'""",
        "DET": """il i un una un' uno ogni qualche quel quei quegli quest' quell' nessun alcuni
            alcune mio mia miei mie tuo tua tuoi tue suo sua suoi sue nostro nostra nostri nostre
            vostro vostra vostri vostre""",
        "DET_CLITIC": "lo la le gli l'",
        "DET_PRON": """questo questa questi queste quello quella quelli quelle tutto tutta tutti
            tutte altro altra altri altre molti molte tanti tante quale quali""",
        "ADP": f"di d' a ad da in con su per tra fra senza senz' contro verso x {_ARTICULATED}",
        "AUX": """sono sei è é siamo siete ero eri era eravamo erano fu furono sarò sarai sarà
            saremo sarete saranno sarei sarebbe sarebbero sia siano fossi fosse fossero essere""",
        "VERB_AUX": """ho hai ha abbiamo avete hanno avevo aveva avevano avrà avrei avrebbe abbia
            avesse avere aver sto sta stanno stiamo""",
        "MODAL": """posso puoi può possiamo potete possono potrebbe potrà poteva devo devi
            deve dobbiamo dovete devono dovrebbe dovrà doveva voglio vuoi vuole vogliamo volete
            vogliono vorrei""",
        "ADJ": "buon bel gran",
        "VERB": "adoro amo fatto visto",
        "CCONJ": "e ed o ma però oppure né",
        "SCONJ": "se perché perchè quando mentre poiché siccome sebbene",
        "ADV": """non nn mai più già anche anch' ancora ora adesso oggi ieri domani poi
            sempre solo molto troppo così qui qua lì là bene male forse proprio po' ecco
            quindi allora dove invece pure""",
        "INTJ": "ah oh eh beh be' mah boh ahah ahahah evviva grazie ciao sì no ok",
    },
    perfect_auxiliaries=frozenset(
        """ho hai ha abbiamo avete hanno avevo aveva avevano sono sei è é siamo siete ero era
        erano""".split()
    ),
    plain_letters={"è": "é", "á": "à", "í": "ì", "ó": "ò", "ú": "ù"},
    persons=(
        "io me mi m' noi mio mia miei mie nostro nostra nostri nostre",
        "tu te ti t' voi vi v' tuo tua tuoi tue vostro vostra vostri vostre",
        "lui lei egli loro sé suo sua suoi sue",
    ),
    tenses={Tense.PRESENT: "é adoro amo"},
    lemmas={
        "é": "essere",
        "aver": "avere",
        "far": "fare",
        "facciamo": "fare",
        "uomini": "uomo",
        "mal": "male",
        "buon": "buono",
        "bel": "bello",
        "gran": "grande",
        **dict.fromkeys(["migliore", "migliori", "miglior"], "buono"),
        **dict.fromkeys(["peggiore", "peggiori", "peggior"], "cattivo"),
        "adoro": "adorare",
        "amo": "amare",
    },
    lexicon_tags={
        "NNP": "PROPN",
        "NNS": "PLURAL",
        "NN": "NOUN",
        "JJ": "GRADED",
        "VB": "VERB",
        "MD": "VERB",
        "RB": "ADV",
        "IN": "ADP",
        "PRP": "PRON",
        "DT": "DET",
        "CC": "CCONJ",
        "CD": "NUM",
        "UH": "INTJ",
    },
    verb_columns={
        0: (Tense.NONE, 0),
        14: (Tense.PAST, 0),
        **_six_persons(1, Tense.PRESENT),
        7: (Tense.NONE, 0),
        **_six_persons(15, Tense.PAST),
        **_six_persons(8, Tense.PAST),
        **_six_persons(21, Tense.FUTURE),
        **_six_persons(27, Tense.PRESENT),
        **_six_persons(38, Tense.PRESENT),
        **_six_persons(44, Tense.PAST),
    },
    verb_tags={"VBN": (Tense.PAST, 0), "VBG": (Tense.NONE, 0)},
    verb_endings={
        **dict.fromkeys(["re", "ndo", "rsi", "rlo", "rla", "rli", "rle", "rmi"], (Tense.NONE, 0)),
        **dict.fromkeys(["rò", "remo"], (Tense.FUTURE, 1)),
        **dict.fromkeys(["rà", "ranno"], (Tense.FUTURE, 3)),
        **dict.fromkeys(["ato", "ata", "ati", "uto", "uta", "ito", "ita"], (Tense.PAST, 0)),
        **dict.fromkeys(["ava", "eva", "iva", "vano", "rono", "ò"], (Tense.PAST, 3)),
        **dict.fromkeys(["avo", "evo", "ivo", "vamo"], (Tense.PAST, 1)),
        **dict.fromkeys(["ano", "ono", "isce"], (Tense.PRESENT, 3)),
        **dict.fromkeys(["iamo", "isco"], (Tense.PRESENT, 1)),
    },
    endings=_ENDINGS,
    strip_clitics=_strip_clitics,
    rules=(
        TagRule("NOUN_VERB", "VERB", after="SUBJECT CLITIC"),
        TagRule("NOUN_VERB", "VERB", after="EDGE PUNCT ADV PRON", before="DET DET_CLITIC GERUND"),
        TagRule("NOUN_VERB", "VERB", after="VERB_AUX", before="DET DET_CLITIC ADP GERUND ADV"),
        TagRule(
            "ADJ",
            "NOUN",
            after="DET DET_CLITIC ADP",
            before="EDGE PUNCT ADP CCONJ PRON AUX VERB VERB_AUX MODAL CLITIC ADV X",
        ),
        TagRule("VERB PAST", "NOUN", after="DET ADP"),
        TagRule("VERB_AUX", "AUX", before="PAST ADV AUX GERUND"),
        TagRule("DET_CLITIC", "PRON", before="VERB VERB_AUX MODAL AUX"),
        TagRule("DET_PRON", "DET", before="NOUN NOUN_VERB ADJ PROPN DET DET_CLITIC"),
    ),
)
