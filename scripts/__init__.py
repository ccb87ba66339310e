"""Tools for working on Tableside. They are not installed with it."""
