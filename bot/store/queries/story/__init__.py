"""The queries of the stored story, which cogs reach only through its service."""
