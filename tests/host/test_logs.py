import logging

from bot.host.logs import RedactingFormatter


def test_secrets_and_interaction_tokens_are_blanked():
    record = logging.makeLogRecord(
        {"msg": "%s failed at /webhooks/12/aW50.ZXJh/messages", "args": ("hunter2",)}
    )
    assert RedactingFormatter(["hunter2"]).format(record).endswith("*** failed at /webhooks/12/***/messages")


def test_a_traceback_says_where_and_what_but_quotes_no_player():
    trait = "afraid of geese"
    try:
        try:
            {}[trait]
        except KeyError as error:
            raise OSError("No space left") from error
    except OSError as error:
        raised = (OSError, error, error.__traceback__)
    assert trait in logging.Formatter().formatException(raised)
    text = RedactingFormatter([]).format(logging.makeLogRecord({"exc_info": raised}))
    assert all(part in text for part in ("KeyError", "test_logs.py", "OSError: No space left"))
    assert trait not in text
