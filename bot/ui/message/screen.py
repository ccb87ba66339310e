"""A message as plain data. `bot.ui.outgoing.payloads` turns it into Discord's objects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from discord import ButtonStyle, ChannelType

from bot.ui.message.address import Address

PRIMARY, SECONDARY = ButtonStyle.primary, ButtonStyle.secondary
SUCCESS, DANGER = ButtonStyle.success, ButtonStyle.danger


@dataclass(frozen=True)
class Button:
    """A button, or an option in a `Menu`."""

    label: str
    address: Address
    style: ButtonStyle = SECONDARY
    emoji: str = ""
    hint: str = ""
    """Shown under the label, in a menu only."""
    disabled: bool = False


@dataclass(frozen=True)
class Menu:
    """Up to 25 options, each of which acts as a button would."""

    placeholder: str
    options: Sequence[Button]


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    hint: str = ""


@dataclass(frozen=True)
class Chooser:
    """A menu whose chosen values, up to `most`, go to one handler as `call.values`."""

    placeholder: str
    address: Address
    options: Sequence[Option]
    most: int = 1


@dataclass(frozen=True)
class Picker:
    """Discord's own menu of a server's channels or roles. The chosen ids arrive as `call.values`."""

    placeholder: str
    address: Address
    kind: Literal["channel", "role"]
    channel_types: Sequence[ChannelType] = ()
    """All of them, if it is empty."""
    chosen: Sequence[int] = ()
    """What it opens with: no more than `most`, and none that has been deleted."""
    least: int = 1
    """With 0, the choice can be cleared."""
    most: int = 1


Row = Sequence[Button] | Menu | Chooser | Picker


@dataclass(frozen=True)
class Picture:
    """Drawn only when it is sent. If it fails, or the channel refuses files, the message goes without it."""

    filename: str
    alt: str
    draw: Callable[[], bytes]
    slow: bool = False
    """Whether to draw it off the event loop."""


@dataclass(frozen=True)
class Download:
    filename: str
    data: bytes


@dataclass(frozen=True)
class Field:
    name: str
    value: str
    inline: bool = False
    pictured: Sequence[str] = ()
    """Its texts, if its card's picture shows them too. It is left out when the picture has them all whole."""


@dataclass(frozen=True)
class Card:
    """An embed of any length: `bot.ui.message.paging` splits one that is too long."""

    title: str = ""
    body: str = ""
    fields: Sequence[Field] = ()
    footer: str = ""
    colour: int | None = None
    picture: Picture | None = None
    thumbnail: Picture | None = None


@dataclass(frozen=True)
class Screen:
    text: str = ""
    card: Card | None = None
    rows: Sequence[Row] = ()
    downloads: Sequence[Download] = ()
    ping: frozenset[int] = frozenset()
    """The only accounts that this message may notify."""
    may_be_shortened: bool = False
    """For a panel, which has to be one message however much the game holds."""

    @property
    def pictures(self) -> list[Picture]:
        return list(filter(None, (self.card.picture, self.card.thumbnail))) if self.card else []


def rows_of(buttons: Sequence[Button], width: int = 5) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]
