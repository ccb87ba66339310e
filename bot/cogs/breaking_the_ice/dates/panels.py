"""The panel between Turns, between Dates and at the ending."""

from collections.abc import Sequence

from bot.cogs.breaking_the_ice import dice_text, pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short, standing
from bot.cogs.breaking_the_ice.dates import questions
from bot.games.breaking_the_ice import dates, moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.sheet import DATES, PLAYERS, likeness, other
from bot.games.breaking_the_ice.stages import BetweenTurns, Doubts, Ending, EndOfDate, Saves
from bot.games.protocol import Seat
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.message.text import clip, count, plain
from bot.ui.panel.presenter import Panel

_DICE_LATER = "Open the scene first, and roll its Attraction later"
_LEVELS_LATER = "Tell the goodbye first, and roll for the temporary levels later"


def opening(couple: Couple) -> Panel:
    buttons = [
        couple.does(f"{clip(couple.player(seat), 20)} opens", moves.OpenDate(seat), PRIMARY)
        for seat in PLAYERS
    ]
    buttons.append(couple.does("Flip a coin", moves.OpenDate(), emoji="🪙"))
    return _panel(
        couple, "The first Date", words.OPENING, buttons, picture=pictures.sheet_picture(couple.sheet)
    )


def between_turns(couple: Couple) -> Panel:
    stage = couple.game.at(BetweenTurns)
    enough, teller = stage.played >= dates.ENOUGH_TURNS, other(stage.next_active)
    untold = not stage.gained and not stage.unmoved
    lines = [words.TELL_UNMOVED.format(**couple.cast(teller))] if untold else []
    style = PRIMARY if enough else SECONDARY
    buttons = [couple.does("End the Date", moves.EndDate(roll=True), style, emoji="🌙")]
    more = []
    if moves.NextTurn() in open_moves(couple.game, stage.next_active):
        style = SECONDARY if enough else PRIMARY
        buttons.insert(0, couple.does("Next Turn", moves.NextTurn(roll=True), style, emoji="🌹"))
        more.append(couple.does("Next Turn, without rolling", moves.NextTurn(), hint=_DICE_LATER))
        lines.append(_next_turn(couple, stage.next_active, "Next Turn"))
        if stage.played >= dates.USUAL_TURNS:
            lines.append(words.SHOULD_END if enough else words.MAY_END)
        else:
            lines.append(f"*{words.USUAL_LENGTH}*")
    else:
        lines.append(words.MUST_END)
    if couple.sheet.temporary:
        lines += [_end_rolls(couple, stage.date)] if stage.played >= dates.USUAL_TURNS else []
        more.append(couple.does("End the Date, without rolling", moves.EndDate(), hint=_LEVELS_LATER))
    if not stage.gained:
        label = couple.label(teller, "Tell how it leaves them" if untold else "Reword how it leaves them")
        (buttons if untold else more).append(couple.opens(label, "unmoved"))
    fields = [Field("At stake", short(couple.sheet.doubts, 240))] if stage.date == 3 else []
    title = f"Date {stage.date}, after Turn {stage.played}"
    return _panel(couple, title, "\n".join(lines), buttons, fields, more=more)


def _end_rolls(couple: Couple, date: int) -> str:
    if date == DATES:
        return words.END_ROLLS_FINAL.format(dice=dice_text.dice(dates.final_dice(couple.sheet)))
    return words.END_ROLLS.format(dice=dice_text.dice(couple.sheet.temporary))


def _next_turn(couple: Couple, active: Seat, button: str) -> str:
    cast = couple.cast(active)
    whose = (
        words.NEXT_TURN_OF_NAMESAKE if likeness(cast["active"]) == likeness(cast["hero"]) else words.NEXT_TURN
    )
    dice = dice_text.dice(couple.sheet.attraction, "Attraction")
    return f"{whose} {words.NEXT_TURN_ROLLS}".format(**cast, button=button, dice=dice)


def end_of_date(couple: Couple) -> Panel:
    roll = couple.does(
        f"Roll {dice_text.dice(couple.sheet.temporary)}", moves.RollLevels(), PRIMARY, emoji="🎲"
    )
    return _panel(couple, f"The end of Date {couple.game.at(EndOfDate).date}", words.END_OF_DATE, [roll])


