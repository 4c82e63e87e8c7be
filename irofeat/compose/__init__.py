"""Ready unions of the transformers, and features per author."""
