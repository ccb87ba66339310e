"""The panel before the first Date, between Turns and between Dates."""

from collections.abc import Sequence

from bot.cogs.breaking_the_ice import dice_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, excerpt, summary
from bot.games.breaking_the_ice import dates, moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.sheet import DATES, PLAYERS, likeness, other
from bot.games.breaking_the_ice.stages import BetweenTurns, Doubts, Ending, EndOfDate, Saves
from bot.games.protocol import Seat
from bot.language import Text, tr, trn
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Card, Field, Picture
from bot.ui.message.text import clip
from bot.ui.panel.presenter import Panel

_DICE_LATER = Text("Open the scene first, and roll its Attraction later")


def opening(couple: Couple) -> Panel:
    buttons = [
        couple.move_button(
            tr("{player} opens", player=clip(couple.player(seat), 20)), moves.OpenDate(seat), PRIMARY
        )
        for seat in PLAYERS
    ]
    buttons.append(couple.move_button(tr("Flip a coin"), moves.OpenDate(), emoji="🪙"))
    body = tr(
        "They are about to meet. In each Turn one of you is the **Active Player**, and tells a moment of the "
        "Date in the chat. The other is the **Guide**, who plays along and awards dice. Then you swap.\n"
        "Who goes first?"
    )
    return plain_panel(couple, tr("The first Date"), body, buttons)


def between_turns(couple: Couple) -> Panel:
    stage = couple.game.at(BetweenTurns)
    enough, teller = stage.played >= dates.ENOUGH_TURNS, other(stage.next_active)
    untold = not stage.gained and not stage.unmoved
    lines, more = [], []
    if untold:
        player = couple.turn_names(teller).player
        lines.append(
            tr(
                "{player}, tell how the scene leaves the two unmoved, or a little further apart.",
                player=player,
            )
        )
    end, go_on = tr("End the Date"), tr("Next Turn")
    end_style, go_on_style = (PRIMARY, SECONDARY) if enough else (SECONDARY, PRIMARY)
    buttons = [couple.move_button(end, moves.EndDate(roll=True), end_style, emoji="🌙")]
    if moves.NextTurn() in open_moves(couple.game, stage.next_active):
        buttons.insert(0, couple.move_button(go_on, moves.NextTurn(roll=True), go_on_style, emoji="🌹"))
        more.append(
            couple.move_button(tr("Next Turn, without rolling"), moves.NextTurn(), hint=_DICE_LATER())
        )
        lines += [_next_turn(couple, stage.next_active, go_on), _when_to_end(stage.played)]
    else:
        lines.append(tr("The night has run out. It is time to say goodbye."))
    if couple.sheet.temporary:
        lines += [_what_ending_rolls(couple, stage.date, end)] if stage.played >= dates.USUAL_TURNS else []
        hint = tr("Tell the goodbye first, and roll for the temporary levels later")
        more.append(couple.move_button(tr("End the Date, without rolling"), moves.EndDate(), hint=hint))
    if not stage.gained:
        label = tr("Tell how it leaves them") if untold else tr("Reword how it leaves them")
        (buttons if untold else more).append(couple.button(couple.label(teller, label), "unmoved"))
    fields = [Field(tr("At stake"), excerpt(couple.doubts, 240))] if stage.date == DATES else []
    title = tr("Date {date}, after Turn {turn}", date=stage.date, turn=stage.played)
    return plain_panel(couple, title, "\n".join(lines), buttons, fields, more=more)


def _when_to_end(played: int) -> str:
    if played >= dates.ENOUGH_TURNS:
        return tr("It has been a full Date. This may be the moment to say goodbye.")
    if played >= dates.USUAL_TURNS:
        return tr("Or have them say goodbye: either of you can end the Date now.")
    return tr("*A Date usually has 4 to 6 Turns. Ending it sooner takes you both.*")


def _what_ending_rolls(couple: Couple, date: int, button: str) -> str:
    if date != DATES:
        return trn(
            "“{button}” rolls {n} die, one for each temporary level. A 5 or 6 makes it permanent.",
            "“{button}” rolls {n} dice, one for each temporary level. A 5 or 6 makes it permanent.",
            couple.sheet.temporary,
            button=button,
        )
    rolls = trn(
        "“{button}” rolls the Final Levels: {n} die, for all their Attraction and each Compatibility.",
        "“{button}” rolls the Final Levels: {n} dice, for all their Attraction and each Compatibility.",
        dates.final_dice(couple.sheet),
        button=button,
    )
    return rolls + " " + tr("Each 5 or 6 makes one temporary level permanent.")


