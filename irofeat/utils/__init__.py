"""Helpers that know nothing about text: caches, pickling, threads, progress, validation."""
