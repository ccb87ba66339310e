"""Prompts for "Inspire me". They suggest, mostly by asking, and the players decide."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from bot.games.breaking_the_ice.sheet import Sheet, other
from bot.games.protocol import Seat
from bot.language import Text
from bot.ui.prompts import pick_prompts

Topic = Literal["genre", "setting", "conflict", "scene", "mishap", "setback"]

PROMPTS: dict[Topic, Sequence[Text]] = {
    "genre": (
        Text("Screwball comedy: everyone talks too fast and nobody says what they mean."),
        Text("A quiet, rainy drama, told in small gestures."),
        Text("Cosy mystery: they keep meeting over clues."),
        Text("A period piece, all letters, gloves and chaperones."),
        Text("Fairy tale, with one rule that must never be broken."),
        Text("Slow science fiction: long voyages and late replies."),
        Text("Spy caper: at least one of them is using a false name."),
        Text("A gentle ghost story, more fond than frightening."),
        Text("A musical, where feelings keep getting out as songs."),
        Text("Second chances: two people who thought they were done with all this."),
        Text("A road movie, with an unreliable vehicle."),
        Text("Rivals: only one of them can win the prize."),
        Text("Everyday magic, which nobody in town finds odd."),
        Text("Bittersweet: we know from the start that the summer ends."),
        Text("Swashbuckler: duels, masks and balconies."),
        Text("Superheroes, on their nights off."),
    ),
    "setting": (
        Text("A seaside town in the week after the tourists leave."),
        Text("A sleeper train that takes three nights to cross the continent."),
        Text("A polar research station, as the sun sets for the winter."),
        Text("A night market that is never in the same street twice."),
        Text("An old theatre, in rehearsal for its last show."),
        Text("A block of flats in a heatwave, with everyone up on the roof."),
        Text("The orchard deck of a ship between stars."),
        Text("A mountain village, snowed in until the pass opens."),
        Text("A great city in 1926, the year the trams came."),
        Text("A wedding that goes on for a week. Neither knows many guests."),
        Text("A library so large that it has its own weather."),
        Text("Two islands and the small ferry between them."),
        Text("A travelling circus, laid up for repairs."),
        Text("The town where one of you grew up, as you remember it."),
        Text("A royal court on the eve of a treaty."),
        Text("An all-night diner across from a hospital."),
    ),
    "conflict": (
        Text("{name} is leaving for good in a month. Who else knows?"),
        Text("{name} made someone a promise that this date would break. What was it?"),
        Text("{name} told one small lie when they met, and it has grown."),
        Text("Someone depends on {name} every evening. Who?"),
        Text("{partner} is the one person whom {name}'s family would never accept. Why?"),
        Text("{name} still sets the table for two. Who used to sit there?"),
        Text("{name} and {partner} want the same job, and only one of them knows it."),
        Text("{name}'s best friend saw {partner} first."),
        Text("{name} leaves whenever things go well. When did that begin?"),
        Text("{name} has to make a decision at work that will hurt {partner}."),
        Text("What has “{trait}” already cost {name} in love?"),
        Text("If {name} had to choose between “{trait}” and {partner}, why would it be close?"),
        Text("Why does “{their_trait}” remind {name} of someone best forgotten?"),
        Text("The web says “{word}”. What is {name} not telling anyone about that?"),
    ),
    "scene": (
        Text("{name} remembers something that {partner} said only in passing. What does {name} bring?"),
        Text("The place is closed, but {name} knows another way in."),
        Text("Begin in the middle of a laugh. What was so funny?"),
        Text("{name} shows {partner} a spot that is on no map."),
        Text("It starts to rain, and there is one coat between them."),
        Text("They have missed the last ride home. Which way does {name} suggest walking?"),
        Text("{name} asks {partner} to teach them something."),
        Text("Skip ahead an hour. Where has the evening carried them?"),
        Text("Music is coming from somewhere. What does {name} do about it?"),
        Text("{name} has cooked, or tried to. What is on the table?"),
        Text("Where could {name} take someone who is all about “{their_trait}”?"),
        Text("How might {name} make room for “{their_trait}” to shine?"),
        Text("{name} lets {partner} in on “{trait}”. Where are they?"),
        Text("Start from “{their_word}”, in {partner}'s web. What does it look like tonight?"),
        Text("Something here is {their_colour}, {partner}'s favourite. Did {name} arrange that?"),
        Text("They share “{shared}”. What is one step bolder than last time?"),
    ),
    "mishap": (
        Text("{name} tells a story, and sees too late who is the butt of it."),
        Text("{name} claims to be good at this, and is handed a chance to prove it."),
        Text("Something is spilled. What does {name} do that makes it worse?"),
        Text("{name} means to say something tender. What comes out instead?"),
        Text("The bill arrives. Where is {name}'s money?"),
        Text("Someone from {name}'s past stops by, full of anecdotes."),
        Text("{name} was sure that this was a short cut."),
        Text("{name} laughs at the one thing that {partner} meant seriously."),
        Text("The room falls quiet just as {name} says it."),
        Text("{name} was not listening, and has just agreed to something."),
        Text("{name} tries to look graceful on the stairs."),
        Text("{name} takes “{trait}” much too far."),
        Text("What is the worst possible moment for “{trait}”? This one?"),
        Text("{name} pretends to know all about “{their_trait}”."),
        Text("{name}'s mind is on “{conflict}”, and it shows. How?"),
    ),
    "setback": (
        Text("{name} writes a long message, and sends it to the wrong person."),
        Text("An offer comes for {name} from far away. By when must they answer?"),
        Text("{name} sees {partner} with someone, and guesses wrongly."),
        Text("Money runs short. What does {name} have to give up?"),
        Text("A relative moves in with {name}, for a few days, they say."),
        Text("{name} goes over the evening until it sours. Which moment?"),
        Text("A friend whom {name} trusts does not like {partner}, and says why."),
        Text("{name} loses something that {partner} lent them."),
        Text("{name} waits for {partner} to call, while {partner} waits for {name}."),
        Text("Someone whom {name} once loved is back in town."),
        Text("{name} takes a tumble, and is too proud to ask for help."),
        Text("“{trait}” gets {name} into trouble. What mark does it leave?"),
        Text("“{conflict}” will not wait any longer. What happens to {name}?"),
        Text("{name} tries “{shared}” alone, and it goes badly."),
    ),
}


def inspire(topic: Topic, sheet: Sheet, who: Seat = 0, chance: Random | None = None) -> list[str]:
    """A few prompts about `who`'s character, different each time. Unescaped: they hold players' words."""
    own, theirs = sheet.characters[who], sheet.characters[other(who)]
    facts = {
        "name": [str(sheet.name_of(who))],
        "partner": [str(sheet.name_of(other(who)))],
        "trait": [trait.text for trait in own.traits],
        "their_trait": [trait.text for trait in theirs.traits],
        "word": [word.text for word in own.web],
        "their_word": [word.text for word in theirs.web],
        "their_colour": [theirs.colour],
        "conflict": [own.conflict],
        "shared": list(sheet.compatibilities),
    }
    return pick_prompts(PROMPTS[topic], facts, chance)
