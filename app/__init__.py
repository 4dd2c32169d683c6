"""Builds the app: the page and its Python as a static site. See docs/publishing.md."""
