"""From a grid to records: one file for each way in which people lay out their scores."""
