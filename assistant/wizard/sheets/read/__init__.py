"""From a file to grids of cells."""
