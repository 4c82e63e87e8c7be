"""Features of word classes and grammar."""
