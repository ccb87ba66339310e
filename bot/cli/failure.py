"""How a command gives up: a plain message and an exit status."""

import click


class SetupError(click.ClickException):
    """Restarting will not help. The status is sysexits' EX_CONFIG, which tells a supervisor to stop."""

    exit_code = 78
