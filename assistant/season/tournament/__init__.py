"""A tournament. It is played in *stages*: its games, and then perhaps a final. Each stage has a draw of tables.

The tournament's own text holds who sits where. The results are in the tables' journals, and nowhere else.
"""
