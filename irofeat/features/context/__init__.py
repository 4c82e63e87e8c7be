"""Features of a text against the turns before it."""
