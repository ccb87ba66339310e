"""The Narrator's calls for a roll."""
