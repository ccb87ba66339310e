"""Reading and editing the couple's sheet."""
