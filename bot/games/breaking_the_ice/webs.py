"""The word webs: twelve words each, six from each player, both growing at once. Or made elsewhere."""

from dataclasses import replace

from bot.games import blank
from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.setup import describe, edited, wrote
from bot.games.breaking_the_ice.sheet import (
    MOST_WORDS,
    PLAYERS,
    WEB_WORDS,
    Sheet,
    Word,
    has_valid_parents,
    other,
)
from bot.games.breaking_the_ice.stages import Game, Names, Traits, Webs
from bot.games.protocol import Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required
from bot.language import Plural


def words_left(sheet: Sheet, web: Seat, player: Seat) -> int:
    return WEB_WORDS // 2 - sum(word.by == player for word in sheet.characters[web].web)


def whose_go(sheet: Sheet, web: Seat) -> Seat | None:
    """Each player starts their own character's web. Then they alternate."""
    words = sheet.characters[web].web
    first = other(words[-1].by) if words else web
    order = (first, other(first)) if len(words) < WEB_WORDS else ()
    return next((player for player in order if words_left(sheet, web, player) > 0), None)


def webs_awaiting(sheet: Sheet, player: Seat) -> tuple[Seat, ...]:
    return tuple(web for web in PLAYERS if whose_go(sheet, web) == player)


def words_a_go(game: Game) -> int:
    """0 unless the webs are growing here and now. They can begin as soon as they have a colour."""
    match game.stage:
        case Names(pace):
            return {"one": 1, "three": 3}.get(pace, 0)
        case Webs(words, to_paste=()):
            return words
    return 0


def is_pasting(game: Game) -> bool:
    return game.stage == Names("pasted") or (isinstance(game.stage, Webs) and bool(game.stage.to_paste))


def words_this_go(game: Game, web: Seat, player: Seat) -> int:
    room = WEB_WORDS - len(game.sheet.characters[web].web)
    return min(words_a_go(game), words_left(game.sheet, web, player), room)


def check_growing(game: Game) -> None:
    if game.at(Webs).to_paste:
        raise Refusal("You agreed on webs that were made elsewhere. Paste each one whole, from the panel.")


def add_words(game: Game, seat: Seat, move: moves.AddWords) -> Outcome[Game]:
    check_growing(game)
    return _add_words(game, seat, move)


def _add_words(game: Game, seat: Seat, move: moves.AddWords) -> Outcome[Game]:
    sheet = game.sheet
    if not webs_awaiting(sheet, seat):
        raise WrongSeat("It is your partner's go. You add your next word after theirs.")
    branches = {branch.web: branch for branch in move.branches if branch.words}
    if not branches:
        raise Refusal("Write a word for at least one web.")
    for web, branch in branches.items():
        sheet = sheet.with_character(web, web=_grown(game, seat, branch))
    full = all(whose_go(sheet, web) is None for web in PLAYERS)
    added = [events.WordsAdded(web, branch.words) for web, branch in branches.items()]
    return Outcome(Game(sheet, Traits() if full else game.stage), added)


def _grown(game: Game, seat: Seat, branch: moves.Branch) -> tuple[Word, ...]:
    character = game.sheet.characters[branch.web]
    words = list(character.web)
    required(character.colour, blank.COLOUR)
    name = game.sheet.name_of(branch.web)
    if whose_go(game.sheet, branch.web) != seat:
        raise WrongSeat("It is not your go on {name}'s web.", name=name)
    if len(branch.words) > (most := words_this_go(game, branch.web, seat)):
        raise Refusal(
            Plural(
                "That is {n} word for {name}'s web, and this go takes {most}.",
                "That is {n} words for {name}'s web, and this go takes {most}.",
                len(branch.words),
                name=name,
                most=most,
            )
        )
    if isinstance(branch.parent, int) and not 0 <= branch.parent < len(words):
        raise Refusal("A word hangs from the colour or from a word already in the web.")
    latest = len(words) - 1 if words and branch.parent == "latest" else None
    parent = branch.parent if isinstance(branch.parent, int) else latest
    for text in branch.words:
        words.append(Word(required(text, blank.WORD), parent, seat))
        parent = len(words) - 1
    return tuple(words)


def set_web(game: Game, move: moves.SetWeb) -> Outcome[Game]:
    if not is_pasting(game) and not game.has_reached(Traits):
        raise Refusal(
            "The webs are not being pasted. To enter ones made elsewhere, you both agree on that first."
        )
    if not move.words:
        raise Refusal("I found no words there. Write them one a line, or with commas or arrows between.")
    if len(move.words) > MOST_WORDS:
        raise Refusal(
            Plural(
                "That makes {n} word, and a web has room for {most}.",
                "That makes {n} words, and a web has room for {most}.",
                len(move.words),
                most=MOST_WORDS,
            )
        )
    if not has_valid_parents(move.words):
        raise Refusal("A word hangs from the colour or from a word already in the web.")
    old = game.sheet.characters[move.who].web
    texts = [required(word.text, blank.WORD) for word in move.words]
    written = wrote("web", move.who, [word.text for word in old], texts)
    if not written and (old != move.words or is_pasting(game)):
        written = [events.Wrote("web", move.who, ())]
    if isinstance(stage := game.stage, Webs):
        left = tuple(who for who in stage.to_paste if who != move.who)
        game = replace(game, stage=replace(stage, to_paste=left) if left else Traits())
    return edited(game, game.sheet.with_character(move.who, web=move.words), written)


def introduce(game: Game, seat: Seat, move: moves.Introduce) -> Outcome[Game]:
    game.at(Names)
    described = describe(game, move.character)
    if isinstance(move.webs, moves.SetWeb):
        begun = set_web(described.state, move.webs)
    else:
        begun = _add_words(described.state, seat, move.webs)
    return replace(begun, events=[*described.events, *begun.events])


def pace(game: Game, move: moves.PaceWebs) -> Outcome[Game]:
    now = game.at(Webs)
    if bool(now.to_paste) == move.pasted and (move.pasted or now.words_a_go == move.words_a_go):
        raise Refusal("The webs grow at that pace already.")
    paced = [events.WebsPaced(move.words_a_go, move.pasted)]
    if not move.pasted and all(whose_go(game.sheet, web) is None for web in PLAYERS):
        return Outcome(replace(game, stage=Traits()), paced)
    return Outcome(replace(game, stage=Webs(move.words_a_go, PLAYERS if move.pasted else ())), paced)


def skip(game: Game) -> Outcome[Game]:
    game.at(Webs)
    return Outcome(replace(game, stage=Traits()), [events.WebsSkipped()])


def reword(game: Game, move: moves.RewordWeb) -> Outcome[Game]:
    old = game.sheet.characters[move.who].web
    game.from_stage(Names if old else Webs)
    if len(move.words) != len(old):
        raise Refusal(
            Plural(
                "That is {n} word, and the web has {present}. Keep one on each line.",
                "That is {n} words, and the web has {present}. Keep one on each line.",
                len(move.words),
                present=len(old),
            )
        )
    new = tuple(
        replace(word, text=required(text, blank.WORD)) for word, text in zip(old, move.words, strict=True)
    )
    pairs = [(was.text, now.text) for was, now in zip(old, new, strict=True) if was != now]
    change = events.Wrote("web", move.who, tuple(now for _, now in pairs), tuple(was for was, _ in pairs))
    return edited(game, game.sheet.with_character(move.who, web=new), [change] if pairs else [])
