"""The terminal: commands, their views, and the live prompts. It holds no rules."""
