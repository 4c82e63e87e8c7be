"""The transformers, one a file, and their base class."""
