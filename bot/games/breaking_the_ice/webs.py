"""The word webs: twelve words each, six from each player, both growing at once."""

from dataclasses import replace

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.setup import edited
from bot.games.breaking_the_ice.sheet import PLAYERS, WEB_WORDS, Sheet, Word, other
from bot.games.breaking_the_ice.stages import Game, Traits, Webs
from bot.games.protocol import Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required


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


def words_this_go(game: Game, web: Seat, player: Seat) -> int:
    room = WEB_WORDS - len(game.sheet.characters[web].web)
    return min(game.at(Webs).words_a_go, words_left(game.sheet, web, player), room)


def add_words(game: Game, seat: Seat, move: moves.AddWords) -> Outcome[Game]:
    stage, sheet = game.at(Webs), game.sheet
    if not webs_awaiting(sheet, seat):
        raise WrongSeat("It is your partner's go. You add your next word after theirs.")
    branches = {branch.web: branch for branch in move.branches if branch.words}
    if not branches:
        raise Refusal("Write a word for at least one web.")
    for web, branch in branches.items():
        sheet = sheet.with_character(web, web=_grown(game, seat, branch))
    full = all(whose_go(sheet, web) is None for web in PLAYERS)
    added = [events.WordsAdded(web, branch.words) for web, branch in branches.items()]
    return Outcome(Game(sheet, Traits() if full else stage), added)


def _grown(game: Game, seat: Seat, branch: moves.Branch) -> tuple[Word, ...]:
    character = game.sheet.characters[branch.web]
    words = list(character.web)
    if whose_go(game.sheet, branch.web) != seat:
        raise WrongSeat(f"It is not your go on {character.name}'s web.")
    if len(branch.words) > (most := words_this_go(game, branch.web, seat)):
        raise Refusal(
            f"That is {len(branch.words)} words for {character.name}'s web, and this go takes {most}."
        )
    if isinstance(branch.parent, int) and not 0 <= branch.parent < len(words):
        raise Refusal("A word hangs from the colour or from a word already in the web.")
    latest = len(words) - 1 if words and branch.parent == "latest" else None
    parent = branch.parent if isinstance(branch.parent, int) else latest
    for text in branch.words:
        words.append(Word(required(text, "A word"), parent, seat))
        parent = len(words) - 1
    return tuple(words)


def pace(game: Game, move: moves.PaceWebs) -> Outcome[Game]:
    if game.at(Webs).words_a_go == move.words_a_go:
        raise Refusal("The webs grow at that pace already.")
    return Outcome(replace(game, stage=Webs(move.words_a_go)), [events.WebsPaced(move.words_a_go)])


def skip(game: Game) -> Outcome[Game]:
    game.at(Webs)
    return Outcome(replace(game, stage=Traits()), [events.WebsSkipped()])


def reword(game: Game, move: moves.RewordWeb) -> Outcome[Game]:
    game.from_stage(Webs)
    old = game.sheet.characters[move.who].web
    if len(move.words) != len(old):
        raise Refusal(f"That is {len(move.words)} words, and the web has {len(old)}. Keep one on each line.")
    new = tuple(
        replace(word, text=required(text, "A word")) for word, text in zip(old, move.words, strict=True)
    )
    pairs = [(was.text, now.text) for was, now in zip(old, new, strict=True) if was != now]
    change = events.Wrote("web", move.who, tuple(now for _, now in pairs), tuple(was for was, _ in pairs))
    return edited(game, game.sheet.with_character(move.who, web=new), [change] if pairs else [])
