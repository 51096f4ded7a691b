"""Only the parts that have a file here are described."""
