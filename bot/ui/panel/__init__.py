"""A table's live panel, and the records that it leaves behind."""
