"""The saved games as a whole: listing them, taking in others, and backups."""
