"""What both games share: names, the journal, its file and its undo history. It knows no game."""
