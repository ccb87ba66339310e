"""How a feature says which of its functions answer which verbs."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter, ValidationError

from bot.ui.message.address import CharacterId, UnknownAddress
from bot.ui.message.forms import Form

HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[None]])
BuilderT = TypeVar("BuilderT", bound=Callable[..., Form])
FreeBuilderT = TypeVar("FreeBuilderT", bound=Callable[..., Awaitable[Form]])


@dataclass
class Route:
    function: Callable[..., Any]
    is_form: bool
    with_presenter: bool = False
    """Whether a form that serves any game is first given the game's Presenter."""
    is_free: bool = False
    """Whether a form makes no move, and so checks for itself who may use it, and where."""
    after_ending: bool = False
    """Whether a form also opens once its game has ended, for a correction."""

    @cached_property
    def _hints(self) -> list[tuple[Any, bool]]:
        """Each argument's type, and whether it is required."""
        hints = get_type_hints(self.function, include_extras=True)
        given = 2 + self.with_presenter if self.is_form and not self.is_free else 1
        parameters = list(inspect.signature(self.function).parameters.values())[given:]
        return [(hints[p.name], p.default is p.empty) for p in parameters]

    @cached_property
    def _parameters(self) -> list[tuple[TypeAdapter[Any], bool]]:
        return [(TypeAdapter(hint), required) for hint, required in self._hints]

    def characters(self, args: Sequence[Any]) -> list[int]:
        """Those that an address's arguments name."""
        marked = (hint in (CharacterId, CharacterId | None) for hint, _ in self._hints)
        return [arg for arg in compress(args, marked) if isinstance(arg, int)]

    def checked(self, args: Sequence[Any]) -> list[Any]:
        """An address's arguments, as the types that the function declares."""
        if not sum(required for _, required in self._parameters) <= len(args) <= len(self._parameters):
            raise UnknownAddress
        try:
            return [kind.validate_python(arg) for (kind, _), arg in zip(self._parameters, args, strict=False)]
        except ValidationError:
            raise UnknownAddress from None


@dataclass
class Routes:
    by_verb: dict[str, Route] = field(default_factory=dict)

    def handler(self, verb: str) -> Callable[[HandlerT], HandlerT]:
        """For `async def handler(call, *args)`."""
        return self._adding(verb, is_form=False)

    def form(
        self, verb: str, *, with_presenter: bool = False, after_ending: bool = False
    ) -> Callable[[BuilderT], BuilderT]:
        """For `def build(table, actor, *args) -> Form`, which runs on opening and again on submitting."""
        return self._adding(verb, is_form=True, with_presenter=with_presenter, after_ending=after_ending)

    def free_form(self, verb: str) -> Callable[[FreeBuilderT], FreeBuilderT]:
        """For `async def build(call, *args) -> Form`, which has a `save` and makes no move."""
        return self._adding(verb, is_form=True, is_free=True)

    def _adding(self, verb: str, **kind: bool) -> Callable[[Any], Any]:
        def add(function: Any) -> Any:
            self.by_verb[verb] = Route(function, **kind)
            return function

        return add
