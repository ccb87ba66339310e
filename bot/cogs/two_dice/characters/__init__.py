"""Making, finding and showing characters."""
