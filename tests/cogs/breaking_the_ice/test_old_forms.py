"""Forms that were opened under release 1.0.0 and are sent to this one.

Each line of the file is one that 1.0.0 made: the game, the form as it was filled in, and what came of it
when every die showed 5. `tests/released` does the same for the buttons of every stage.
"""

import json
from pathlib import Path

from bot.app import create_bot
from bot.engine.formats import formats
from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES
from testkit.dice import Scripted
from testkit.standin.exchange import FORM, Exchange
from tests.released.test_released import holds

LINES = Path(__file__).with_name("forms-1.0.0.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}
STATE = formats(RULES).state


async def test_every_old_form_does_what_it_did(standin, settings):
    guild, people = standin.guild(), [standin.player("Ada"), standin.player("Ben")]
    engine = (await standin.attach(create_bot(settings))).services.engine
    dice = Scripted()
    dice.will_show(*[5] * 20)
    engine.faces = dice.faces
    assert len(CASES) == 23
    for name, case in CASES.items():
        channel = guild.channel()
        sender, partner = (people[seat].at(channel) for seat in (case["seat"], 1 - case["seat"]))
        actor = Actor(sender.id, sender.name, channel.id, 1, guild_id=guild.id)
        sitters = [Sitter(person.id, person.name) for person in people]
        await engine.open(
            case["table"], RULES, actor, sitters, STATE.validate_json(json.dumps(case["state"]))
        )

        parts = [{"type": 18, "component": field} for field in case["fields"]]
        await Exchange(sender, FORM, {"custom_id": case["form"], "components": parts})
        if name == "a second Ask":  # It would have replaced the waiting one unseen, so it opens again.
            form = await sender.press("Edit again")
            await form.fill(also=[])
        if (await engine.load(case["table"])).body.proposal:
            await partner.press("Agree")

        table = await engine.load(case["table"])
        assert holds(json.loads(STATE.dump_json(table.state)), case["then"]), name
        assert table.body.rating == case["rating"], name
