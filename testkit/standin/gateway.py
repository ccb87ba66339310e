"""The gateway: a session for each shard, which outlives its socket so that it can be resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from testkit.standin.ids import APPLICATION_ID, BOT_USER, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


class Connection:
    """Sends in order without making the sender wait."""

    def __init__(self, socket):
        self.socket, self._frames = socket, asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, frame):
        self._frames.put_nowait(frame if isinstance(frame, str) else json.dumps(frame))

    async def _write(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self._frames.get())


class Session:
    def __init__(self, connection):
        self.id, self.connection = str(snowflake()), connection
        self.sequence, self.sent = 0, deque(maxlen=1000)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.connection:
            self.connection.send(frame)


class Gateway:
    def __init__(self, standin):
        self.standin = standin
        self.sessions = {}
        self.identified, self.resumed = [], []
        """A shard's number for each log-in, and for each resumption."""
        self.refuse_with = None
        """A close code with which to meet log-ins."""
        self._connections = set()

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.standin.shard_count

    def dispatch(self, guild_id, event, data):
        """With no session for that shard the event is lost, as on Discord."""
        if session := self.sessions.get(self.shard_of(guild_id)):
            session.dispatch(event, data)

    async def drop(self, shard=0, code=4000, *, resumable=True):
        """Closes a shard's socket. What is dispatched meanwhile is replayed if it resumes."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        connection, session.connection = session.connection, None
        await connection.socket.close(code=code)

    async def close(self):
        for connection in list(self._connections):
            await connection.socket.close()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.add(connection)
        connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._received(connection, **frame.json())
        finally:
            self._connections.discard(connection)
            connection.writer.cancel()
        return socket

    async def _received(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send({"op": ACK})
        elif op == RESUME:
            self._resume(connection, d["session_id"], d["seq"])
        elif op == IDENTIFY:
            shard, count = d.get("shard", (0, 1))
            wrong = 4004 if d["token"] != self.standin.token else 4010 * (count != self.standin.shard_count)
            if code := self.refuse_with or wrong:
                await connection.socket.close(code=code)
            else:
                self._identify(connection, shard, count)

    def _identify(self, connection, shard, count):
        session = self.sessions[shard] = Session(connection)
        guilds = [g for g in self.standin.guilds if g.has_bot and self.shard_of(g.id) == shard]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.standin.gateway_url,
            "shard": [shard, count],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
        self.identified.append(shard)

    def _resume(self, connection, session_id, last_seen):
        shard = next((shard for shard, session in self.sessions.items() if session.id == session_id), None)
        if shard is None:
            connection.send({"op": INVALID_SESSION, "d": False})
            return
        session = self.sessions[shard]
        session.connection = connection
        for sequence, frame in session.sent:
            if sequence > last_seen:
                connection.send(frame)
        session.dispatch("RESUMED", {})
        self.resumed.append(shard)
