"""One folder a feature, with its commands, panels, forms, words and pictures."""
