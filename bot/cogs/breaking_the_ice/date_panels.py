"""The panel between Turns, between Dates and at the ending."""

from collections.abc import Sequence

from bot.cogs.breaking_the_ice import dice_text, pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short, standing
from bot.games.breaking_the_ice import dates, moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.sheet import PLAYERS, other
from bot.games.breaking_the_ice.stages import BetweenTurns, Ending, EndOfDate, Saves
from bot.ui.presenter import Panel
from bot.ui.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.text import clip, count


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
    lines = [] if stage.gained else [words.TELL_UNMOVED.format(**couple.cast(other(stage.next_active)))]
    enough = stage.played >= dates.ENOUGH_TURNS
    buttons = [couple.does("End the Date", moves.EndDate(), PRIMARY if enough else SECONDARY, emoji="🌙")]
    if moves.NextTurn() in open_moves(couple.game, stage.next_active):
        buttons.insert(0, couple.does("Next Turn", moves.NextTurn(), SECONDARY if enough else PRIMARY))
        lines.append(words.NEXT_TURN.format(**couple.cast(stage.next_active)))
        if stage.played >= dates.USUAL_TURNS:
            lines.append(words.SHOULD_END if enough else words.MAY_END)
        else:
            lines.append(f"*{words.USUAL_LENGTH}*")
    else:
        lines.append(words.MUST_END)
    fields = [Field("At stake", short(couple.sheet.doubts, 240))] if stage.date == 3 else []
    return _panel(couple, f"Date {stage.date}, after Turn {stage.played}", "\n".join(lines), buttons, fields)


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
        couple.does("Begin Date 3", moves.BeginLastDate(), PRIMARY),
        couple.opens("Add to the doubts", "doubts"),
    ]
    return _panel(
        couple, "Before Date 3", words.DOUBTS, buttons, [Field("At stake", short(couple.sheet.doubts, 1000))]
    )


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
    for key, question in words.QUESTIONS.items():
        if (answer := getattr(stage, key)) or key != "flash_forward":
            fields.append(Field(question, short(answer, 300) or "…"))
    buttons = [
        couple.opens("Answer", "answers", style=SECONDARY if stage.answered else PRIMARY),
        couple.opens("Flash forward", "flash"),
        couple.does("Close the story", moves.Close(), PRIMARY if stage.answered else SECONDARY, emoji="📖"),
    ]
    return _panel(couple, "The ending", words.ENDING, buttons, fields, pictures.arc_picture(couple.sheet))


def closed(couple: Couple) -> Panel:
    if not isinstance(couple.game.stage, Ending):
        return Panel(
            "This game has ended.", Card(couple.title, words.ENDED_EARLY, footer=words.CREDIT, colour=ROSE)
        )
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
) -> Panel:
    footer = "" if isinstance(couple.game.stage, Ending) else standing(couple.sheet)
    card = Card(title, body, fields, footer, ROSE, picture)
    # Between Turns the game awaits whoever just played, but naming them would read as "your Turn".
    waiting = words.EITHER if isinstance(couple.game.stage, BetweenTurns) else couple.waiting()
    return Panel(f"{title}. {waiting}".strip(), card, [list(buttons)], couple.sheet_options())
