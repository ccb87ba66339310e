"""A character's two dice and two tracks."""

from functools import partial

from bot.games.two_dice.character import Character, Track
from bot.language import Text, tr, trc, trn
from bot.ui.drawing.canvas import Box, Canvas, Point
from bot.ui.drawing.die import OUTLINES
from bot.ui.drawing.lettering import BOLD, SERIF, Style, drawable
from bot.ui.drawing.look import IVORY, MARGIN, MIST, NIGHT, RED, SLATE, WIDTH, mix
from bot.ui.message.screen import Picture

_TRACKS = {Track.WOUND: Text("Wounds"), Track.STRESS: Text("Stress")}

_TEXT = Style(22)
_SLOT = (WIDTH - 2 * MARGIN + 5) / 12
_NAME_ROOM = 330


def character_picture(character: Character) -> Picture:
    dice = tr(
        "{name}: Action d{action}, Approach d{approach}.",
        name=character.label,
        action=character.action_die,
        approach=character.approach_die,
    )
    alt = " ".join([dice, *(_track_alt(character, track) for track in Track)])
    return Picture("character.png", alt, partial(_draw, character), slow=True)


def _track_alt(character: Character, track: Track) -> str:
    name, slots, marked = _TRACKS[track], character.slots(track), sorted(character.marked(track))
    if not marked:
        return tr("{track}, 1 to {slots}: none marked.", track=name, slots=slots)
    return trn(
        "{track}, 1 to {slots}: {numbers} marked.",
        "{track}, 1 to {slots}: {numbers} marked.",
        len(marked),
        track=name,
        slots=slots,
        numbers=", ".join(map(str, marked)),
    )


def _draw(character: Character) -> bytes:
    canvas = Canvas(WIDTH, 344)
    name = drawable(character.label, tr("This character"))
    style = Style(44, SERIF).shrunk(name, _NAME_ROOM, 28)
    canvas.lines((MARGIN, 68), style.wrap(name, _NAME_ROOM, 3), style, IVORY, "l")
    _draw_die(canvas, (418, 56), character.action_die, trc("die", "Action"))
    _draw_die(canvas, (532, 56), character.approach_die, trc("die", "Approach"))
    for track, top in zip(Track, (160, 256), strict=True):
        _draw_track(canvas, character, track, top)
    return canvas.png()


def _draw_die(canvas: Canvas, at: Point, sides: int, caption: str) -> None:
    for down, fill in ((4, mix(NIGHT, IVORY, 0.5)), (0, IVORY)):
        canvas.shape([(at[0] + x * 35, at[1] + down + y * 35) for x, y in OUTLINES[sides]], fill, 4)
    canvas.text((at[0], at[1] + 1), f"d{sides}", Style(27, BOLD), NIGHT)
    canvas.text((at[0], at[1] + 60), caption, _TEXT, MIST)


def _draw_track(canvas: Canvas, character: Character, track: Track, top: int) -> None:
    marked = character.marked(track)
    owed, name, style = character.taken(track) - len(marked), _TRACKS[track](), Style(24, BOLD)
    text = Text("{count} of {total}, and {owed} to pick") if owed else Text("{count} of {total}")
    tally = text(count=len(marked), total=character.slots(track), owed=owed)
    canvas.text((MARGIN, top), name, style, IVORY, "l")
    canvas.text((MARGIN + max(100, style.width(name) + 6), top), tally, _TEXT, MIST, "l")
    for number in range(1, character.slots(track) + 1):
        left = MARGIN + (number - 1) * _SLOT
        box = Box(left, top + 20, left + _SLOT - 5, top + 15 + _SLOT)
        canvas.box(box, 9, RED if number in marked else None, RED if number in marked else SLATE)
        canvas.text(box.centre, str(number), Style(24, BOLD), IVORY if number in marked else MIST)
        if number in marked:
            _draw_notches(canvas, box, sum(number in character.marked(each) for each in Track))


def _draw_notches(canvas: Canvas, box: Box, tracks: int) -> None:
    """One under a marked number, and two if it is marked on both tracks."""
    for notch in range(tracks):
        x, y = box.centre[0] + (notch - (tracks - 1) / 2) * 18, box.bottom
        canvas.shape([(x, y - 5), (x + 7, y + 8), (x - 7, y + 8)], IVORY)
