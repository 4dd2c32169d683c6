"""A Cluedo deduction assistant and a Wizard scorepad. The Python API is described in docs/api.md."""
