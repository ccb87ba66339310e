"""A Turn's panel. Above all it says what earns the dice that are on offer now."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text, pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short, standing
from bot.cogs.breaking_the_ice.turn_buttons import controls
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.turn_state import CONFLICT_DICE, FOR_ATTRACTION, FOR_COMPATIBILITY, Turn
from bot.ui.presenter import Panel
from bot.ui.screen import Card, Field, Picture
from bot.ui.text import count

NOTE_SHOWN = 200
"""Characters of a request's narration. A longer one is posted above the panel, which shows its start."""


def heading(couple: Couple, turn: Turn) -> str:
    return f"Date {turn.date}, Turn {turn.number}: {short(couple.character(turn.active), 50)}'s scene"


def panel(couple: Couple) -> Panel:
    turn = couple.game.at(Turn)
    cast = couple.cast(turn.active)
    fields = []
    if turn.successes < FOR_COMPATIBILITY:  # Spare Successes are lost.
        fields.append(Field("Dice to earn now", "\n".join(_on_offer(couple, turn, cast))))
    if turn.request:
        told = turn.request.note
        note = f"\n> {short(told, NOTE_SHOWN if len(told) <= NOTE_SHOWN else 60)}" if told else ""
        fields.append(
            Field(f"{cast['active']} asks for", dice_text.awards(turn.request.awards, couple.sheet) + note)
        )
    if turn.date == 3:
        fields.append(Field("At stake", short(couple.sheet.doubts, 240)))
    card = Card(
        heading(couple, turn),
        "\n".join(_progress(couple, turn, cast)),
        fields,
        footer=standing(couple.sheet),
        colour=ROSE,
        picture=_picture(couple, turn),
    )
    roles = f"{cast['active']} plays, {cast['guide']} guides"
    score = f"{dice_text.successes(turn.successes)}. " if turn.dice else ""
    gist = f"Date {turn.date}, Turn {turn.number}: {roles}. {score}{couple.waiting()}"
    return Panel(gist.strip(), card, *controls(couple, turn))


def _picture(couple: Couple, turn: Turn) -> Picture | None:
    # Empty slots for unused Compatibilities would take a second row, and a phone has no room for one.
    return pictures.turn_picture(turn, replace(couple.sheet, compatibilities=())) if turn.dice else None


def _is_familiar(turn: Turn) -> bool:
    """Whether each player has had a Turn in both roles."""
    return turn.date > 1 or turn.number > 2


def _progress(couple: Couple, turn: Turn, cast: dict[str, str]) -> list[str]:
    lines = []
    if not turn.dice and not _is_familiar(turn):
        lines.append(words.SCENE.format(**cast))
    elif not turn.dice and turn.number == 1:
        lines.append(words.DATE_BEGINS[turn.date])
    got = min(turn.successes, FOR_COMPATIBILITY)
    meter = "●" * got + "○" * (FOR_COMPATIBILITY - got)
    goals = words.GOALS if turn.successes < FOR_ATTRACTION else ""
    lines.append(f"{meter} **{dice_text.successes(turn.successes)}**{goals}")
    if turn.dice:
        lines.append(f"Rolled: {dice_text.by_kind(turn)}")
    if turn.successes >= FOR_COMPATIBILITY:
        lines.append(words.MAY_CHOOSE.format(**cast))
    elif turn.successes == FOR_ATTRACTION:
        spent = awards.exhausted(turn, couple.sheet)
        lines.append((words.NOTHING_LEFT if spent else words.MAY_RAISE).format(**cast))
    return lines


def _on_offer(couple: Couple, turn: Turn, cast: dict[str, str]) -> Iterator[str]:
    sheet, offer, familiar = couple.sheet, awards.on_offer(turn), _is_familiar(turn)

    def line(emoji: str, dice: str, earns: str, **blanks: str) -> str:
        return f"{emoji} **{dice}**: {earns.format(**cast, **blanks)}"

    if not turn.attraction:
        yield line("🌹", dice_text.dice(sheet.attraction, "Attraction"), words.EARNS_ATTRACTION)
    if offer.bonus:
        yield line(
            "✨", dice_text.dice(offer.bonus, "Bonus"), words.EARNS_BONUS[familiar or bool(turn.bonus)]
        )
    if offer.rerolls:
        warning = f" *{words.CLOSES_BONUS}*" if offer.bonus else ""
        yield line("🔁", count(offer.rerolls, "Re-Roll"), words.EARNS_REROLL[familiar] + warning)
    if offer.conflict:
        conflict = f"“{short(sheet.characters[turn.active].conflict, 80)}”"
        yield line("⚡", dice_text.dice(CONFLICT_DICE, "Conflict"), words.EARNS_CONFLICT, conflict=conflict)
    if begun := offer.compatibilities:
        dice = dice_text.dice(len(begun), "Compatibility")
        yield line("💞", dice, words.EARNS_AFFIRMING, compatibility=_named(couple, begun))
    if unused := turn.unused(len(sheet.compatibilities)):
        dice = dice_text.dice(2 * len(unused), "Compatibility")
        yield line("💞", dice, words.EARNS_COMPATIBILITY, compatibility=_named(couple, unused))
    if not turn.attraction:
        yield f"*{words.AFTERWARDS}*"


def _named(couple: Couple, indexes: tuple[int, ...]) -> str:
    names = " or ".join(f"“{short(couple.sheet.compatibilities[index], 40)}”" for index in indexes[:2])
    return names + (f" or {len(indexes) - 2} more" if len(indexes) > 2 else "")
