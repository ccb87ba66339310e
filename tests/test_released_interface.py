"""Whatever a release's docs offered to players, hosts and other programs is still offered."""

import asyncio
import json
import math
from pathlib import Path

import pytest

from tests.released.interfaces.listing import DOCUMENTED_METRICS, REQUIRED, listing

RELEASES = sorted((Path(__file__).parent / "released" / "interfaces").glob("*.json"))


@pytest.fixture(scope="module")
def today():
    return asyncio.run(listing())


@pytest.fixture(params=RELEASES, ids=lambda file: file.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def breaks(then, now, compare):
    """What is wrong with each of the named things in `then`."""
    for name, old in then.items():
        faults = compare(old, now[name]) if name in now else ["it is gone"]
        yield from (f"{name}: {fault}" for fault in faults)


def lost(then, now):
    return [f"{each} is gone or changed" for each in then if each not in now]


def command_breaks(then, now):
    if then["access"] != now["access"]:
        yield f"it was offered to {then['access']}, and is to {now['access']}"
    yield from breaks(then["options"], now["options"], option_breaks)
    for name, option in now["options"].items():
        if option.get(REQUIRED) and not then["options"].get(name, {}).get(REQUIRED):
            yield f"{name} is newly required"


def option_breaks(then, now):
    if then["type"] != now["type"] or (then.get("autocomplete") and not now.get("autocomplete")):
        yield "it is of another kind"
    if "choices" in now:
        yield from lost(then.get("choices", ["any value"]), now["choices"])
    for bound in ("value", "length"):
        least, most = f"min_{bound}", f"max_{bound}"
        if now.get(least, -math.inf) > then.get(least, -math.inf) or (
            now.get(most, math.inf) < then.get(most, math.inf)
        ):
            yield f"it takes a narrower {bound}"


def call_breaks(then, now):
    """Why a call that fitted the parameters `then` might not fit those `now`, or mean something else."""
    old, new = ({p.partition("=")[0].lstrip(":"): p.partition("=")[2] for p in each} for each in (then, now))
    faults = lost(old, new)
    for name, default in new.items():
        if default == REQUIRED and name not in old:
            faults.append(f"{name} is new and has no default")
        elif old.get(name, REQUIRED) not in (REQUIRED, default):
            faults.append(f"{name} had the default {old[name]}, and has {default}")
    if _in_order(now)[: len(_in_order(then))] != _in_order(then):
        faults.append(f"the order was {_in_order(then)}, and is {_in_order(now)}")
    return faults


def _in_order(parameters):
    return [p.partition("=")[0] for p in parameters if not p.startswith((":", "-"))]


def test_there_is_a_release_to_check():
    assert RELEASES


@pytest.mark.parametrize(
    ("section", "compare"),
    [
        ("commands", command_breaks),
        ("settings", lambda then, now: lost([then], [now])),
        ("command line", call_breaks),
        ("routes", lost),
        ("metrics", lost),
        ("python", call_breaks),
    ],
    ids=["commands", "settings", "flags", "routes", "metrics", "python"],
)
def test_what_players_and_hosts_were_offered_still_works(released, today, section, compare):
    faults = "\n".join(breaks(released[section], today[section], compare))
    assert not faults, faults


def test_every_metric_in_the_docs_is_served(today):
    assert today["metrics"].keys() == DOCUMENTED_METRICS


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (["a=required", "b=1", "c=2"], False),
        (["a=0", "b=1", ":c=2"], False),
        (["a=required"], True),
        (["a=required", "b=2"], True),
        (["a=required", ":b=1"], True),
        (["a=required", "c=2", "b=1"], True),
        (["a=required", "b=1", ":c=required"], True),
    ],
)
def test_a_signature_may_grow_only_at_its_end_and_with_defaults(now, is_break):
    assert bool(call_breaks(["a=required", "b=1"], now)) == is_break
