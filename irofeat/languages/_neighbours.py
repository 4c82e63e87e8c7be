"""The commonest words of languages that have no folder, by which their texts are recognised."""

_FRENCH = """le la les de des du un une et est je tu il elle on nous vous pas que qui ce ça pour
    dans sur avec mais plus au ne en à c'est j'ai"""
_GERMAN = """der die das und ist nicht ich du er sie es wir ein eine zu mit auf für den dem von
    sich auch aber wenn wie noch nur dass hat sind"""
_PORTUGUESE = """o a os as de do da dos em no na um uma e é que não eu você ele para pra com por
    mais mas se isso tem muito foi"""
_SPANISH = """el la los las de del en un una y es que no yo para con por más pero se lo le me te
    su al como muy eso está hay"""

#: Each one's words, by its code and name.
NEIGHBOURS = {
    ("fr", "French"): _FRENCH,
    ("de", "German"): _GERMAN,
    ("pt", "Portuguese"): _PORTUGUESE,
    ("es", "Spanish"): _SPANISH,
}
