"""A message, as Discord keeps it and as a player reads it."""

import re
from datetime import UTC, datetime

from testkit.standin.errors import ApiError
from testkit.standin.ids import EPHEMERAL, LOADING, LONG_AGO, snowflake

NOT_TYPED = ("activity", "message_snapshots", "sticker_items")
"""What a person's message can hold with no content."""
_SPOILER = 1 << 3
_FORWARD = 1
_HAS_THREAD = 1 << 5
_BUTTON, ROLE_MENU, CHANNEL_MENU = 2, 6, 8
_COPIED = ("type", "content", "embeds", "attachments", "timestamp", "edited_timestamp", "flags", "mentions")


def as_typed(text):
    """`text` with each tappable command written as the bot's source writes it."""
    return re.sub(r"(?<!\\)<(/[\w -]+):\d+>", r"`\1`", text)


class Message:
    def __init__(self, channel, author, only_for, exchange, id_=None):
        self.id, self.channel, self.author, self.only_for = id_ or snowflake(), channel, author, only_for
        self.kind = 0
        self.caused_by = exchange and exchange.player
        """Whom the reply names as its cause."""
        self.cause = exchange and {
            "id": str(exchange.id),
            "type": exchange.kind,
            "user": exchange.player.payload,
        }
        self.options = exchange.data.get("options", []) if exchange else []
        """What whoever sees a reply can read of the command that caused it."""
        self.replies_to = exchange and exchange.source
        """The pressed message, above which a client draws a reply, or says that it was deleted."""
        self.content, self.embeds, self.components, self.files = "", [], [], {}
        self.loading = self._written = False
        self.pinged = set()
        self.webhook_id = None
        self.pinned, self.edited_at = False, None
        self.not_typed, self.covered_files = {}, set()

    def __repr__(self):
        return self.text

    @property
    def text(self):
        """Everything that it says, its embeds and labels included."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name")]
            parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
            parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
        parts += [f"[{label}]" for label, _, _ in self.controls()]
        parts += [f"[{picker['placeholder']}]" for picker in self.pickers()]
        return as_typed("\n".join(part for part in parts if part))

    def controls(self):
        """(label, custom_id, option value or None) for each enabled button and menu option."""
        for row in self.components:
            for item in row["components"]:
                if "options" in item:
                    yield from ((o["label"], item["custom_id"], o["value"]) for o in item["options"])
                elif item["type"] == _BUTTON and "custom_id" in item and not item.get("disabled"):
                    yield item.get("label", ""), item["custom_id"], None

    def pickers(self):
        """Its menus of channels or roles, which list no options of their own."""
        items = (item for row in self.components for item in row["components"])
        return [item for item in items if item["type"] in (ROLE_MENU, CHANNEL_MENU)]

    def write(self, body, files=()):
        if self._written and self.channel.archived and not self.only_for:
            raise ApiError(50083)
        self.content = body.get("content", self.content) or ""
        self.embeds = body.get("embeds", self.embeds) or []
        self.components = body.get("components", self.components) or []
        self.files = dict(files) if "attachments" in body else self.files | dict(files)
        self.loading = bool(body.get("flags", 0) & LOADING)
        if not self._written:  # Edits notify nobody.
            self.not_typed = {key: body[key] for key in NOT_TYPED if key in body}
            if "message_snapshots" in body:
                self.not_typed["message_reference"] = body["message_reference"]
            self.covered_files = {
                each["filename"] for each in body.get("attachments", ()) if each.get("is_spoiler")
            }
            allowed = body.get("allowed_mentions", {"parse": ["users"]})
            named = {int(user) for user in re.findall(r"<@!?(\d+)>", self.content)}
            listed = {int(user) for user in allowed.get("users", ())}
            self.pinged = named if "users" in allowed.get("parse", ()) else named & listed
        self._written = True

    def edit(self, words):
        """As its writer does."""
        self.content, self.edited_at = words, datetime.now(UTC).isoformat()
        self.channel.dispatch("MESSAGE_UPDATE", self.payload())

    def delete(self):
        del self.channel.messages[self.id]
        self.loading = False
        self.channel.dispatch("MESSAGE_DELETE", {"id": str(self.id)} | self.channel.where)

    def as_forwarded(self):
        """The body of a forward, which has no content and does not name the writer."""
        payload, where = self.payload(), {key: value for key, value in self.channel.where.items() if value}
        return {
            "message_reference": {"type": _FORWARD, "message_id": str(self.id)} | where,
            "message_snapshots": [{"message": {key: payload[key] for key in _COPIED}}],
        }

    def payload(self):
        standin, guild = self.channel.standin, self.channel.guild
        has_thread = self.id in standin.channels and not self.channel.parent
        optional = {"guild_id": guild and guild.id, "webhook_id": self.webhook_id}
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": self.kind,
            "author": self.author,
            "timestamp": LONG_AGO,
            "edited_timestamp": self.edited_at,
            "pinned": self.pinned,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [
                attachment_payload(standin, name, data) | {"flags": _SPOILER * (name in self.covered_files)}
                for name, data in self.files.items()
            ],
            "flags": (EPHEMERAL if self.only_for else 0)
            | (LOADING if self.loading else 0)
            | _HAS_THREAD * has_thread,
            "mention_roles": [],
            "mentions": [standin.users[user] for user in self.pinged if user in standin.users],
            **({"interaction_metadata": self.cause} if self.cause else {}),
            **self.not_typed,
        } | {key: str(value) for key, value in optional.items() if value}


def attachment_payload(standin, name, data, attachment_id=0):
    url = f"{standin.url}/attachments/{attachment_id}"
    return {"id": str(attachment_id), "filename": name, "size": len(data), "url": url, "proxy_url": url}
