"""How a command gives up: a plain message and an exit status."""

import click


class NeedsMending(click.ClickException):
    """Starting again will not help. The status is sysexits' EX_CONFIG, for a supervisor to stop on."""

    exit_code = 78
