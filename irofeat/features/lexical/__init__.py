"""Features of words and characters as written."""
