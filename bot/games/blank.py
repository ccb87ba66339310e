"""The refusals for a required field that several moves can write."""

from bot.language import Text

NAME = Text("The name is blank. Write something there.")
GENRE = Text("The Genre is blank. Write something there.")
SETTING = Text("The Setting is blank. Write something there.")
COLOUR = Text("The favourite colour is blank. Write something there.")
WORD = Text("A word is blank. Write something there.")
