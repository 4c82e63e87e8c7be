"""Finding the data that irofeat reads: installed packages' files, pipelines and downloads."""

from irofeat.resources._download import DataHome, PinnedRepository, get_data_home
from irofeat.resources._packages import (
    checksum,
    package_file,
    package_version,
    pattern_emoticons,
    pattern_file,
)
from irofeat.resources._spacy import SpacyPipeline, load_pipeline
from irofeat.resources._wordnet import WordNet, boolean_table, load_wordnet

__all__ = [
    "DataHome",
    "PinnedRepository",
    "SpacyPipeline",
    "WordNet",
    "boolean_table",
    "checksum",
    "get_data_home",
    "load_pipeline",
    "load_wordnet",
    "package_file",
    "package_version",
    "pattern_emoticons",
    "pattern_file",
]
