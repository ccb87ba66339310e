"""Discord's size limits, which the library mostly leaves unchecked."""

MESSAGE_BYTES = 9000
"""Of a whole message as JSON. Discord fails at about 10 KB, which it does not document."""

TEXT = 2000
EMBED = 6000
TITLE = 256
BODY = 4096
FIELDS = 25
FIELD_NAME = 256
FIELD_VALUE = 1024
ROWS = 5
ROW_WIDTH = 5
LABEL = 80
OPTIONS = 25
OPTION = 100
PLACEHOLDER = 100
FORM_LABEL = 45
FORM_TEXT = 4000
ALT_TEXT = 1024

NAMES = 300
"""Our own, for a list of names, so that it cannot crowd out the sentence around it."""
