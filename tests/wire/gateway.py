"""The loopback Discord's gateway: shards, and sessions that can be dropped and resumed."""

import asyncio
import json
import zlib
from collections import deque
from contextlib import asynccontextmanager

from aiohttp import WSMsgType, web

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


class Connection:
    def __init__(self, socket, request):
        self.socket, self.transport = socket, request.transport
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None

    async def send(self, frame):
        text = json.dumps(frame)
        if self._zlib is None:
            await self.socket.send_str(text)
        else:
            data = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
            await self.socket.send_bytes(data)


class Session:
    def __init__(self, connection):
        self.connection = connection
        self.sequence = 0
        self.missed = deque()

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = {"op": 0, "t": event, "s": self.sequence, "d": data}
        if self.connection and not self.connection.transport.is_closing():
            await self.connection.send(frame)
        else:
            self.missed.append(frame)

    async def catch_up(self, connection):
        while self.missed:
            await connection.send(self.missed.popleft())
        self.connection = connection


class Gateway:
    def __init__(self, shards, guilds, ready_json, guild_json):
        self.shards, self._guilds = shards, guilds
        self._ready_json, self._guild_json = ready_json, guild_json
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.identified = asyncio.Event()
        self._open = asyncio.Event()
        self._open.set()

    @property
    def is_holding(self):
        return not self._open.is_set()

    @asynccontextmanager
    async def outage(self, *, noticed=True):
        """No event gets through until this ends, when all that were missed arrive at once.

        If it is `noticed`, the connection is closed and has to be resumed. If not, it only stalls.
        """
        self._open.clear()
        connections = {session: session.connection for session in self.sessions.values()}
        for shard, session in self.sessions.items():
            if noticed:
                await self.drop(shard, resumable=True)
            session.connection = None
        yield
        self._open.set()
        if not noticed:
            for session, connection in connections.items():
                await session.catch_up(connection)

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    def forget_sessions(self):
        self.sessions.clear()
        self.identified.clear()

    async def dispatch(self, guild_id, event, data):
        if session := self.sessions.get(self.shard_of(guild_id)):
            await session.dispatch(event, data)

    async def drop(self, shard, *, resumable):
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        connection, session.connection = session.connection, None
        await connection.socket.close(code=4000)

    async def serve(self, request):
        await self._open.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request)
        await connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for message in socket:
            frame = json.loads(message.data) if message.type is WSMsgType.TEXT else {"op": None}
            if frame["op"] == HEARTBEAT:
                await connection.send({"op": HEARTBEAT_ACK})
            elif frame["op"] == IDENTIFY:
                await self._identify(connection, frame["d"].get("shard", [0])[0])
            elif frame["op"] == RESUME:
                await self._resume(connection, int(frame["d"]["session_id"]))
        return socket

    async def _identify(self, connection, shard):
        self.identifies += 1
        session = self.sessions[shard] = Session(connection)
        guilds = [guild for guild in self._guilds() if self.shard_of(guild) == shard]
        ready = {
            "session_id": str(shard),
            "shard": [shard, self.shards],
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        }
        await session.dispatch("READY", self._ready_json() | ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", self._guild_json(guild))
        if len(self.sessions) == self.shards:
            self.identified.set()

    async def _resume(self, connection, shard):
        if not (session := self.sessions.get(shard)):
            await connection.send({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        await session.catch_up(connection)
        await session.dispatch("RESUMED", {})
