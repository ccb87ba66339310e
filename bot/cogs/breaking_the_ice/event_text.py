"""Events, each as a line of Markdown."""

from bot.cogs.breaking_the_ice import dice_text, house_rules, words
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.turn_state import Die
from bot.games.protocol import Tagged
from bot.ui.message.text import bold, count, plain
from bot.ui.panel.house_rules import in_force

_FIELDS = {"colour": "favourite colour", "name": "name", "web": "web"}
_SORTS = {
    "attraction": "🌹 Attraction",
    "bonus": "✨ Bonus",
    "reroll": "🔁 Re-Roll",
    "conflict": "⚡ Conflict",
    "compatibility": "💞 Compatibility",
}


def tell(couple: Couple, event: Tagged) -> str:
    if isinstance(event, events.SheetEvent):
        return _of_sheet(couple, event)
    if isinstance(event, events.TurnEvent):
        return _of_turn(couple, event)
    return _of_date(couple, event) if isinstance(event, events.DateEvent) else ""


def _of_sheet(couple: Couple, event: events.SheetEvent) -> str:
    match event:
        case events.Wrote(field, who, added, removed):
            owner = "" if who is None else f"{plain(couple.character(who))}'s "
            was = f" (was {_quoted(removed)})" if added and removed else ""
            now = _quoted(added) or (f"took out {_quoted(removed)}" if removed else "rearranged")
            return f"{owner}{_FIELDS.get(field, field.title())}: {now}{was}"
        case events.WordsAdded(web, added):
            return f"{plain(couple.character(web))}'s web grew: {_quoted(added)}"
        case events.WebsPaced(pasted=True):
            return "The webs will be pasted whole."
        case events.HouseRulesSet(rules):
            lines = in_force(house_rules.shown(rules))
            return "\n".join(["🏠 **House rules**", *lines]) if lines else "🏠 The usual rules apply again."
        case events.WebsPaced(pace):
            return f"The webs now grow by {count(pace, 'word')} a go."
        case events.WebsSkipped():
            return "The webs were left as they are."
        case events.AttractionCorrected(permanent, temporary):
            return f"Attraction was corrected to {permanent} permanent and {temporary} temporary."
        case events.CoinFlipped(first):
            return f"🪙 The coin chose {bold(couple.player(first))} to open."


def _of_turn(couple: Couple, event: events.TurnEvent) -> str:
    match event:
        case events.TurnBegan(date, number, active):
            return f"**Date {date}, Turn {number}**: {plain(couple.character(active))}'s scene began."
        case events.Rolled(sort, dice, note, compatibility):
            named = f" “{plain(compatibility)}”" if compatibility else ""
            earned = f" for “{plain(note)}”" if note else f" for [a post]({event.post})" if event.post else ""
            return f"{_SORTS[sort]}{named}: {dice_text.faces(dice)}{earned}"
        case events.Asked(request):
            wanted = " · ".join(dice_text.awards(request.awards, couple.sheet))
            return f"A request to the Guide: {wanted}\n{plain(request.note)}".strip()
        case events.Declined():
            return "The Guide declined the request. It can be made again."
        case events.HandedOver(to):
            return f"Over to {plain(couple.player(to))}."
        case events.TraitAdded(who, trait):
            return f"✨ A new Trait for {bold(couple.character(who))} ({trait.category}): {plain(trait.text)}"
        case events.UnmovedTold(text=text):
            return f"How it leaves them: {plain(text) or '…'}"
        case events.TurnEnded(turn):
            return f"The Turn ended with {dice_text.successes(turn.successes)}. {gain(event)}"


def _of_date(couple: Couple, event: events.DateEvent) -> str:
    match event:
        case events.DateEnded(date, turns):
            return f"🌙 Date {date} ended after {count(turns, 'Turn')}."
        case events.LevelsRolled(date, dice):
            return (
                f"{'Final Levels' if date == 3 else f'The roll after Date {date}'}: {dice_text.faces(dice)}"
            )
        case events.SaveTried(who, setback):
            told = f"🌧️ A setback for {bold(couple.character(who))}: {plain(setback.text)}"
            return f"{told}\n{save_result(event)}"
        case events.LevelsSettled(_, levels, dice):
            faded = levels.reached - levels.kept
            what = f"{count(faded, 'level')} faded." if faded else "All of it lasted."
            return f"{what if dice else words.NOTHING_TO_ROLL} **Attraction is {levels.kept}.**"
        case events.Answered(question, text, who):
            return f"{bold(wording(couple.sheet, question, who))} {plain(text) or '…'}"
        case events.Closed():
            return "The story was closed."


def save_result(event: events.SaveTried) -> str:
    die = Die(event.face, event.was)
    return f"{dice_text.faces([die])} {'The level is saved.' if die.success else 'The level will fade.'}"


def gain(event: events.TurnEnded) -> str:
    if event.gain == "attraction":
        return words.RAISED.format(attraction=event.attraction)
    return words.SHARED.format(compatibility=plain(event.compatibility)) if event.gain else words.UNMOVED


def _quoted(texts: tuple[str, ...]) -> str:
    return ", ".join(f"“{plain(text)}”" for text in texts)
