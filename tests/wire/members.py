"""What members do in the loopback Discord: commands, taps and forms."""

import asyncio
import copy
import time

from tests.wire.api import Api, Interaction
from tests.wire.messages import walk
from tests.wire.servers import (
    ALL_PERMISSIONS,
    APP_ID,
    CHANNEL_ID,
    MEMBER_PERMISSIONS,
    member_json,
    user_json,
)


class TapDropped(Exception):
    """The member sees "This interaction failed", and the bot hears nothing."""


class Members(Api):
    def __init__(self, guilds, channels):
        super().__init__(guilds, channels)
        self.tapped_at: dict[tuple[int, int], float] = {}  # by member and channel
        self.tapped: dict[tuple[int, int], tuple] = {}  # the components and the id, likewise
        self.uploads: dict[str, bytes] = {}  # Members' files, until the bot fetches them.

    def chat(self, channel=CHANNEL_ID) -> None:
        """Without the message intent, the bot hears nothing of it."""
        self.latest[channel] = self._snowflake()

    async def slash(self, name: str, options: dict | None = None, **who) -> Interaction:
        """slash("blackjack play", {"bet": "50"}, user=2). Types come from the synced command."""
        root, *path = name.split()
        node = command = next((c for c in self.commands if c["name"] == root), None)
        if command is None:
            raise LookupError(f"/{root} was never synced")
        data = parent = {"id": command["id"], "name": root, "type": 1}
        for part in path:
            node = {o["name"]: o for o in node["options"]}[part]
            parent["options"] = [{"name": part, "type": node["type"]}]
            parent = parent["options"][0]
        types = {o["name"]: o["type"] for o in node.get("options", ())}
        parent["options"] = []
        for key, value in (options or {}).items():
            if types[key] == 6:  # a user, given by id
                resolved = data.setdefault("resolved", {"users": {}, "members": {}})
                resolved["users"][str(value)] = user_json(value)
                resolved["members"][str(value)] = member_json(value, MEMBER_PERMISSIONS)
                value = str(value)
            elif types[key] == 7:  # a channel, likewise
                channel = self.channel_json(value) | {"permissions": str(ALL_PERMISSIONS)}
                data.setdefault("resolved", {})["channels"] = {str(value): channel}
                value = str(value)
            elif types[key] == 11:  # a file, as its bytes
                content, value = value, str(self._snowflake())
                self.uploads[value], url = (
                    content,
                    f"http://127.0.0.1:{self.port}/attachments/{value}",
                )
                file = {"id": value, "filename": "file", "size": len(content), "url": url}
                data.setdefault("resolved", {})["attachments"] = {value: file | {"proxy_url": url}}
            parent["options"].append({"name": key, "type": types[key], "value": value})
        return await self.interact(2, data, **who)

    async def click(self, message: dict, custom_id: str, **who) -> Interaction:
        """Discord goes by the message as it is now, whatever the member still sees."""
        message = self.messages.get(int(message["id"]))
        if not message or all(c.get("custom_id") != custom_id for c in walk(message["components"])):
            raise TapDropped(custom_id)
        self.tapped_at[who.get("user", 1), int(message["channel_id"])] = time.monotonic()
        self.tapped[who.get("user", 1), int(message["channel_id"])] = (
            message["components"],
            custom_id,
        )
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.interact(3, data, message=message, **who)

    async def submit(self, shown: Interaction, values: dict, **who) -> Interaction:
        """Submit a modal of Labels: values maps custom_id to a str (text) or a list (select)."""
        fields = [
            {
                "type": 18,
                "component": {
                    "type": c["type"],
                    "custom_id": c["custom_id"],
                    "value" if c["type"] == 4 else "values": values[c["custom_id"]],
                },
            }
            for c in walk(shown.data["components"])
            if c.get("custom_id") in values
        ]
        return await self.interact(
            5,
            {"custom_id": shown.data["custom_id"], "components": fields},
            message=shown.message,
            channel=shown.channel_id,
            **who,
        )

    async def interact(
        self,
        type: int,
        data: dict,
        *,
        message=None,
        user=1,
        channel=CHANNEL_ID,
        permissions=MEMBER_PERMISSIONS,
        wait=True,
    ) -> Interaction:
        """Send INTERACTION_CREATE. Raises TimeoutError if `wait` and it is not answered in 3 s."""
        if message is not None:
            channel = int(message["channel_id"])
        record = Interaction(
            self._snowflake(), channel, message and self.messages.get(int(message["id"]))
        )
        token = f"tok{record.id}".ljust(200, "x")
        self._interactions[token] = record
        if len(self._interactions) > self._keep:
            del self._interactions[next(iter(self._interactions))]
        guild = str(self.guild_of(channel))
        shut_out = channel in self.forbidden or int(guild) in self.without_bot
        payload = {
            "id": str(record.id),
            "application_id": str(APP_ID),
            "type": type,
            "data": data,
            "token": token,
            "version": 1,
            "guild_id": guild,
            "channel_id": str(channel),
            "guild": {"id": guild, "locale": "en-US", "features": []},
            "channel": self.channel_json(channel),
            "member": member_json(user, permissions),
            "context": 0,
            "app_permissions": str(0 if shut_out else ALL_PERMISSIONS),
            "locale": self.locales.get(user, "en-US"),
            "guild_locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": guild},
        }
        if message is not None:
            payload["message"] = copy.deepcopy(message) if self.gateway.is_holding else message
        await self.dispatch("INTERACTION_CREATE", payload)
        if wait:
            async with asyncio.timeout(self.ack_deadline):  # wait_for can lose a cancellation.
                await record.answered.wait()
        return record
