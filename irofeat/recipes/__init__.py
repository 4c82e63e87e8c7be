"""The systems of four papers, each a function that returns an unfitted estimator."""

from irofeat.recipes._ducret2020 import make_ducret2020
from irofeat.recipes._maladry2023 import make_maladry2023
from irofeat.recipes._ortega2018 import make_ortega2018
from irofeat.recipes._ribeiro2022 import make_ribeiro2022

__all__ = ["make_ducret2020", "make_maladry2023", "make_ortega2018", "make_ribeiro2022"]
