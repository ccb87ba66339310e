"""Reading the stories that releases 1.0.0 and 1.1.0 stored, whose moves hold prose."""
