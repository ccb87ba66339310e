"""Counts and times what the router answers."""

import logging

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from bot.engine.engine import AlreadyPlayed
from bot.games.protocol import Refusal
from bot.store.errors import Conflict, StorageError
from bot.ui.incoming.admission import Busy
from bot.ui.incoming.router import Answered, Router
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

log = logging.getLogger(__name__)

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3, 5, 10)


class Metrics:
    def __init__(self, router: Router) -> None:
        self.registry = registry = CollectorRegistry()
        self._seconds = Histogram(
            "tableside_response_seconds",
            "From an interaction's arrival until Discord has taken all of its replies.",
            ["kind"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._moves = Counter("tableside_moves", "Interactions that saved something.", registry=registry)
        self._refusals = Counter("tableside_refusals", "Interactions that were refused.", registry=registry)
        self._busy = Counter("tableside_busy", "Interactions shed by overload.", registry=registry)
        self._errors = Counter("tableside_errors", "Interactions that failed.", ["cause"], registry=registry)
        for cause in ("storage", "discord", "bug"):
            self._errors.labels(cause)
        in_flight = Gauge("tableside_in_flight", "Interactions being answered.", registry=registry)
        in_flight.set_function(lambda: router.in_flight)
        router.observers.append(self._observe)

    def _observe(self, answered: Answered) -> None:
        kind = answered.interaction.type.name
        self._seconds.labels(kind).observe(answered.seconds)
        log.debug("Answered %s %d in %.0f ms.", kind, answered.interaction.id, answered.seconds * 1000)
        if answered.saved:
            self._moves.inc()
        if answered.error:
            self._counter_for(answered.error).inc()

    def _counter_for(self, error: Exception) -> Counter:
        if isinstance(error, Refusal | AlreadyPlayed):
            return self._busy if isinstance(error, Busy) else self._refusals
        if isinstance(error, StorageError | Conflict):
            return self._errors.labels("storage")
        return self._errors.labels("discord" if isinstance(error, DISCORD_FAILURES) else "bug")
