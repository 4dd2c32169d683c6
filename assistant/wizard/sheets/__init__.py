"""Spreadsheets in and out: bytes → cells → a layout's records → a journal, and a game → rows."""
