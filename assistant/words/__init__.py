"""Findings as sentences, in the reader's language. The terminal, the page and the reports all use them."""
