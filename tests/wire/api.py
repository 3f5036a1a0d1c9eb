"""The loopback Discord's REST routes, and the messages and interactions behind them."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.wire.messages import walk
from tests.wire.servers import APP_ID, DISCORD_EPOCH, LOADING, PRIVATE, STAMP, Servers, user_json


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass
class Interaction:
    id: int
    channel_id: int
    message: dict | None  # the clicked message, then whichever message is @original
    sent_at: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    type: int | None = None  # 4 message, 5 and 6 defer, 7 update, 8 autocomplete, 9 modal
    data: dict | None = None  # callback body as sent
    latency: float | None = None
    followups: list[dict] = field(default_factory=list)


class Api(Servers):
    def __init__(self, guilds, channels):
        super().__init__(guilds, channels)
        self.clock_ahead = 0.0  # of this machine's, in seconds
        self.ack_deadline, self.token_lifetime = 3.0, 900.0
        self.unknown_routes: list[str] = []
        self.messages: dict[int, dict] = {}
        self.commands: list[dict] = []
        self.emojis: list[dict] = []
        self.application = {
            "id": str(APP_ID),
            "name": "dealer",
            "description": "",
            "icon": None,
            "flags": 0,
            "bot_public": False,
            "bot_require_code_grant": False,
            "verify_key": "0",
            "owner": user_json(999),
        }
        self._interactions: dict[str, Interaction] = {}
        self._nonces: dict[object, int] = {}
        self._counter = itertools.count()

    def _route(self, method: str, path: list[str], body):
        match method, *path:
            case "POST", "interactions", _, token, "callback":
                return self._callback(token, body)
            case "GET", "users", "@me":
                return user_json(APP_ID)
            case "GET", "oauth2", "applications", "@me":
                return self.application
            case "GET", "gateway", "bot":
                return {
                    "url": f"ws://127.0.0.1:{self.port}/gateway",
                    "shards": self.gateway.shards,
                    "session_start_limit": {
                        "total": 1000,
                        "remaining": 1000,
                        "reset_after": 0,
                        "max_concurrency": 1,
                    },
                }
            case "PUT", "applications", *_, "commands":
                entry_points = (each["name"] for each in self.commands if each["type"] == 4)
                if set(entry_points) - {each["name"] for each in body}:
                    raise ApiError(400, 50240, "You cannot remove this app's Entry Point command")
                self.commands = [
                    {
                        "id": str(self._snowflake()),
                        "application_id": str(APP_ID),
                        "version": "1",
                        "description": "",
                        **c,
                    }
                    for c in body
                ]
                return self.commands
            case "GET", "applications", *_, "commands":
                return self.commands
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                self.emojis.append({"id": str(self._snowflake()), "name": body["name"]})
                return self.emojis[-1]
            case "GET", "channels", channel:
                if int(channel) not in self.locked:
                    self._check_access(int(channel))
                return self.channel_json(int(channel))
            case "POST", "channels", channel, "messages":
                self._check_access(int(channel))
                self.archived.discard(int(channel))
                nonce = body.get("enforce_nonce") and body["nonce"]
                if nonce and (earlier := self.messages.get(self._nonces.get(nonce))):
                    return earlier
                message = self._create(int(channel), body)
                self._nonces[nonce] = int(message["id"])
                return message
            case _, "channels", channel, "messages", message_id:
                self._check_access(int(channel))
                self._check_unarchived(int(channel))
                return self._on_message(method, message_id, body)
            case "POST", "webhooks", _, token:
                record = self._webhook(token)
                if record.type == 5 and record.message["flags"] & LOADING:
                    return self._edit(record.message, body)
                if not body.get("flags", 0) & PRIVATE:
                    self._check_permissions(record.channel_id)
                record.followups.append(self._create(record.channel_id, body))
                return record.followups[-1]
            case _, "webhooks", _, token, "messages", message_id:
                record = self._webhook(token)
                self._check_unarchived(record.channel_id)
                if message_id == "@original":
                    message_id = record.message["id"] if record.message else 0
                if not self._on_message("GET", message_id, None)["flags"] & PRIVATE:
                    self._check_permissions(record.channel_id)
                return self._on_message(method, message_id, body)
        self.unknown_routes.append(f"{method} /{'/'.join(path)}")
        raise ApiError(501, 0, f"fake_discord does not implement {self.unknown_routes[-1]}")

    def _callback(self, token: str, body: dict) -> dict:
        record = self._interactions.get(token)
        if record and record.type is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if record is None or time.monotonic() - record.sent_at > self.ack_deadline:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if kind == 4:
            record.message = self._create(record.channel_id, data)
        elif kind == 5:
            record.message = self._create(record.channel_id, data)
            record.message["flags"] |= LOADING
        elif kind == 7:
            self._on_message("PATCH", record.message["id"] if record.message else 0, data)
        record.type, record.data, record.latency = kind, data, time.monotonic() - record.sent_at
        record.answered.set()
        result = {"interaction": {"id": str(record.id), "type": 3}, "resource": {"type": kind}}
        if kind in (4, 5, 7):
            result["interaction"]["response_message_id"] = record.message["id"]
            result["resource"]["message"] = record.message
        return result

    def _webhook(self, token: str) -> Interaction:
        record = self._interactions.get(token)
        if record is None or record.type is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() - record.sent_at > self.token_lifetime:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return record

    def _on_message(self, method: str, message_id, body) -> dict | None:
        message = self.messages.get(int(message_id))
        if message is None:
            raise ApiError(404, 10008, "Unknown Message")
        if method == "DELETE":
            del self.messages[int(message_id)]
            return None
        if method == "PATCH":
            message["edited_timestamp"] = datetime.fromtimestamp(self.now(), UTC).isoformat()
            self._edit(message, body)
        return message

    def _create(self, channel_id: int, body: dict) -> dict:
        message_id = self._snowflake()
        if not (body.get("flags") or 0) & PRIVATE:
            self.latest[channel_id] = message_id
        message = self.messages[message_id] = {
            "id": str(message_id),
            "channel_id": str(channel_id),
            "author": user_json(APP_ID),
            "type": 0,
            "content": "",
            "timestamp": STAMP,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
            "components": [],
            "flags": 0,
        }
        return self._edit(message, body)

    def _edit(self, message: dict, body: dict) -> dict:
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        message["flags"] = (message["flags"] | (body.get("flags") or 0)) & ~LOADING
        for number, component in enumerate(walk(message["components"]), 1):
            component.setdefault("id", number)
        if "attachments" in body:
            message["attachments"] = [self._attachment(each) for each in body["attachments"]]
        return message

    def _attachment(self, upload: dict) -> dict:
        return {"id": str(self._snowflake()), "size": 1, "url": "", "proxy_url": ""} | {
            "filename": upload["filename"]
        }

    def now(self) -> float:
        return time.time() + self.clock_ahead

    def _snowflake(self) -> int:
        milliseconds = int(self.now() * 1000) - DISCORD_EPOCH
        return milliseconds << 22 | next(self._counter) & 0x3FFFFF

    def _check_permissions(self, channel_id: int) -> None:
        """These bind tokens too."""
        if channel_id in self.forbidden or self.guild_of(channel_id) in self.without_bot:
            raise ApiError(403, 50001, "Missing Access")

    def _check_access(self, channel_id: int) -> None:
        """For the channel's own routes."""
        self._check_permissions(channel_id)
        if channel_id in self.private:
            raise ApiError(403, 50001, "Missing Access")
        if channel_id in self.locked:
            raise ApiError(403, 160005, "Thread is locked")

    def _check_unarchived(self, channel_id: int) -> None:
        if channel_id in self.archived:
            raise ApiError(400, 50083, "Thread is archived")
