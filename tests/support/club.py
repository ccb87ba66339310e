"""A simulated server in which tests play as users do: by commands, labels and what is on screen."""

import discord
from simcord.results import ResponseMessage

from bot.app import FEATURES, Tableside
from bot.practice.threads import add_thread_rules
from testkit.dice import Scripted
from testkit.standin.message import as_typed

_ALSO_BY_DEFAULT = discord.Permissions(create_private_threads=True)
"""What a new server on Discord gives everyone, and simcord's does not."""


def text_of(message):
    """Everything that a message says, its embeds and labels included."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    parts += [f"[{label}]" for label, _, _ in controls_of(message)]
    parts += [f"[{picker.placeholder}]" for picker in pickers_of(message)]
    return as_typed("\n".join(part for part in parts if part))


def controls_of(message):
    """(label, custom_id, option value or None) for each enabled button and menu option."""
    for row in getattr(message, "message", message).components:
        for item in row.children:
            if isinstance(item, discord.SelectMenu):
                yield from ((option.label, item.custom_id, option.value) for option in item.options)
            elif not item.disabled and item.custom_id:
                yield item.label, item.custom_id, None


def pickers_of(message):
    """Its menus of channels or roles, which list no options of their own."""
    items = (item for row in getattr(message, "message", message).components for item in row.children)
    return [item for item in items if isinstance(item, discord.SelectMenu) and not item.options]


def form_controls(modal):
    """A form's inputs by key."""
    controls = [part["component"] for part in modal["components"] if "component" in part]
    return {control["custom_id"].partition("~")[0]: control for control in controls}


class Seen:
    """What came of one interaction: its replies, and the ordinary messages that were sent for it.

    `edited` stands in where there are none, as when a form changes the panel where it is.
    """

    def __init__(self, player, result, sent=(), edited=(), untouched=None):
        assert result.acknowledged, "the interaction was not answered"
        self.player, self.result, self.modal = player, result, result.modal
        found = {m.id: m for m in (*sent, result.response, *result.followups) if m and m.id != untouched}
        self.messages = sorted(found.values() or edited, key=lambda message: message.id)
        self.text = "\n".join(text_of(message) for message in self.messages)
        self.private = "\n".join(text_of(message) for message in self.messages if message.ephemeral)
        self.public = "\n".join(text_of(message) for message in self.messages if not message.ephemeral)

    @property
    def pictured(self):
        """What its pictures' descriptions say."""
        messages = (getattr(message, "message", message) for message in self.messages)
        return "\n".join(file.description or "" for message in messages for file in message.attachments)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text or repr(self.modal)

    def shown(self, key):
        """What the form's field holds as it opens."""
        control = form_controls(self.modal)[key]
        if "options" in control:
            return [option["value"] for option in control["options"] if option.get("default")]
        return [] if control["type"] == discord.ComponentType.file_upload.value else control.get("value", "")

    async def fill(self, /, **answers):
        """Submits the form that opened. Fields left out keep what they showed. A file is (name, bytes)."""
        assert self.modal, f"no form opened: {self.text}"
        controls = form_controls(self.modal)
        assert answers.keys() <= controls.keys(), f"the form has {list(controls)}"
        values = {}
        for key, control in controls.items():
            value = answers.get(key, self.shown(key))
            values[control["custom_id"]] = (
                [value] if "options" in control and isinstance(value, str) else value
            )
        return await self.player.see(self.player.member.submit_modal(self.result, values))


