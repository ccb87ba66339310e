"""Prompts for "Inspire me" at a complication. They suggest, and the table decides."""

from collections.abc import Sequence
from random import Random

from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Track
from bot.language import Text
from bot.ui.prompts import pick_prompts

FOR_TRACK: dict[Track, Sequence[Text]] = {
    Track.WOUND: (
        Text("{name}'s grip gives out. What drops, and where does it roll?"),
        Text("{name} cries out. Who hears?"),
        Text("A knee buckles. Where does {name} end up?"),
        Text("The bandage slips, and now there is a trail to follow."),
        Text("{name} needs a moment to breathe. Who uses it?"),
        Text("{name} grabs something to stay upright. It was holding something else up."),
        Text("An enemy sees which side {name} is guarding."),
        Text("The room swims. What does {name} lose sight of?"),
        Text("“{wound}” again. What can {name} not do until they rest?"),
        Text("{name} has been hiding how bad “{wound}” is. Who notices now?"),
    ),
    Track.STRESS: (
        Text("{name} freezes for one heartbeat. What gets past?"),
        Text("{name} snaps at a friend. What is said?"),
        Text("{name} blurts out something that was meant to stay secret."),
        Text("{name} is sure that something moved back there, and turns to look."),
        Text("Shaking hands. What gets spilled, snapped or jammed?"),
        Text("{name} goes further than anyone needed. Who is alarmed?"),
        Text("{name} backs away without meaning to. Whom does that leave exposed?"),
        Text("{name}'s mind goes blank. Which part of the plan is gone?"),
        Text("Something here brings back “{stress}”. A sound? A smell? A face?"),
        Text("What would {name} do right now, to be sure that “{stress}” never happens again?"),
    ),
}
SEVERE = (
    Text("Body and nerve fail together. Who has to drop everything to reach {name}?"),
    Text("Something that {name} cannot replace is lost. What?"),
    Text("{name} is down, and cut off from the rest. By what?"),
    Text("The way out closes while {name} is reeling."),
    Text("The worst possible witness sees {name} break."),
    Text("“{wound}” and “{stress}” hit at once. What does it cost the whole party?"),
)
ANY = (Text("Whatever comes of “{intent}”, it is louder, slower or costlier than {name} meant. Which?"),)


def inspire(action: Action, chance: Random | None = None) -> list[str]:
    """A few prompts for `action`'s complications, new each time. Unescaped: they hold players' words."""
    marks = [mark for complication in action.complications for mark in complication.marks]
    tracks = [track for track in Track if not marks or any(mark.track is track for mark in marks)]
    prompts = [prompt for track in tracks for prompt in FOR_TRACK[track]]
    severe = any(complication.severe for complication in action.complications)
    facts = {"name": [action.who.label], "intent": [action.intent]} | {
        track.value: [mark.cause for mark in marks if mark.track is track and mark.cause] for track in Track
    }
    return pick_prompts([*(SEVERE if severe else prompts), *ANY], facts, chance)
