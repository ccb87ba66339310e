"""A user in a channel, who knows only commands, labels and what is on screen."""

import copy
import re

import discord
from cachetools import LRUCache

from testkit.standin.exchange import AUTOCOMPLETE, COMMAND, COMPONENT, Exchange
from testkit.standin.ids import APPLICATION_ID, member_payload, snowflake, user_payload
from testkit.standin.message import ROLE_MENU, attachment_payload
from testkit.standin.world import PRIVATE_THREAD

TEXT_INPUT, USER, ATTACHMENT = 4, 6, 11
_USUAL = (
    "view_channel",
    "send_messages",
    "read_message_history",
    "use_external_apps",
    "create_public_threads",
    "create_private_threads",
    "send_messages_in_threads",
)


class Player:
    def __init__(self, standin, name, channel, **permissions):
        self.standin, self.name, self.channel, self.id = standin, name, channel, snowflake()
        self.permissions = discord.Permissions(**dict.fromkeys(_USUAL, True) | permissions)
        self.roles = []
        self._first_shown = LRUCache(50)
        self.payload = standin.users[self.id] = user_payload(self.id, name)
        if channel and channel.guild:
            channel.guild.members[self.id] = self

    def at(self, channel):
        elsewhere = copy.copy(self)
        elsewhere.channel = channel
        return elsewhere

    def say(self, words):
        return self.channel.post({"content": words}, author=self.payload)

    def public_thread(self, name="The cellar", *, on=None):
        """Under their channel, and made from the message `on` if given. `player.at(thread)` goes there."""
        return self.channel.thread(name, owner=self, on=on)

    def private_thread(self, *others, name="A word aside", with_bot=True):
        """Without the bot, it hears and reads nothing there until someone mentions it."""
        thread = self.channel.thread(name, PRIVATE_THREAD, owner=self)
        for user_id in [other.id for other in others] + [APPLICATION_ID] * with_bot:
            thread.add_member(user_id)
        return thread

    def attach_covered(self, name):
        """Discord flags the file as a spoiler, and leaves its name as it was."""
        body = {"attachments": [{"filename": name, "is_spoiler": True}]}
        return self.channel.post(body, [(name, b"file")], author=self.payload)

    def forward(self, message):
        return self.channel.post(message.as_forwarded(), author=self.payload)

    def invite_to_activity(self):
        return self.channel.post({"activity": {"type": 3, "party_id": "spotify:1"}}, author=self.payload)

    def say_through_pluralkit(self, name, words, *, repeated=False):
        """A name is `repeated` if the message before had it too, and was someone else's."""
        name += "\u200a\u17b5" if repeated else "\u17b5" * (len(name) == 1)
        return self.channel.proxy(re.sub("(?i)c(?=lyde)|d(?=iscord)", "\\g<0>\u200a", name), words)

    def slash(self, command, /, **options):
        """An option may be a `Player`, or a file as (name, bytes)."""
        return Exchange(self, COMMAND, self._command(command, options))

    def autocomplete(self, command, focused, /, **options):
        return Exchange(self, AUTOCOMPLETE, self._command(command, options, focused))

    def message_menu(self, name, message):
        resolved = {"messages": {str(message.id): message.payload()}}
        data = {"id": "1", "name": name, "type": 3, "target_id": str(message.id), "resolved": resolved}
        return Exchange(self, COMMAND, data)

    def as_a_phone_shows(self, modal):
        """A box holds what it first held, if its own id or its form's has been seen before."""
        shown = copy.deepcopy(modal)
        for place, box in enumerate(part.get("component", {}) for part in shown["components"]):
            if box.get("type") == TEXT_INPUT:
                for key in (box["custom_id"], (modal["custom_id"], place)):
                    box["value"] = self._first_shown.setdefault(key, box.get("value", ""))
        return shown

    def find(self, label, on=None):
        """The newest button or option in sight whose label is, or else holds, `label`."""
        history = [on] if on else self.channel.history(self)
        for message in reversed(history):
            controls = list(message.controls())
            if found := [c for c in controls if c[0] == label] or [c for c in controls if label in c[0]]:
                return message, *found[0][1:]
        raise AssertionError(f"{self.name} sees no {label!r} in:\n{history[-2:]}")

    def press(self, label, on=None):
        message, custom_id, value = self.find(label, on)
        return self.press_id(custom_id, message, None if value is None else [value])

    def choose(self, *labels):
        """Picks several options of one menu."""
        message, custom_id, _ = self.find(labels[0])
        return self.press_id(custom_id, message, [self.find(label, message)[2] for label in labels])

    def pick(self, placeholder, *chosen, on=None):
        """Picks channels or roles, or none, in the newest such menu whose placeholder holds these words."""
        history = [on] if on else self.channel.history(self)
        found = [
            (m, picker) for m in history for picker in m.pickers() if placeholder in picker["placeholder"]
        ]
        assert found, f"{self.name} sees no {placeholder!r} in:\n{history[-2:]}"
        message, picker = found[-1]
        own = {} if picker["type"] == ROLE_MENU else {"permissions": str(self.permissions.value)}
        resolved = {"channels" if own else "roles": {str(each.id): each.payload() | own for each in chosen}}
        data = {"component_type": picker["type"], "values": [str(each.id) for each in chosen]}
        data |= {"custom_id": picker["custom_id"], "resolved": resolved}
        return Exchange(self, COMPONENT, data, message)

    def press_id(self, custom_id, on=None, values=None):
        """Presses what may no longer be on screen, as a double tap or a stale client does."""
        data = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        source = on or self.channel.post({"content": "An old message."})
        return Exchange(self, COMPONENT, data | {"custom_id": custom_id}, source)

    def _command(self, command, options, focused=None):
        path, level = [], self.standin.commands
        for name in command.split():
            path.append(next((declared for declared in level if declared["name"] == name), None))
            assert path[-1], f"Discord has not been told of /{command}"
            level = path[-1].get("options", [])
        kinds, resolved = {option["name"]: option["type"] for option in level}, {}
        given = [
            {"name": name, "type": kinds[name], "value": self._value(kinds[name], value, resolved)}
            | ({"focused": True} if name == focused else {})
            for name, value in options.items()
        ]
        for declared in reversed(path[1:]):
            given = [{"name": declared["name"], "type": declared["type"], "options": given}]
        return {
            "id": path[0]["id"],
            "name": path[0]["name"],
            "type": 1,
            "options": given,
            "resolved": resolved,
        }

    def upload(self, file, resolved):
        """The id of a (name, bytes) that goes with a command or a form."""
        id_ = snowflake()
        self.standin.uploads[id_] = file[1]
        resolved.setdefault("attachments", {})[str(id_)] = attachment_payload(self.standin, *file, id_)
        return str(id_)

    def _value(self, kind, value, resolved):
        if kind == USER:
            resolved.setdefault("users", {})[str(value.id)] = value.payload
            if self.channel.guild:
                resolved.setdefault("members", {})[str(value.id)] = member_payload(
                    value.permissions, value.roles
                )
            return str(value.id)
        if kind == ATTACHMENT:
            return self.upload(value, resolved)
        return value