class Player:
    def __init__(self, club, member, channel):
        self.club, self.member, self.channel = club, member, channel
        self.id, self.name = member.id, member.name

    def at(self, channel):
        return type(self)(self.club, self.member, channel)

    async def see(self, action):
        env = self.club.env
        before, newest = len(env.http_requests), max(env.backend.messages.get(self.channel.id, ()), default=0)
        result = await action
        edits = {r.path.rpartition("/")[2] for r in env.http_requests[before:] if r.method == "PATCH"}
        here = [ResponseMessage(env, m) for m in env.backend.messages.get(self.channel.id, {}).values()]
        # simcord gives the pressed message as the response to a mere acknowledgement.
        only_acknowledged = result.deferred and result.response and "@original" not in edits
        untouched = result.response.id if only_acknowledged and result.response.id <= newest else None
        sent, edited = [m for m in here if m.id > newest], [m for m in here if str(m.id) in edits]
        return Seen(self, result, sent, edited, untouched)

    async def slash(self, command, /, **options):
        options = {
            name: getattr(value, "member", value) if isinstance(value, Player) else value
            for name, value in options.items()
        }
        return await self.see(self.member.slash(self.channel, command, **options))

    async def say(self, words):
        return await self.member.send(self.channel, words)

    def find(self, label, on=None):
        """The newest button or option in this player's sight whose label is, or else holds, `label`."""
        for message in [on] if on else reversed(self.channel.history(viewer=self.member)):
            controls = list(controls_of(message))
            found = [c for c in controls if c[0] == label] or [c for c in controls if label in c[0]]
            if found:
                return message, *found[0][1:]
        raise AssertionError(f"{self.name} sees no {label!r} in:\n{text_of(on or self.channel.last_message)}")

    async def press(self, label, on=None):
        message, custom_id, value = self.find(label, on)
        if value is None:
            return await self.see(self.member.click(message, custom_id=custom_id))
        return await self.see(self.member.select(message, [value], custom_id=custom_id))

    async def tool(self, label):
        """Presses one of the Narrator's tools in Two Dice."""
        await self.press("Narrator's tools", await self.club.panel_message())
        return await self.press(label)

    async def other_move(self, label):
        await self.press("Other moves", await self.club.panel_message())
        return await self.press(label)

    async def choose(self, *labels):
        """Picks several options of one menu."""
        message, custom_id, _ = self.find(labels[0])
        values = [self.find(label, message)[2] for label in labels]
        return await self.see(self.member.select(message, values, custom_id=custom_id))

    async def pick(self, placeholder, *chosen):
        """Picks channels or roles, or none, in the newest such menu whose placeholder holds these words."""
        for message in reversed(self.channel.history(viewer=self.member)):
            for picker in pickers_of(message):
                if placeholder in picker.placeholder:
                    return await self.see(self.member.select(message, chosen, custom_id=picker.custom_id))
        raise AssertionError(f"{self.name} sees no {placeholder!r} in:\n{text_of(self.channel.last_message)}")

    async def choose_id(self, custom_id, *values):
        """The same for a menu that may no longer be on screen."""
        options = [discord.SelectOption(label=value) for value in values]
        menu = discord.ui.Select(custom_id=custom_id, options=options, max_values=len(values))
        view = discord.ui.View(timeout=None).add_item(menu)
        view.stop()
        message = await self.club.bot.get_partial_messageable(self.channel.id).send(view=view)
        return await self.see(self.member.select(message, list(values), custom_id=custom_id))

    async def press_id(self, custom_id):
        """Presses a button that may no longer be on screen, as a double tap or a stale client does."""
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="old", custom_id=custom_id))
        view.stop()
        message = await self.club.bot.get_partial_messageable(self.channel.id).send(view=view)
        return await self.see(self.member.click(message, custom_id=custom_id))


class Club:
    def __init__(self, env, settings, features=FEATURES):
        self.env, self.settings, self.features = env, settings, features
        self.guild = env.create_guild()
        add_thread_rules(env, self.guild)
        everyone = env.backend.get_role(self.guild.id, self.guild.id)
        allowed = everyone.permissions | _ALSO_BY_DEFAULT.value
        env.backend.edit_role(self.guild.id, everyone.id, {"permissions": allowed})
        self.channel = self.guild.create_text_channel("games")
        self.ada, self.ben, self.cleo = (self.player(name) for name in ("Ada", "Ben", "Cleo"))
        self._dice = None

    @property
    def bot(self):
        return self.env.bot

    @property
    def engine(self):
        return self.bot.services.engine

    def player(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return Player(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def will_roll(self, *faces):
        """From now on the tables' dice are scripted."""
        self._dice = self._dice or Scripted()
        self._dice.will_show(*faces)
        self.engine.faces = self._dice.faces

    async def restart(self):
        await self.engine.database.close()
        await self.env.restart_bot(Tableside(self.settings, self.features))
        if self._dice:
            self.will_roll()

    async def table(self, channel=None):
        return await self.engine.at((channel or self.channel).id)

    def public(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def transcript(self, channel=None):
        return "\n\n".join(text_of(message) for message in self.public(channel))

    def pinged(self):
        """Every account that a message has been allowed to notify, in order."""
        bodies = [r.json.get("data") or r.json for r in self.env.http_requests if isinstance(r.json, dict)]
        return [int(user) for body in bodies for user in body.get("allowed_mentions", {}).get("users", [])]

    async def panel_message(self, channel=None):
        panel_id = (await self.table(channel)).panel_id
        return next(message for message in self.public(channel) if message.id == panel_id)

    async def panel(self, channel=None):
        return text_of(await self.panel_message(channel))
