"""All that the shared screens know of how a game looks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from bot.engine.change import Change
from bot.engine.events import Entry
from bot.engine.formats import AnyRules
from bot.engine.table import Table
from bot.games.protocol import Tagged
from bot.ui.screen import Button, Card, Row, Screen


@dataclass(frozen=True)
class Panel:
    gist: str
    """One line of plain text: where we are and whose move it is."""
    card: Card
    """At most 4,800 characters. The frame needs the rest of the embed."""
    rows: Sequence[Row] = ()
    """At most 3."""
    more: Sequence[Button] = ()
    """Rarer moves, for the menu. At most 20."""
    stays_put: bool = False
    """Whether to keep editing it after chat has scrolled it away."""


@dataclass(frozen=True)
class Record:
    """A public message that a move leaves behind."""

    screen: Screen
    closes_panel: bool = False
    """Whether it ends what the panel showed, a Turn or a Round, so that a new panel follows."""


class Presenter(Protocol):
    @property
    def rules(self) -> AnyRules: ...

    @property
    def prefix(self) -> str:
        """Its verbs start with this and a dot. Each game has "odds" and "character"."""

    def panel(self, table: Table[Any]) -> Panel:
        """Public. For a table that has ended, the frame drops the buttons."""

    def trace(self, table: Table[Any]) -> str:
        """The one line to which this table's panel shrinks when a new one replaces it."""

    def records(self, change: Change[Any]) -> Sequence[Record]: ...

    def tell(self, table: Table[Any], event: Tagged) -> str:
        """One of the game's events as a line of Markdown, for the log."""

    def proposal(self, table: Table[Any], move: Tagged) -> str:
        """Markdown that completes "Sam proposes to …" for one of the game's moves."""

    def left_untold(self, table: Table[Any]) -> str:
        """A sentence of warning if ending the game now would leave something out of its story."""

    def keepsake(self, table: Table[Any], entries: Sequence[Entry]) -> str:
        """The game as one HTML page, from a state and log that hold only what its reader may see."""
