"""From one game's records to its journal, with all that the sheet leaves unsaid."""
