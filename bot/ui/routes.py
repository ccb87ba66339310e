"""How a feature says which of its functions answer which verbs."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter, ValidationError

from bot.ui.address import UnknownAddress
from bot.ui.forms import Form

HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[None]])
BuilderT = TypeVar("BuilderT", bound=Callable[..., Form])


@dataclass
class Route:
    function: Callable[..., Any]
    is_form: bool

    @cached_property
    def _parameters(self) -> list[tuple[TypeAdapter[Any], bool]]:
        hints = get_type_hints(self.function, include_extras=True)
        parameters = list(inspect.signature(self.function).parameters.values())[2 if self.is_form else 1 :]
        return [(TypeAdapter(hints[p.name]), p.default is p.empty) for p in parameters]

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

    def form(self, verb: str) -> Callable[[BuilderT], BuilderT]:
        """For `def build(table, actor, *args) -> Form`, which runs on opening and again on submitting."""
        return self._adding(verb, is_form=True)

    def _adding(self, verb: str, *, is_form: bool) -> Callable[[Any], Any]:
        def add(function: Any) -> Any:
            self.by_verb[verb] = Route(function, is_form)
            return function

        return add
