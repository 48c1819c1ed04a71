"""Keeps locale/ true to the source, for `scripts/translate`. It is not installed with the site."""
