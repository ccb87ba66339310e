"""Discord craft that every feature shares."""
