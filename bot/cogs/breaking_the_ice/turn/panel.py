"""A Turn's panel. Above all it says what earns the dice that are on offer now."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.breaking_the_ice import dice_text, pictures, words
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, short, standing
from bot.cogs.breaking_the_ice.turn.buttons import controls
from bot.games.breaking_the_ice import awards
from bot.games.breaking_the_ice.turn_state import CONFLICT_DICE, Turn
from bot.ui.message.screen import Card, Field, Picture
from bot.ui.message.text import count
from bot.ui.panel.presenter import Panel


def panel(couple: Couple) -> Panel:
    turn = couple.game.at(Turn)
    cast, place = couple.cast(turn.active), {"date": turn.date, "number": turn.number}
    fields = []
    house = couple.sheet.house_rules
    if turn.successes < house.for_compatibility:  # Spare Successes are lost.
        title = "Dice to take now, on trust" if house.on_trust else "Dice to earn now"
        fields.append(Field(title, "\n".join(_on_offer(couple, turn, cast))))
    asks = ""
    if request := turn.request:
        wanted = dice_text.awards(request.awards, couple.sheet)
        asks = "\n" + words.ASKS.format(**cast, awards=" · ".join(wanted))
        # The narration was posted whole, but chat may have pushed it out of sight.
        note = f"\n> {short(request.note, 100)}" if request.note else ""
        fields.append(Field(words.REQUEST.format(**cast), "\n".join(wanted) + note))
    if turn.date == 3:
        fields.append(Field("At stake", short(couple.sheet.doubts, 240)))
    card = Card(
        words.TURN_TITLE.format(**place, hero=short(couple.character(turn.active), 50)),
        "\n".join(_progress(couple, turn, cast)),
        fields,
        footer=standing(couple.sheet),
        colour=ROSE,
        picture=_picture(couple, turn),
    )
    score = f"{dice_text.successes(turn.successes)}." if turn.dice else ""
    gist = (words.ROLES.format(**place, **cast), score, couple.waiting())
    return Panel(" ".join(filter(None, gist)) + asks, card, *controls(couple, turn))


def _picture(couple: Couple, turn: Turn) -> Picture | None:
    # Empty slots for unused Compatibilities would take a second row, and a phone has no room for one.
    return pictures.turn_picture(turn, replace(couple.sheet, compatibilities=())) if turn.dice else None


def _is_familiar(turn: Turn) -> bool:
    """Whether each player has had a Turn in both roles."""
    return turn.date > 1 or turn.number > 2


def _progress(couple: Couple, turn: Turn, cast: dict[str, str]) -> list[str]:
    house = couple.sheet.house_rules
    lines = _opening(couple, turn, cast) if turn.dice == turn.attraction and not turn.exchanges else []
    got = min(turn.successes, house.for_compatibility)
    meter = "●" * got + "○" * (house.for_compatibility - got)
    score = f"{meter} **{dice_text.successes(turn.successes)}**"
    short_of_it = turn.successes < house.for_attraction
    lines.append(f"{score}. {words.GOALS.format(**couple.needed)}" if short_of_it else score)
    if turn.dice:
        lines.append(f"Rolled: {dice_text.by_kind(turn)}")
    if turn.successes >= house.for_compatibility:
        lines.append(words.MAY_CHOOSE.format(**cast))
    elif turn.successes >= house.for_attraction:
        spent = awards.exhausted(turn, couple.sheet)
        lines.append((words.NOTHING_LEFT if spent else words.MAY_RAISE).format(**cast))
    return lines


def _opening(couple: Couple, turn: Turn, cast: dict[str, str]) -> list[str]:
    """Every Turn but the first of Dates 1 and 2 may begin with its Attraction dice rolled."""
    if _is_familiar(turn):
        return [words.DATE_BEGINS[turn.date]] if turn.number == 1 else []
    if turn.attraction and turn.number == 1:
        return []
    scene = words.SCENE_ON_TRUST if couple.sheet.house_rules.on_trust else words.SCENE
    return [line.format(**cast) for line in (scene, *([words.OPEN_THE_SCENE] if turn.attraction else []))]


def _on_offer(couple: Couple, turn: Turn, cast: dict[str, str]) -> Iterator[str]:
    sheet, offer, familiar = couple.sheet, awards.on_offer(turn), _is_familiar(turn)

    def line(emoji: str, dice: str, earns: str, **blanks: str) -> str:
        return f"{emoji} **{dice}**: {earns.format(**cast, **blanks)}"

    if not turn.attraction:
        yield line("🌹", dice_text.dice(sheet.attraction, "Attraction"), words.EARNS_ATTRACTION)
    bonus, reroll = words.EARNS_BONUS[familiar], words.EARNS_REROLL[familiar]
    if not familiar and (couple.solo or sheet.house_rules.on_trust):
        bonus, reroll = words.EARNS_BONUS_ALONE, words.EARNS_REROLL_ALONE
    if offer.bonus:
        yield line(
            "✨", dice_text.dice(offer.bonus, "Bonus"), words.EARNS_BONUS[True] if turn.bonus else bonus
        )
    if offer.rerolls:
        warning = f" *{words.CLOSES_BONUS}*" if offer.bonus else ""
        yield line("🔁", count(offer.rerolls, "Re-Roll"), reroll + warning)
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
