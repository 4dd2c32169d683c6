"""What people read, in any game: the language, figures, reports and spreadsheets."""
