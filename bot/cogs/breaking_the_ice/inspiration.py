"""Prompts for "Inspire me". They suggest, mostly by asking, and the players decide."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from bot.games.breaking_the_ice.sheet import Sheet, other
from bot.games.protocol import Seat
from bot.ui.prompts import pick_prompts

Topic = Literal["genre", "setting", "conflict", "scene", "mishap", "setback"]

PROMPTS: dict[Topic, Sequence[str]] = {
    "genre": (
        "Screwball comedy: everyone talks too fast and nobody says what they mean.",
        "A quiet, rainy drama, told in small gestures.",
        "Cosy mystery: they keep meeting over clues.",
        "A period piece, all letters, gloves and chaperones.",
        "Fairy tale, with one rule that must never be broken.",
        "Slow science fiction: long voyages and late replies.",
        "Spy caper: at least one of them is using a false name.",
        "A gentle ghost story, more fond than frightening.",
        "A musical, where feelings keep getting out as songs.",
        "Second chances: two people who thought they were done with all this.",
        "A road movie, with an unreliable vehicle.",
        "Rivals: only one of them can win the prize.",
        "Everyday magic, which nobody in town finds odd.",
        "Bittersweet: we know from the start that the summer ends.",
        "Swashbuckler: duels, masks and balconies.",
        "Superheroes, on their nights off.",
    ),
    "setting": (
        "A seaside town in the week after the tourists leave.",
        "A sleeper train that takes three nights to cross the continent.",
        "A polar research station, as the sun sets for the winter.",
        "A night market that is never in the same street twice.",
        "An old theatre, in rehearsal for its last show.",
        "A block of flats in a heatwave, with everyone up on the roof.",
        "The orchard deck of a ship between stars.",
        "A mountain village, snowed in until the pass opens.",
        "A great city in 1926, the year the trams came.",
        "A wedding that goes on for a week. Neither knows many guests.",
        "A library so large that it has its own weather.",
        "Two islands and the small ferry between them.",
        "A travelling circus, laid up for repairs.",
        "The town where one of you grew up, as you remember it.",
        "A royal court on the eve of a treaty.",
        "An all-night diner across from a hospital.",
    ),
    "conflict": (
        "{name} is leaving for good in a month. Who else knows?",
        "{name} made someone a promise that this date would break. What was it?",
        "{name} told one small lie when they met, and it has grown.",
        "Someone depends on {name} every evening. Who?",
        "{partner} is the one person whom {name}'s family would never accept. Why?",
        "{name} still sets the table for two. Who used to sit there?",
        "{name} and {partner} want the same job, and only one of them knows it.",
        "{name}'s best friend saw {partner} first.",
        "{name} leaves whenever things go well. When did that begin?",
        "{name} has to make a decision at work that will hurt {partner}.",
        "What has “{trait}” already cost {name} in love?",
        "If {name} had to choose between “{trait}” and {partner}, why would it be close?",
        "Why does “{their_trait}” remind {name} of someone best forgotten?",
        "The web says “{word}”. What is {name} not telling anyone about that?",
    ),
    "scene": (
        "{name} remembers something that {partner} said only in passing. What does {name} bring?",
        "The place is closed, but {name} knows another way in.",
        "Begin in the middle of a laugh. What was so funny?",
        "{name} shows {partner} a spot that is on no map.",
        "It starts to rain, and there is one coat between them.",
        "They have missed the last ride home. Which way does {name} suggest walking?",
        "{name} asks {partner} to teach them something.",
        "Skip ahead an hour. Where has the evening carried them?",
        "Music is coming from somewhere. What does {name} do about it?",
        "{name} has cooked, or tried to. What is on the table?",
        "Where could {name} take someone who is all about “{their_trait}”?",
        "How might {name} make room for “{their_trait}” to shine?",
        "{name} lets {partner} in on “{trait}”. Where are they?",
        "Start from “{their_word}”, in {partner}'s web. What does it look like tonight?",
        "Something here is {their_colour}, {partner}'s favourite. Did {name} arrange that?",
        "They share “{shared}”. What is one step bolder than last time?",
    ),
    "mishap": (
        "{name} tells a story, and sees too late who is the butt of it.",
        "{name} claims to be good at this, and is handed a chance to prove it.",
        "Something is spilled. What does {name} do that makes it worse?",
        "{name} means to say something tender. What comes out instead?",
        "The bill arrives. Where is {name}'s money?",
        "Someone from {name}'s past stops by, full of anecdotes.",
        "{name} was sure that this was a short cut.",
        "{name} laughs at the one thing that {partner} meant seriously.",
        "The room falls quiet just as {name} says it.",
        "{name} was not listening, and has just agreed to something.",
        "{name} tries to look graceful on the stairs.",
        "{name} takes “{trait}” much too far.",
        "What is the worst possible moment for “{trait}”? This one?",
        "{name} pretends to know all about “{their_trait}”.",
        "{name}'s mind is on “{conflict}”, and it shows. How?",
    ),
    "setback": (
        "{name} writes a long message, and sends it to the wrong person.",
        "An offer comes for {name} from far away. By when must they answer?",
        "{name} sees {partner} with someone, and guesses wrongly.",
        "Money runs short. What does {name} have to give up?",
        "A relative moves in with {name}, for a few days, they say.",
        "{name} goes over the evening until it sours. Which moment?",
        "A friend whom {name} trusts does not like {partner}, and says why.",
        "{name} loses something that {partner} lent them.",
        "{name} waits for {partner} to call, while {partner} waits for {name}.",
        "Someone whom {name} once loved is back in town.",
        "{name} takes a tumble, and is too proud to ask for help.",
        "“{trait}” gets {name} into trouble. What mark does it leave?",
        "“{conflict}” will not wait any longer. What happens to {name}?",
        "{name} tries “{shared}” alone, and it goes badly.",
    ),
}


def inspire(topic: Topic, sheet: Sheet, who: Seat = 0, chance: Random | None = None) -> list[str]:
    """A few prompts about `who`'s character, different each time. Unescaped: they hold players' words."""
    own, theirs = sheet.characters[who], sheet.characters[other(who)]
    facts = {
        "name": [own.name or f"Character {who + 1}"],
        "partner": [theirs.name or f"Character {other(who) + 1}"],
        "trait": [trait.text for trait in own.traits],
        "their_trait": [trait.text for trait in theirs.traits],
        "word": [word.text for word in own.web],
        "their_word": [word.text for word in theirs.web],
        "their_colour": [theirs.colour],
        "conflict": [own.conflict],
        "shared": list(sheet.compatibilities),
    }
    return pick_prompts(PROMPTS[topic], facts, chance)
