"""Lists what the bot offers to players, hosts and other programs, as plain data.

At a release, run `python -m tests.released.interfaces.listing`. It writes a file named for the version,
and will not overwrite one.
"""

import ast
import asyncio
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
from importlib.metadata import version
from pathlib import Path

import aiohttp

from bot.app import create_bot
from bot.cli import main
from bot.settings import Settings
from testkit.standin.process import free_port

PACKAGES = ("bot.games", "bot.roller")
ALSO_OFFERED = {
    "bot.app": ("create_bot",),
    "bot.settings": ("Settings", "SettingsError", "bare_token", "load_settings"),
}
PATHS = ("/healthz", "/metrics")
REQUIRED = "required"

_SUBCOMMANDS = (1, 2)
_ACCESS = ("type", "contexts", "integration_types", "nsfw", "default_member_permissions")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


async def listing():
    async with create_bot(Settings(database_url="never-opened.db")) as bot:
        await bot.add_cogs()
        return {
            "commands": dict(_commands(bot.tree)),
            "settings": {name: _default(field.default) for name, field in Settings.model_fields.items()},
            "command line": dict(_command_line()),
            "routes": await _routes(bot.monitor),
            "python": dict(_python()),
        }


def _commands(tree):
    for command in tree.get_commands():
        declared = command.to_dict(tree)
        access = {key: declared.get(key) for key in _ACCESS}
        for name, options in _leaves(declared, declared["name"]):
            yield name, {"access": access, "options": {option["name"]: _option(option) for option in options}}


def _leaves(declared, name):
    children = declared.get("options", ())
    if not any(child["type"] in _SUBCOMMANDS for child in children):
        yield name, children
        return
    for child in children:
        yield from _leaves(child, f"{name} {child['name']}")


def _option(declared):
    option = {key: declared[key] for key in ("type", REQUIRED, "autocomplete", *_BOUNDS) if key in declared}
    return option | ({"choices": [c["value"] for c in declared["choices"]]} if "choices" in declared else {})


def _command_line():
    for name, command in {"": main, **main.commands}.items():
        parameters = [
            f"{spelling}{'' if getattr(each, 'is_flag', True) else ' VALUE'}"
            f"={REQUIRED if each.required else _default(each.default)}"
            for each in command.params
            for spelling in each.opts
        ]
        # Arguments come first, as their places matter.
        yield f"tableside {name}".strip(), sorted(parameters, key=lambda each: each.startswith("-"))


async def _routes(monitor):
    port = free_port()
    async with monitor.serving("127.0.0.1", port), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        health, metrics = [await (await http.get(path)).text() for path in PATHS]
    kinds = [line.removeprefix("# TYPE ") for line in metrics.splitlines() if line.startswith("# TYPE table")]
    return dict(zip(PATHS, (list(json.loads(health)), kinds), strict=True))


def _python():
    offered = dict(ALSO_OFFERED)
    for package in map(importlib.import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            offered[found.name] = _defined_in(importlib.import_module(found.name))
    for module, names in offered.items():
        for name in names:
            yield f"{module}:{name}", described(getattr(importlib.import_module(module), name))


def _defined_in(module):
    names = []
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = getattr(statement, "targets", None) or [statement.target]
            nodes = (node for target in targets for node in ast.walk(target))
            names += [node.id for node in nodes if isinstance(node, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def described(thing):
    """A function's parameters, a class's own members and constructor, or just that there is such a name."""
    if inspect.isroutine(thing):
        return {"parameters": _parameters(thing)}
    if not inspect.isclass(thing) or not getattr(thing, "__module__", "").startswith("bot."):
        return {}
    ours = [base for base in thing.__mro__ if base.__module__.startswith("bot.")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    members = {name: getattr(thing, name, None) for name in sorted(names) if not name.startswith("_")}
    description = {
        "members": {n: _parameters(m) if inspect.isroutine(m) else None for n, m in members.items()},
        "abstract": sorted(getattr(thing, "__abstractmethods__", ())),
    }
    if issubclass(thing, enum.Enum):
        description["values"] = [f"{member.name}={member.value!r}" for member in thing]
    if dataclasses.is_dataclass(thing) or issubclass(thing, tuple) or "__init__" in vars(thing):
        description["parameters"] = _parameters(thing)
    return description


def _parameters(function):
    """Each as "name=default". One that can only be named starts with a colon."""
    signs = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": ":**"}
    return [
        f"{signs.get(each.kind.name, '')}{each.name}="
        + (REQUIRED if each.default is each.empty and "VAR" not in each.kind.name else _default(each.default))
        for each in inspect.signature(function).parameters.values()
    ]


def _default(value):
    """A default that is not a plain value may gain fields, or differ between machines."""
    return repr(value) if isinstance(value, str | int | float | tuple | None) else "..."


if __name__ == "__main__":
    with Path(__file__).with_name(f"{version('tableside')}.json").open("x", encoding="utf-8") as file:
        sections = (
            f' "{section}": {{\n'
            + ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
            + "\n }"
            for section, entries in asyncio.run(listing()).items()
        )
        file.write("{\n" + ",\n".join(sections) + "\n}\n")
