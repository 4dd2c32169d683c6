"""Many games together: who played them, which of them count, and what is reported of them."""
