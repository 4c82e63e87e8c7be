"""Features of polarity and affect."""
