"""The message menus that put one message in the story, change it or leave it out."""
