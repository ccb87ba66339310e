"""A table's data: exporting, importing, copying and deleting it."""