def saves(couple: Couple) -> Panel:
    stage = couple.game.at(Saves)
    buttons = [
        couple.opens("Tell of a setback", "setback", style=PRIMARY),
        couple.does("Let it fade" if couple.sheet.temporary == 1 else "Let them fade", moves.LetFade()),
        couple.inspire("setback"),
    ]
    fields = [
        Field(
            f"{count(stage.tries_left, 'level')} can still be saved", f"Rolled {dice_text.faces(stage.dice)}"
        )
    ]
    return _panel(
        couple,
        f"After Date {stage.date}",
        words.SAVES,
        buttons,
        fields,
        pictures.levels_picture(stage.date, stage.dice),
    )


def doubts(couple: Couple) -> Panel:
    if moves.BeginLastDate() not in open_moves(couple.game, 0):
        return _panel(
            couple, "Before Date 3", words.DOUBTS, [couple.opens("Name the doubts", "doubts", style=PRIMARY)]
        )
    buttons = [
        couple.does("Begin Date 3", moves.BeginLastDate(roll=True), PRIMARY, emoji="🌹"),
        couple.opens("Add to the doubts", "doubts"),
    ]
    body = f"{words.DOUBTS}\n{_next_turn(couple, couple.game.at(Doubts).next_active, 'Begin Date 3')}"
    later = couple.does("Begin Date 3, without rolling", moves.BeginLastDate(), hint=_DICE_LATER)
    fields = [Field("At stake", short(couple.sheet.doubts, 1000))]
    return _panel(couple, "Before Date 3", body, buttons, fields, more=[later])


def final_levels(couple: Couple) -> Panel:
    label = f"Roll {dice_text.dice(dates.final_dice(couple.sheet))}"
    return _panel(
        couple,
        "Final Levels",
        words.FINAL_LEVELS,
        [couple.does(label, moves.RollFinalLevels(), PRIMARY, emoji="🎲")],
    )


def ending(couple: Couple) -> Panel:
    stage = couple.game.at(Ending)
    fields = [_what_lasted(couple)]
    asked = questions.asked(couple.sheet, stage)
    fields += [Field(plain(question), short(answer, 1000 // len(asked)) or "…") for question, answer in asked]
    buttons = [
        couple.opens("Answer", "answers", style=SECONDARY if stage.answered else PRIMARY),
        couple.opens("Flash forward", "flash"),
        couple.does("Close the story", moves.Close(), PRIMARY if stage.answered else SECONDARY, emoji="📖"),
    ]
    return _panel(couple, "The ending", words.ENDING, buttons, fields, pictures.arc_picture(couple.sheet))


def closed(couple: Couple) -> Panel:
    if not isinstance(couple.game.stage, Ending):
        card = Card(couple.title, words.ENDED_EARLY, footer=words.CREDIT, colour=ROSE)
        return Panel("This game has ended.", card)
    card = Card(
        couple.title,
        words.THE_END,
        [_what_lasted(couple)],
        words.CREDIT,
        ROSE,
        pictures.sheet_picture(couple.sheet),
    )
    return Panel(f"The end. {standing(couple.sheet)}.", card)


def _what_lasted(couple: Couple) -> Field:
    sheet = couple.sheet
    arc = "\n".join(f"Date {n}: reached {d.reached}, kept {d.kept}" for n, d in enumerate(sheet.arc, 1))
    each = max(600 // max(len(sheet.compatibilities), 1), 24)
    shared = "".join(f"\n💞 {short(name, each)}" for name in sheet.compatibilities)
    return Field(standing(sheet), arc + shared)


def _panel(
    couple: Couple,
    title: str,
    body: str,
    buttons: Sequence[Button],
    fields: Sequence[Field] = (),
    picture: Picture | None = None,
    more: Sequence[Button] = (),
) -> Panel:
    footer = "" if isinstance(couple.game.stage, Ending) else standing(couple.sheet)
    card = Card(title, body, fields, footer, ROSE, picture)
    # Between Turns the game awaits whoever just played, but naming them would read as "your Turn".
    waiting = words.EITHER if isinstance(couple.game.stage, BetweenTurns) else couple.waiting()
    options = [*more, *couple.sheet_options(), couple.house_rules_option()]
    return Panel(f"{title}. {waiting}".strip(), card, [list(buttons)], options)
