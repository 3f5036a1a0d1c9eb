"""The loopback Discord's servers, channels and people, as its API describes them."""

APP_ID, GUILD_ID, CHANNEL_ID = 900000000000000001, 900000000000000002, 900000000000001000
ALL_PERMISSIONS = (1 << 51) - 1
SEND_MESSAGES, USE_COMMANDS = 1 << 11, 1 << 31
# Also to view, read history, and send in threads.
MEMBER_PERMISSIONS = (1 << 10) | SEND_MESSAGES | (1 << 16) | USE_COMMANDS | (1 << 38)
DISCORD_EPOCH = 1420070400000
STAMP = "2026-01-01T00:00:00+00:00"
PRIVATE, LOADING, MANAGE_SERVER = 1 << 6, 1 << 7, 1 << 5


def user_json(user_id: int) -> dict:
    bot = user_id == APP_ID
    return {
        "id": str(user_id),
        "username": "dealer" if bot else f"user{user_id}",
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "bot": bot,
    }


def member_json(user_id: int, permissions: int) -> dict:
    return {
        "user": user_json(user_id),
        "roles": [],
        "joined_at": STAMP,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str(permissions),
    }


class Servers:
    def __init__(self, guilds: int, channels: int):
        self.guilds = [GUILD_ID + (i << 22) for i in range(guilds)]  # so they take shards in turn
        self.channels = [CHANNEL_ID + i for i in range(channels)]
        self.threads: dict[int, int] = {}  # channel id -> its parent
        self.latest: dict[int, int] = {}  # each channel's last public message, deleted or not
        self.archived: set[int] = set()
        self.private: set[int] = set()  # threads that the bot has not been added to
        self.locked: set[int] = set()
        self.forbidden: set[int] = set()  # channels in which the bot has lost its permissions
        self.locales: dict[int, str] = {}  # users' languages, if not English
        self.without_bot: set[int] = set()  # servers that have only its commands
        self.joined_at: dict[int, str] = {}  # when a server added the bot, if not long ago

    def joined_guilds(self) -> list[int]:
        return [guild for guild in self.guilds if guild not in self.without_bot]

    def guild_of(self, channel_id: int) -> int:
        return self.guilds[(channel_id - CHANNEL_ID) % len(self.guilds)]

    def channel_json(self, channel_id: int) -> dict:
        channel = {
            "id": str(channel_id),
            "guild_id": str(self.guild_of(channel_id)),
            "type": 0,
            "position": 0,
            "name": f"table-{channel_id % 1000}",
            "permission_overwrites": [],
            "last_message_id": str(self.latest[channel_id]) if channel_id in self.latest else None,
        }
        if channel_id not in self.threads:
            return channel
        archive = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        return channel | {
            "type": 12 if channel_id in self.private else 11,
            "parent_id": str(self.threads[channel_id]),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": archive | {"locked": channel_id in self.locked},
        }

    def guild_json(self, guild_id: int) -> dict:
        own = [channel for channel in self.channels if self.guild_of(channel) == guild_id]
        everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(ALL_PERMISSIONS)}
        joined = {"joined_at": self.joined_at.get(guild_id, STAMP)}
        return {
            "id": str(guild_id),
            "name": "Fake",
            "owner_id": "999",
            "unavailable": False,
            "member_count": 1,
            "roles": [everyone],
            "channels": [self.channel_json(c) for c in own if c not in self.threads],
            "members": [member_json(APP_ID, ALL_PERMISSIONS) | joined],
        }
