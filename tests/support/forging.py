"""What a forger does to an export, and what `verify` then says of it."""

import io
import json
from copy import deepcopy

from bot.engine.dice import keyed_face
from bot.engine.export.layout import checksum
from bot.engine.export.reading import read_export
from bot.engine.export.verify.checking_dice import audit
from bot.engine.moves import End
from testkit.direct import ADA
from testkit.exports import export_of
from testkit.wander import GAMES


def checked(data):
    sums = " ".join(map(checksum, [data["state"], *data["log"]]))
    return audit(read_export(io.BytesIO(json.dumps(data | {"checksums": sums}).encode()), GAMES))


def fault(data):
    return next(iter(checked(data).faults), "It checks out.")


def with_log(data, log):
    """With the moves numbered afresh, as a careful forger would."""
    numbers = {entry["version"]: number for number, entry in enumerate(log, 1)}
    log = [deepcopy(entry) | {"version": number} for number, entry in enumerate(log, 1)]
    for undo in (event for entry in log for event in entry["events"] if event["kind"] == "table.undone"):
        undo["version"] = numbers.get(undo["version"], 0)
    return data | {"log": log}


async def ended(game, user=ADA):
    if not (await game.table()).ended:
        await game.play(ADA, End())
    return json.loads(await export_of(game, user))


def rolled_again(data, entry, **changes):
    """Changes what a roll's purposes are made from, and gives it the faces that the seed gives those."""
    action = entry["events"][0]["action"]
    action["number"] = changes.get("number", action["number"])
    action["who"] |= changes.get("who", {})
    for roll, name in zip(entry["rolls"], ("Action", "Approach"), strict=True):
        who, die = action["who"], action[f"{name.lower()}_die"]
        roll["purpose"] = f"seat {who['seat']}, character {who['id']}, roll {action['number']}, {name} die"
        roll["sides"] = die["sides"] = changes.get("sides", die["sides"])
        roll["face"] = die["face"] = keyed_face(data["seed"], roll["sides"], roll["purpose"])


def events_of(data, kind):
    return [event for entry in data["log"] for event in entry["events"] if event["kind"] == kind]


def move_with(data, kind, which=-1):
    return [entry for entry in data["log"] if any(e["kind"] == kind for e in entry["events"])][which]


def with_move(data, before, *events, seat=0):
    """With one more move, which stands just `before` another."""
    place = data["log"].index(before)
    move = before | {"version": 0, "author": before["author"] | {"seat": seat}, "events": events, "rolls": []}
    return with_log(data, [*data["log"][:place], move, *data["log"][place:]])
