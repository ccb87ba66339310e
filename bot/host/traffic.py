"""Counts and times the interactions in flight, so that they can be watched and waited for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from bot.engine.engine import AlreadyPlayed
from bot.games.protocol import Refusal
from bot.store.errors import Conflict, StorageError
from bot.ui.call import Call, Services
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.forms import Answers
from bot.ui.router import Router

log = logging.getLogger(__name__)

RESTARTING = "I am restarting, so nothing was changed. Try again in a few seconds."

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3, 5, 10)


class Traffic(Router):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.in_flight = 0
        self.draining = False
        self._idle = asyncio.Event()
        self.metrics = metrics = CollectorRegistry()
        self._seconds = Histogram(
            "tableside_response_seconds",
            "From an interaction's arrival until Discord has taken all of its replies.",
            ["kind"],
            buckets=_BUCKETS,
            registry=metrics,
        )
        self._moves = Counter("tableside_moves", "Interactions that saved something.", registry=metrics)
        self._refusals = Counter("tableside_refusals", "Interactions that were refused.", registry=metrics)
        self.gate.on_busy = Counter("tableside_busy", "Interactions shed by overload.", registry=metrics).inc
        self._errors = Counter("tableside_errors", "Interactions that failed.", ["cause"], registry=metrics)
        for cause in ("storage", "discord", "bug"):
            self._errors.labels(cause)
        in_flight = Gauge("tableside_in_flight", "Interactions being answered.", registry=metrics)
        in_flight.set_function(lambda: self.in_flight)

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[Call], Awaitable[None]],
        answers: Answers | None = None,
    ) -> None:
        arrived = time.perf_counter()
        self.in_flight += 1
        try:
            await super().answer(interaction, lambda call: self._counted(call, work), answers)
        finally:
            self.in_flight -= 1
            if self.draining and not self.in_flight:
                self._idle.set()
            kind, seconds = interaction.type.name, time.perf_counter() - arrived
            self._seconds.labels(kind).observe(seconds)
            log.debug("Answered %s %d in %.0f ms.", kind, interaction.id, seconds * 1000)

    async def drain(self, patience: float) -> None:
        """Turns new interactions away, and waits for those that have begun."""
        self.draining = True
        if self.in_flight:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), patience)

    async def _counted(self, call: Call, work: Callable[[Call], Awaitable[None]]) -> None:
        try:
            if self.draining:
                raise Refusal(RESTARTING)
            await work(call)
        except (Refusal, AlreadyPlayed):
            self._refusals.inc()
            raise
        except Exception as error:
            self._errors.labels(_cause(error)).inc()
            raise
        finally:
            if call.committed:
                self._moves.inc()


def _cause(error: Exception) -> str:
    if isinstance(error, StorageError | Conflict):
        return "storage"
    return "discord" if isinstance(error, DISCORD_FAILURES) else "bug"