def _next_turn(couple: Couple, active: Seat, button: str) -> str:
    player, _, character, partner = couple.turn_names(active)
    if likeness(player) == likeness(character):
        whose = tr("Next it is {character}'s Turn.", character=character)
    else:
        whose = tr("Next it is {player}'s Turn, with {character}.", player=player, character=character)
    rolls = trn(
        "“{button}” rolls {n} Attraction die.",
        "“{button}” rolls {n} Attraction dice.",
        couple.sheet.attraction,
        button=button,
    )
    advice = tr("A scene opens well with something {partner} would like.", partner=partner)
    return f"{whose} {rolls} {advice}"


def end_of_date(couple: Couple) -> Panel:
    title = tr("The end of Date {date}", date=couple.game.at(EndOfDate).date)
    body = tr(
        "They go their separate ways. What will still be there in the morning?\n"
        "Roll a die for each temporary level of Attraction. A 5 or 6 makes it permanent."
    )
    return plain_panel(
        couple, title, body, [_roll_button(couple, couple.sheet.temporary, moves.RollLevels())]
    )


def saves(couple: Couple) -> Panel:
    stage = couple.game.at(Saves)
    body = tr(
        "Not all of it has lasted, yet. For each failed die, either of you may tell of a **setback** between "
        "the Dates. It stays on the sheet as a new Trait, and the die is rolled once more."
    )
    buttons = [
        couple.button(tr("Tell of a setback"), "setback", style=PRIMARY),
        couple.move_button(trn("Let it fade", "Let them fade", couple.sheet.temporary), moves.LetFade()),
        couple.inspire_button("setback"),
    ]
    left = trn("{n} level can still be saved.", "{n} levels can still be saved.", stage.tries_left)
    in_words = Field(tr("Dice"), dice_text.faces(stage.dice), pictured=[tr("Dice")])
    picture = pictures.levels_picture(stage.date, stage.dice)
    return plain_panel(
        couple, tr("After Date {date}", date=stage.date), f"{body}\n**{left}**", buttons, [in_words], picture
    )


def doubts(couple: Couple) -> Panel:
    title, begin = tr("Before Date 3"), tr("Begin Date 3")
    body = tr(
        "One Date remains. What is still unresolved between them? Name the doubts and obstacles now at stake."
    )
    if moves.BeginLastDate() not in open_moves(couple.game, 0):
        return plain_panel(
            couple, title, body, [couple.button(tr("Name the doubts"), "doubts", style=PRIMARY)]
        )
    buttons = [
        couple.move_button(begin, moves.BeginLastDate(roll=True), PRIMARY, emoji="🌹"),
        couple.button(tr("Add to the doubts"), "doubts"),
    ]
    body = tr("The last Date. Draw on all that has passed: now they may bare what they have kept back.")
    body += "\n" + _next_turn(couple, couple.game.at(Doubts).next_active, begin)
    later = couple.move_button(tr("Begin Date 3, without rolling"), moves.BeginLastDate(), hint=_DICE_LATER())
    return plain_panel(couple, title, body, buttons, more=[later])


def final_levels(couple: Couple) -> Panel:
    body = tr(
        "The last goodbye, or the first of many. Roll all their Attraction, and a die for each "
        "Compatibility. Each 5 or 6 makes one temporary level permanent. The rest fade, and there are no "
        "saves."
    )
    roll = _roll_button(couple, dates.final_dice(couple.sheet), moves.RollFinalLevels())
    return plain_panel(couple, tr("Final Levels"), body, [roll])


def _roll_button(couple: Couple, dice: int, move: moves.Move) -> Button:
    return couple.move_button(trn("Roll {n} die", "Roll {n} dice", dice), move, PRIMARY, emoji="🎲")


def plain_panel(
    couple: Couple,
    title: str,
    body: str,
    buttons: Sequence[Button],
    fields: Sequence[Field] = (),
    picture: Picture | None = None,
    more: Sequence[Button] = (),
) -> Panel:
    footer = "" if isinstance(couple.game.stage, Ending) else summary(couple.sheet)
    card = Card("", body, fields, footer, ROSE, picture)
    # Between Turns the game awaits whoever just played, but naming them would read as "your Turn".
    waiting = (
        tr("Either of you can go on.") if isinstance(couple.game.stage, BetweenTurns) else couple.waiting()
    )
    options = [*more, *couple.sheet_options(), couple.house_rules_option()]
    return Panel(f"{title}. {waiting}".strip(), card, [list(buttons)], options)
