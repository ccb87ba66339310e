"""Whether this host has the extra `print`."""

from importlib.util import find_spec

from bot.games.protocol import Refusal

# Not translated: commands for the host.
COMMANDS = {
    "clone": "uv run --extra print tableside run",
    "make": "make run",
    "pip": "pip install '.[print]'",
    "docker": "docker compose up -d --build",
}


def is_installed() -> bool:
    return find_spec("typst") is not None


def check_installed() -> None:
    if not is_installed():
        raise Refusal(
            "The print edition is not installed on this bot, but the other editions work. Its host must "
            "add the extra “print”. In a clone, start the bot with “{make}” or “{clone}”. With pip, run "
            "“{pip}” in the clone and restart the bot. With Docker, run “{docker}”.",
            **COMMANDS,
        )
