"""Uses the bot as a member would, finding commands in its tree and controls in its messages."""

import re
from itertools import product

import discord
from discord import ComponentType
from simcord import BackendError

from bot.features.onboarding.pages import GO_TO, Step
from bot.ui.discord.router import NOT_YOUR_TABLE
from bot.ui.layout.routes import split_owner, split_pool
from tests.support.casino import components_of, is_versioned
from tests.wire.messages import walk

BALANCES = b"%d,5\n" % (10**17 + 1) + b"%d,-5\n" % (10**17 + 2) * 4
# What is typed for a required option or in a form's field of this name. Any other gets "10".
TYPED = {
    "starts": "2h",
    "duration": "1d",
    "name": "downtown",
    "rule": "decks",
    "value": "2",
    "zone": "UTC",
    "file": ("1", BALANCES),
}


async def untimed(name, action):
    return await action


def commands_in(tree_or_group):
    found = tree_or_group.walk_commands()
    return [each for each in found if isinstance(each, discord.app_commands.Command)]


def kind_of(control):
    """A control's id without its numbers, so that `board:7:net:False:2` is `board:net:False`.

    Ids with numbers never run out, so one control of each kind stands for the rest.
    """
    route, *arguments = split_pool(split_owner(control["custom_id"])[0])[0].split(":")
    if route == "drill":  # Only one of a question's answers can be given.
        del arguments[1:]
    if route == GO_TO.name:  # Set up's pages are numbered.
        return f"{route}:{Step(int(arguments[-1])).name.lower()}"
    return ":".join([route, *(each for each in arguments if re.fullmatch("[A-Za-z_]+", each))])


def controls_of(message):
    return [
        each for each in components_of(message) if "custom_id" in each and not each.get("disabled")
    ]


def find(message, kind):
    """The message's first control of a kind, or of a route, or None if it has none."""
    return next((c for c in controls_of(message) if f"{kind_of(c)}:".startswith(f"{kind}:")), None)


def answers_to(result):
    return [message for message in (result.response, *result.followups) if message]


class Walker:
    """Runs commands and uses controls in `channel`, and notes which of them it has reached.

    Each action is awaited through `watch`, with its name, so that a benchmark can time it.
    """

    def __init__(self, casino, language="auto", watch=untimed):
        self.casino, self.language, self._watch = casino, language, watch
        self.channel = casino.channel
        self.typed = TYPED | {"member": casino.bob, "role": casino.guild.roles["Staff"]}
        self.tried = set()  # The kinds of control that exploring has no need to use.
        self.left_out = set()  # The ids of forms that exploring must not submit.
        self.reached = set()  # Commands, with their slash, and routes.

    def unreached(self):
        """The bot's commands and routes that have not been used."""
        bot = self.casino.bot
        commands = {f"/{each.qualified_name}" for each in commands_in(bot.tree)}
        return sorted((commands | set(bot.router._handlers)) - self.reached)

    async def run(self, who, command, note="", /, **options):
        """Run a slash command. A note gives this use of it a name of its own."""
        self.reached.add(f"/{command}")
        action = who.slash(self.channel, command, **options)
        return await self._act(who, f"/{command} {note}", action)

    async def run_every_way(self, who, command):
        """Run a command with its required options and each choice, and explore the answers."""
        name, parameters = command.qualified_name, command.parameters
        required = {each.name: self._type(each.name) for each in parameters if each.required}
        if command.name == "language":
            required["name"] = self.language
        for option in (each.name for each in parameters if each.autocomplete):
            filled = {key: value for key, value in required.items() if key != option}
            suggesting = who.autocomplete(self.channel, name, option, "", **filled)
            await self._act(who, f"/{name} suggesting {option}", suggesting)
        offered = {
            each.name: each.choices for each in parameters if each.choices and not each.required
        }
        for choices in product(*offered.values()):
            chosen = {key: choice.value for key, choice in zip(offered, choices, strict=True)}
            note = " ".join(f"{key}:{value}" for key, value in chosen.items())
            await self.explore(who, await self.run(who, name, note, **required | chosen))

    async def tap(self, who, message, kind, note=""):
        control = find(message, kind)
        assert control, f"{kind} is not among {[kind_of(each) for each in controls_of(message)]}"
        return await self.use(who, message, control, note=note)

    async def use(self, who, message, control, choice=None, note=""):
        """Tap a button, or pick a choice from a menu."""
        custom_id, kind = control["custom_id"], kind_of(control)
        if split_owner(custom_id)[1] not in (None, who.id):
            kind = NOT_YOUR_TABLE()
        if choice is None:
            action = who.click(message, custom_id=custom_id)
        else:
            action = who.select(message, [choice], custom_id=custom_id)
        return await self._use_route(who, kind, action, note)

    async def submit(self, who, shown):
        """Fill in the form that an interaction has opened."""
        parts = (each for each in walk(shown.modal["components"]) if "custom_id" in each)
        values = {
            each["custom_id"]: each.get("value") or self._type(each["custom_id"]) for each in parts
        }
        action = who.submit_modal(shown, values)
        return await self._use_route(who, kind_of(shown.modal), action, "(form)")

    async def explore(self, who, result):
        """Submit an answer's form, or use each of its new controls and all that they lead to.

        Tables are left alone, because a tap there changes what the other buttons would do.
        """
        if result.modal:
            if result.modal["custom_id"] not in self.left_out:
                await self.explore(who, await self.submit(who, result))
            return
        for message in answers_to(result):
            if not is_versioned(message):
                await self.explore_message(who, message)

    async def explore_message(self, who, message):
        components, backend = message.components, self.casino.env.backend
        controls = {kind_of(each): each for each in controls_of(message)}
        new = [control for kind, control in controls.items() if kind not in self.tried]
        self.tried.update(controls)
        for control in new:
            for choice in self._choices(control):
                try:  # The last tap may have redrawn the message, so put its controls back.
                    backend.get_message(message.channel_id, message.id).components = components
                except BackendError:  # It has been deleted.
                    self.tried -= {kind_of(each) for each in new[new.index(control) :]}
                    return
                await self.explore(who, await self.use(who, message, control, choice))

    async def explore_table(self, set_up):
        """Use each new control of a table. `set_up` returns a player and such a table, afresh."""
        while True:
            who, table = await set_up()
            new = [each for each in controls_of(table) if kind_of(each) not in self.tried]
            if new:
                await self.explore(who, await self.use(who, table, new[0]))
            if len(new) <= 1:
                return

    def _type(self, name):
        return self.typed.get(name, "10")

    def _choices(self, control):
        """What to pick from a control. The first and last of a menu's options stand for all."""
        match ComponentType(control["type"]):
            case ComponentType.button:
                return [None]
            case ComponentType.role_select:
                return [self.typed["role"]]
            case ComponentType.channel_select:
                return [self.casino.channel]
        return list(dict.fromkeys(control["options"][at]["value"] for at in (0, -1)))

    async def _use_route(self, who, kind, action, note):
        self.tried.add(kind)
        self.reached.add(kind.partition(":")[0])
        return await self._act(who, f"{kind} {note}", action)

    async def _act(self, who, name, action):
        # No time passes between actions, so they would count as double taps and as a flood.
        self.casino.bot.router.taps.lift_finger(self.channel.id, who.id)
        self.casino.bot.flood_guard.forgive(who.id)
        return await self._watch(name.strip(), action)
