"""Events, each as a line of Markdown."""

from bot.cogs.breaking_the_ice import dice_text, house_rules
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.cogs.breaking_the_ice.words import category_name, level_counts
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.turn_state import Die
from bot.games.protocol import Seat, Tagged
from bot.language import Text, tr, trn
from bot.ui.message.text import bold, in_quotes, labelled, plain
from bot.ui.panel.house_rules import in_force

_FIELDS = {
    "genre": Text("Genre"),
    "setting": Text("Setting"),
    "doubts": Text("Doubts"),
    "compatibilities": Text("Compatibilities"),
    "name": Text("{character}'s name"),
    "colour": Text("{character}'s favourite colour"),
    "switch": Text("{character}'s Switch"),
    "conflict": Text("{character}'s Conflict"),
    "web": Text("{character}'s web"),
    "traits": Text("{character}'s Traits"),
}
_EMOJI = {"attraction": "🌹", "bonus": "✨", "reroll": "🔁", "conflict": "⚡", "compatibility": "💞"}


def tell(couple: Couple, event: Tagged) -> str:
    if isinstance(event, events.SheetEvent):
        return _of_sheet(couple, event)
    if isinstance(event, events.TurnEvent):
        return _of_turn(couple, event)
    return _of_date(couple, event) if isinstance(event, events.DateEvent) else ""


def _of_sheet(couple: Couple, event: events.SheetEvent) -> str:
    match event:
        case events.Wrote():
            return _wrote(couple, event)
        case events.WordsAdded(web, added):
            return tr(
                "{character}'s web grew: {words}",
                character=plain(couple.character(web)),
                words=_quotations(added),
            )
        case events.WebsPaced(pasted=True):
            return tr("The webs will be pasted whole.")
        case events.HouseRulesSet(rules):
            lines = in_force(house_rules.shown(rules))
            return "🏠 " + (
                "\n".join([bold(tr("House rules")), *lines]) if lines else tr("The usual rules apply again.")
            )
        case events.WebsPaced(pace):
            return trn("The webs now grow by {n} word a go.", "The webs now grow by {n} words a go.", pace)
        case events.WebsSkipped():
            return tr("The webs were left as they are.")
        case events.AttractionCorrected(permanent, temporary):
            return tr(
                "Attraction was corrected to {permanent} and {temporary}.",
                **level_counts(permanent, temporary),
            )
        case events.CoinFlipped(first):
            return "🪙 " + tr("The coin chose {player} to open.", player=bold(couple.player(first)))


def _wrote(couple: Couple, event: events.Wrote) -> str:
    field = _FIELDS[event.field](character=plain(couple.character(event.who or 0)))
    added, removed = _quotations(event.added), _quotations(event.removed)
    if added and removed:
        return tr("{field}: {added} (was {removed})", field=field, added=added, removed=removed)
    if removed:
        return tr("{field}: took out {removed}", field=field, removed=removed)
    return labelled(field, added) if added else tr("{field}: rearranged", field=field)


def _of_turn(couple: Couple, event: events.TurnEvent) -> str:
    match event:
        case events.TurnBegan(date, number, active):
            return tr(
                "**Date {date}, Turn {turn}**: {character}'s scene began.",
                date=date,
                turn=number,
                character=plain(couple.character(active)),
            )
        case events.Rolled():
            return f"{_EMOJI[event.sort]} {_rolled(event)}"
        case events.Asked(request):
            wanted = " · ".join(dice_text.awards(request.awards, couple.sheet))
            return "\n".join(
                [tr("A request to the Guide: {awards}", awards=wanted), plain(request.note)]
            ).strip()
        case events.Declined():
            return tr("The Guide declined the request. It can be made again.")
        case events.HandedOver(to):
            return tr("Over to {player}.", player=plain(couple.player(to)))
        case events.TraitAdded(who, trait):
            return "✨ " + tr(
                "A new Trait for {character} ({category}): {trait}",
                character=bold(couple.character(who)),
                category=category_name(trait.category),
                trait=plain(trait.text),
            )
        case events.UnmovedTold(date, number, _, text):
            return labelled(how_it_leaves_them(date, number), plain(text) or "…")
        case events.TurnEnded(turn):
            ended = trn(
                "The Turn ended with {n} Success.", "The Turn ended with {n} Successes.", turn.successes
            )
            return f"{ended} {_gain(event)}"


