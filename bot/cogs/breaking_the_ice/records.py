"""What stays behind in the channel, so that it reads as the story."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text, pictures, telling, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.setup_panels import trait_lines, web_words
from bot.cogs.breaking_the_ice.turn_panel import NOTE_SHOWN, heading
from bot.engine.change import Change
from bot.engine.events import Undone
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.stages import Game
from bot.ui.presenter import Record
from bot.ui.screen import Card, Field, Screen
from bot.ui.text import bold, plain, quote

_FIRST_WRITTEN_AT = {
    "genre": "tone",
    "name": "names",
    "colour": "names",
    "switch": "names",
    "traits": "traits",
    "conflict": "conflicts",
    "setting": "setting",
}
_ANNOUNCED = (
    events.TraitAdded | events.SaveTried | events.Declined | events.CoinFlipped | events.AttractionCorrected
)


def records(change: Change[Game]) -> list[Record]:
    if any(isinstance(event, Undone) for event in change.events):
        return []
    couple, left = Couple(change.table), change.before.state.stage.kind
    lines = list(_announcements(couple, change))
    found = [Record(Screen("\n".join(lines)))] if lines else []
    if answers := [
        Field(words.QUESTIONS[e.question], plain(e.text))
        for e in change.events
        if isinstance(e, events.Answered) and e.text
    ]:
        found.append(Record(Screen("As they tell it:", Card(fields=answers, colour=ROSE))))
    closing = [_stage_done(couple, left)] if left != couple.game.stage.kind else []
    closing += [_scene_done(couple, event) for event in change.events]
    return found + [Record(screen, closes_panel=True) for screen in closing if screen]


def _announcements(couple: Couple, change: Change[Game]) -> Iterator[str]:
    author = bold(change.entry.author.name) if change.entry.author else "Someone"
    for event in change.events:
        if isinstance(event, events.Wrote) and event.field == "doubts":
            yield f"**At stake on the last Date**, as {author} put it:\n{quote(couple.sheet.doubts)}"
        elif isinstance(event, events.Wrote):
            if event.removed or _FIRST_WRITTEN_AT.get(event.field) != change.before.state.stage.kind:
                yield f"✏️ {author} edited the sheet. {telling.tell(couple, event)}"
        elif isinstance(event, events.Asked) and len(event.request.note) > NOTE_SHOWN:
            yield f"{author} tells it:\n{quote(event.request.note)}"
        elif isinstance(event, _ANNOUNCED):
            yield telling.tell(couple, event)


def _stage_done(couple: Couple, kind: str) -> Screen | None:
    sheet, characters = couple.sheet, couple.sheet.characters
    match kind:
        case "tone":
            return Screen(f"🎬 {bold(sheet.genre)}, rated **{couple.table.body.rating}**")
        case "names":
            return Screen(
                "\n".join(f"{bold(c.name)}, whose favourite colour is {plain(c.colour)}" for c in characters)
            )
        case "webs" if any(c.web for c in characters):
            fields = [Field(plain(c.name), web_words(c)) for c in characters]
            return Screen(
                "The word webs are done.",
                Card(fields=fields, colour=ROSE, picture=pictures.webs_picture(sheet)),
            )
        case "traits":
            return Screen(
                "Who they are.",
                Card(fields=[Field(plain(c.name), trait_lines(c)) for c in characters], colour=ROSE),
            )
        case "conflicts":
            return Screen("\n".join(f"⚡ {bold(c.name)}: {plain(c.conflict)}" for c in characters))
        case "setting":
            return Screen(f"📍 {plain(sheet.setting)}")
    return None


def _scene_done(couple: Couple, event: object) -> Screen | None:
    if isinstance(event, events.TurnEnded):
        turn = event.turn
        body = f"{dice_text.by_kind(turn)}\n{telling.gain(event)}".strip()
        picture = pictures.turn_picture(turn) if turn.dice else None
        result = {"attraction": "Attraction rises", "compatibility": "a new Compatibility", None: "no gain"}[
            event.gain
        ]
        gist = f"Date {turn.date}, Turn {turn.number}: {dice_text.successes(turn.successes)}, {result}."
        return Screen(gist, Card(heading(couple, turn), body, colour=ROSE, picture=picture))
    if isinstance(event, events.LevelsSettled):
        title = "Final Levels" if event.date == 3 else f"After Date {event.date}"
        rolled = f"Rolled {dice_text.faces(event.dice)}\n" if event.dice else ""
        body = rolled + telling.tell(couple, event)
        picture = pictures.levels_picture(event.date, event.dice) if event.dice else None
        return Screen(
            f"🌙 Date {event.date} is over. Attraction is {event.levels.kept}.",
            Card(title, body, colour=ROSE, picture=picture),
        )
    return None
