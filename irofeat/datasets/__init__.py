"""Irony corpora as data frames: a built-in sample, public corpora and PAN folders."""

from irofeat.datasets._csc import fetch_csc
from irofeat.datasets._dutch_headlines import fetch_dutch_headlines
from irofeat.datasets._figlang import fetch_figlang2020
from irofeat.datasets._filatova import fetch_filatova
from irofeat.datasets._ghosh import fetch_ghosh2016
from irofeat.datasets._ironita import fetch_ironita
from irofeat.datasets._isarcasmeval import fetch_isarcasmeval
from irofeat.datasets._multipico import fetch_multipico
from irofeat.datasets._pan import load_pan
from irofeat.datasets._sample import load_sample
from irofeat.datasets._semeval import fetch_semeval2018

__all__ = [
    "fetch_csc",
    "fetch_dutch_headlines",
    "fetch_figlang2020",
    "fetch_filatova",
    "fetch_ghosh2016",
    "fetch_ironita",
    "fetch_isarcasmeval",
    "fetch_multipico",
    "fetch_semeval2018",
    "load_pan",
    "load_sample",
]
