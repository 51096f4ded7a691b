"""Only `urllib.parse` is described."""
