"""Discord's size limits, written apart from `bot.ui.limits` so that a slip there cannot hide itself."""

import re
from collections import Counter

from testkit.standin.rest import message_bytes

BUTTON, TEXT_INPUT, TEXT_DISPLAY, LABEL, CHECKBOXES = 2, 4, 10, 18, 22
MESSAGE, UPDATE, CHOICES, MODAL = 4, 7, 8, 9
MESSAGE_MENU = 3


def breaches(method, path, body):
    """What Discord would refuse in one request."""
    if path.endswith("/callback"):
        kind, data = body["type"], body.get("data") or {}
        checks = {MESSAGE: _new_message, UPDATE: _message, CHOICES: _choices, MODAL: _modal}
        return list(checks[kind](data)) if kind in checks else []
    if method in ("POST", "PATCH") and re.search(r"^/webhooks/|/messages(/\d+)?$", path):
        return list((_new_message if method == "POST" else _message)(body))
    if method == "PUT" and path.endswith("/commands"):
        return list(_commands(body))
    if method == "POST" and path.endswith("/threads"):
        first = _new_message(body["message"]) if "message" in body else ()
        return [*_size("a thread's name", body["name"], 100, least=1), *first]
    return []


def assert_within_limits(requests):
    """`requests` are (method, path, body)."""
    found = [f"{method} {path}: {b}" for method, path, body in requests for b in breaches(method, path, body)]
    assert not found, "\n".join(found)


def components_of(parts):
    """Every component, however deep."""
    for part in parts or ():
        yield part
        yield from components_of([part["component"]] if "component" in part else part.get("components"))


def _size(what, value, most, least=0):
    size = len(value.strip() if least and isinstance(value, str) else value or ())
    if size < least or len(value or ()) > most:
        yield f"{what} has size {len(value or ())}, outside {least} to {most}: {str(value)[:80]!r}"


def _unique(what, values):
    yield from (f"{what} {value!r} is repeated" for value, times in Counter(values).items() if times > 1)


def _new_message(body):
    if not (
        (body.get("content") or "").strip() or any(map(body.get, ("embeds", "components", "attachments")))
    ):
        yield "the message is empty"
    yield from _message(body)


def _message(body):
    embeds, rows, files = (body.get(key) or () for key in ("embeds", "components", "attachments"))
    if (size := message_bytes(body)) > 9000:
        yield f"the message has {size} bytes, over 9000: {str(body)[:200]}"
    yield from _size("the plain text", body.get("content"), 2000)
    yield from _size("the list of embeds", embeds, 10)
    texts = [text for embed in embeds for text in _embed_texts(embed)]
    for text in texts:
        yield from _size(*text)
    yield from _size("the text of all embeds", "".join(text[1] or "" for text in texts), 6000)
    for embed in embeds:
        yield from _size("the list of fields", embed.get("fields"), 25)
        if not any(map(embed.get, ("title", "description", "fields", "image", "footer"))):
            yield "an embed is empty"
    yield from _size("the list of rows", rows, 5)
    for row in rows:
        only_buttons = all(item["type"] == BUTTON for item in row["components"])
        yield from _size("a row", row["components"], 5 if only_buttons else 1, least=1)
    yield from _components(rows)
    yield from _size("the list of files", files, 10)
    for file in files:
        yield from _size("alt text", file.get("description"), 1024)
    yield from _size("the list of users to ping", (body.get("allowed_mentions") or {}).get("users"), 100)


def _embed_texts(embed):
    yield "an embed's title", embed.get("title"), 256
    yield "an embed's description", embed.get("description"), 4096
    yield "a footer", embed.get("footer", {}).get("text"), 2048
    yield "an author's name", embed.get("author", {}).get("name"), 256
    for field in embed.get("fields", ()):
        yield "a field's name", field["name"], 256, 1
        yield "a field's value", field["value"], 1024, 1


def _modal(body):
    has_boxes = any(part["type"] == CHECKBOXES for part in components_of(body["components"]))
    if has_boxes and (size := message_bytes(body)) > 9000:
        yield f"the form has {size} bytes, over 9000: {str(body)[:200]}"
    yield from _size("a form's title", body["title"], 45, least=1)
    yield from _size("a custom_id", body["custom_id"], 100, least=1)
    yield from _size("the list of a form's parts", body["components"], 5, least=1)
    yield from _components(body["components"])


def _components(rows):
    parts = list(components_of(rows))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    yield from _unique("the custom_id", ids)
    for custom_id in ids:
        yield from _size("a custom_id", custom_id, 100)
    for part in parts:
        if part["type"] == BUTTON:
            yield from _size("a button's label", part.get("label") or "", 80, least=int("emoji" not in part))
        elif part["type"] == LABEL:
            yield from _size("a form's label", part["label"], 45, least=1)
            yield from _size("a label's description", part.get("description"), 100)
        elif part["type"] == TEXT_DISPLAY:
            yield from _size("a form's note", part["content"], 4000, least=1)
        elif part["type"] == TEXT_INPUT:
            yield from _box(part)
        elif "options" in part:
            yield from _select(part)


def _box(box):
    most = box.get("max_length", 4000)
    if not 1 <= most <= 4000:
        yield f"a box takes {most} characters, outside 1 to 4000"
    yield from _size("a box's text", box.get("value"), most)
    yield from _size("a box's placeholder", box.get("placeholder"), 100)


def _select(select):
    options, most = select["options"], select.get("max_values", 1)
    yield from _size("the list of options", options, 10 if select["type"] == CHECKBOXES else 25, least=1)
    yield from _size("a menu's placeholder", select.get("placeholder"), 150)
    yield from _size("the list of ticked options", [o for o in options if o.get("default")], most)
    if not select.get("min_values", 1) <= most <= len(options):
        yield f"a menu lets {most} of {len(options)} options be chosen"
    yield from _unique("the option value", (option["value"] for option in options))
    for option in options:
        yield from _size("an option's label", option["label"], 100, least=1)
        yield from _size("an option's value", option["value"], 100, least=1)
        yield from _size("an option's description", option.get("description"), 100)


def _choices(holder):
    yield from _size("the list of choices", holder.get("choices"), 25)
    for choice in holder.get("choices") or ():
        yield from _size("a choice's name", choice["name"], 100, least=1)
        yield from _size("a choice's value", str(choice["value"]), 100)


def _commands(commands):
    yield from _size("the list of message menus", [c for c in commands if c.get("type") == MESSAGE_MENU], 5)
    for command in commands:
        nodes = list(_tree(command))
        for node in nodes:
            yield from _size("a command's name", node["name"], 32, least=1)
            yield from _size("a command's description", node.get("description"), 100)
            yield from _size("the list of a command's children", node.get("options"), 25)
            yield from _choices(node)
        parts = [*nodes, *(choice for node in nodes for choice in node.get("choices") or ())]
        text = "".join(str(part.get(key, "")) for part in parts for key in ("name", "description", "value"))
        yield from _size(f"the text of /{command['name']}", text, 8000)


def _tree(node):
    yield node
    for child in node.get("options") or ():
        yield from _tree(child)


def sent_to_simcord(env):
    return [(request.method, request.path, request.json or {}) for request in env.http_requests]


def sent_to_standin(standin):
    return [(request.method, request.path, request.body) for request in standin.requests]
