"""The export file: writing, reading, importing and checking its dice."""
