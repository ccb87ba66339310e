"""The real `tableside` command, as a process."""

import asyncio
import os
import socket
import sys
from pathlib import Path
from signal import SIGKILL, SIGTERM

import aiohttp

TABLESIDE = (str(Path(sys.executable).with_name("tableside")),)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(home, settings):
    """Ours, without the developer's own settings and folders."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("TABLESIDE_", "DISCORD_", "XDG_"))}
    given = {f"TABLESIDE_{name.upper()}": str(value) for name, value in settings.items() if value is not None}
    return kept | given | {"HOME": str(home), "PYTHONUNBUFFERED": "1"}


class Process:
    """Its output goes to a file, which `output` reads. `start` may be called again after it has ended."""

    def __init__(self, standin, arguments, settings, program=TABLESIDE):
        self.standin, self.command = standin, [*program, *map(str, arguments)]
        self.settings = standin.settings() | {"metrics_port": free_port()} | settings
        self._output = standin.home / f"output-{len(standin.processes)}.log"
        self._process = None
        standin.processes.append(self)

    @property
    def output(self):
        return self._output.read_text() if self._output.exists() else ""

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self):
        return self._process.pid

    async def spawn(self):
        home = self.standin.home
        with self._output.open("ab") as output:
            self._process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=home,
                env=environment(home, self.settings),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return self

    async def start(self):
        """Spawns the bot and waits until its shards are connected."""
        gateway, count = self.standin.gateway, self.standin.shard_count
        shards = {int(s) for s in str(self.settings.get("shard_ids", "")).split(",") if s} or {*range(count)}
        before = len(gateway.identified)
        # Tests that kill it again and again must not meet its back-off.
        for record in self.standin.home.glob("**/tableside/starts-*"):
            record.unlink(missing_ok=True)
        await self.spawn()
        await self.standin.until(lambda: shards <= set(gateway.identified[before:]) or not self.running)
        assert self.running, self.output
        return self

    def signal(self, number):
        self._process.send_signal(number)

    async def exited(self):
        """Its exit status."""
        return await asyncio.wait_for(self._process.wait(), 60)

    async def stop(self, number=SIGTERM):
        if self.running:
            self.signal(number)
        return await self.exited()

    async def kill(self):
        return await self.stop(SIGKILL)

    async def get(self, path):
        """(status, text) from its metrics port."""
        url = f"http://127.0.0.1:{self.settings['metrics_port']}{path}"
        async with self.standin.client.get(url) as response:
            return response.status, await response.text()

    async def is_busy(self):
        try:
            return self.running and '"in_flight": 0' not in (await self.get("/healthz"))[1]
        except aiohttp.ClientError:
            return False