def _rolled(event: events.Rolled) -> str:
    kind, faces = dice_text.KINDS[event.sort](), dice_text.faces(event.dice)
    if event.compatibility:
        kind = tr("Compatibility “{compatibility}”", compatibility=plain(event.compatibility))
    if event.note:
        return tr("{kind}: {faces} for “{reason}”", kind=kind, faces=faces, reason=plain(event.note))
    if event.post:
        return tr("{kind}: {faces} for [a post]({link})", kind=kind, faces=faces, link=event.post)
    return labelled(kind, faces)


def _of_date(couple: Couple, event: events.DateEvent) -> str:
    match event:
        case events.DateEnded(date, turns):
            return "🌙 " + trn(
                "Date {date} ended after {n} Turn.", "Date {date} ended after {n} Turns.", turns, date=date
            )
        case events.LevelsRolled(date, dice):
            roll = tr("Final Levels") if date == DATES else tr("The roll after Date {date}", date=date)
            return labelled(roll, dice_text.faces(dice))
        case events.SaveTried() | events.LateSetback():
            return "\n".join(
                filter(None, (setback(couple, event), plain(event.narration), save_result(event)))
            )
        case events.LevelsSettled(_, levels, dice):
            if not dice:
                outcome = tr("No level was temporary, so there is nothing to roll for.")
            elif faded := levels.reached - levels.kept:
                outcome = trn("{n} level faded.", "{n} levels faded.", faded)
            else:
                outcome = tr("All of it lasted.")
            return outcome + " " + tr("**Attraction is {level}.**", level=levels.kept)
        case events.Answered(question, text, who, by):
            return f"{bold(question_put(couple, question, who, by))} {plain(text) or '…'}"
        case events.Closed():
            return tr("The story was closed.")


def setback(couple: Couple, event: events.SaveTried | events.LateSetback) -> str:
    name, trait = bold(couple.character(event.who)), plain(event.setback.text)
    if isinstance(event, events.SaveTried):
        return "🌧️ " + tr("A setback for {character}: {setback}", character=name, setback=trait)
    return "🌧️ " + tr(
        "A setback for {character} after Date {date}: {setback}",
        character=name,
        date=event.date,
        setback=trait,
    )


def question_put(couple: Couple, question: events.Question, who: Seat | None, by: Seat | None) -> str:
    """Unescaped. A joint question says whose answer follows."""
    asked = wording(couple.sheet, question, who)
    return asked if by is None else tr("{question} ({name})", question=asked, name=couple.player(by))


def how_it_leaves_them(date: int, turn: int) -> str:
    return tr("How Date {date}, Turn {turn} leaves them", date=date, turn=turn)


def save_result(event: events.SaveTried | events.LateSetback) -> str:
    if isinstance(event, events.LateSetback):
        return tr("The levels were settled before that setback came, so no die was rolled for it.")
    die = Die(event.face, event.was)
    outcome = tr("The level is saved.") if die.success else tr("The level will fade.")
    return f"{dice_text.faces([die])} {outcome}"


def _gain(event: events.TurnEnded) -> str:
    if not event.gain:
        return tr("No gain this time.")
    if event.gain == "attraction":
        return tr(
            "Something has changed between them: **Attraction is {level}**, for now.", level=event.attraction
        )
    return tr(
        "They have this in common, and always will: **{compatibility}**",
        compatibility=plain(event.compatibility),
    )


def _quotations(texts: tuple[str, ...]) -> str:
    return ", ".join(in_quotes(plain(text)) for text in texts)
