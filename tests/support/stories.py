"""A romance and an adventure, played on the rules alone, with the log that a table would keep."""

import hashlib
import io

from PIL import Image

from bot.cogs.breaking_the_ice.keepsake import RomanceTeller
from bot.cogs.two_dice.keepsake import AdventureTeller
from bot.engine.events import Author, Entry, MomentKept
from bot.engine.story import story as stored
from bot.engine.story.book_details import BookDetails
from bot.engine.story.passage import Passage
from bot.engine.table import Body, Sitter, Table
from bot.games.breaking_the_ice import moves as date
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.webs import whose_go
from bot.games.protocol import Rating
from bot.games.two_dice import moves as deed
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES as ADVENTURE
from bot.games.two_dice.stages import Tie
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.keepsake.web_page import MOST_BYTES, web_page
from testkit.romance import CONFLICT
from tests.support.pictures import ParsedBook

TELLERS = {ROMANCE.key: RomanceTeller, ADVENTURE.key: AdventureTeller}
WEBS = (
    "tide,harbour,lighthouse,insomnia,radio,shipping forecast,glass,bottles,letters,salt,chips,Fridays",
    "dawn,bakery,flour,snow,silence,chess,grandfather,clocks,late,apology,tulips,Amsterdam",
)
TRAITS = (
    ("Cannot sleep", "Ferry pilot", "Collects sea glass", "Laughs at funerals"),
    ("Shy until he isn't", "Night baker", "Chess by post", "Keeps every ticket stub"),
)
NOTES = (
    "He has saved her the first loaf, and carries it down to the quay inside his coat.",
    "She cuts the engine in mid-channel so that he can hear the seals.\nNeither says anything.",
    "She names each light along the coast by its rhythm.",
)


class Story:
    """`words` rewrites everything that the players type. `history` has the table after each move."""

    def __init__(self, rules, words, title=""):
        self.rules, self.words, self.state = rules, words, rules.start(title and words(title))
        self.sitters = tuple(Sitter(n + 1, words(name)) for n, name in enumerate(("Ada", "Ben", "Cleo")))
        self.entries, self.ended, self.rigged = [], False, []
        self.passages, self.portraits, self.pictures, self.details = [], {}, [], BookDetails()
        self.history = [(self.table, [])]

    @property
    def table(self):
        body = Body("seed", self.sitters, 1_800_000_000, Rating.PG)
        return Table(1, self.rules, 1, 1, body, self.state, ended=self.ended, updated_at=1_800_900_000)

    def roll(self, sides, purpose, seat):
        if self.rigged:
            return self.rigged.pop(0)
        return hashlib.sha256(purpose.encode()).digest()[3] % sides + 1

    def play(self, seat, move, *faces, thread=None):
        self.rigged = list(faces)
        outcome = self.rules.apply(self.state, seat, move, self)
        self.state, self.ended = outcome.state, outcome.ends
        self.log(seat, outcome.events, thread)

    def keep(self, seat, text):
        self.log(seat, [MomentKept(self.words(text))])

    def write(self, seat, text, **more):
        """A post in the channel, gathered."""
        id_, name, after = len(self.passages) + 1, self.sitters[seat].name, len(self.entries)
        self.passages.append(Passage(id_, 1, seat + 1, name, seat, after, self.words(text), **more))

    def volumes(self, room=MOST_BYTES, then=None, edition="story"):
        """`then` is from `history`."""
        table, entries = then or (self.table, self.entries)
        story = stored.Story(self.passages, self.portraits, self.pictures, self.details)
        typesetter = Typesetter(TELLERS[self.rules.key](table, story, edition), room=room)
        typesetter.look_back(entries[::-1])
        return [*typesetter.add(entries), *typesetter.finish()]

    def page(self, then=None, edition="story"):
        (volume,) = self.volumes(then=then, edition=edition)
        return ParsedBook(web_page(volume).decode())

    def log(self, seat, events, thread=None):
        author = Author(seat + 1, self.sitters[seat].name, seat)
        self.entries.append(Entry(len(self.entries) + 1, 0, author, tuple(events), thread=thread))
        self.history.append((self.table, list(self.entries)))


def portrait():
    file = io.BytesIO()
    Image.new("RGB", (256, 256), "teal").save(file, "JPEG")
    return file.getvalue()


def first_turn(words=str):
    """Ada's Marguerite is about to roll."""
    story = Story(ROMANCE, words)
    _set_up(story, words)
    story.play(0, date.OpenDate(0))
    return story


def party(words=str):
    """Ben's Wren (1) and Cleo's Brother Osk (2), with two Eel-men (3 and 4)."""
    story = Story(ADVENTURE, words, "The Bell under Marrowmere")
    story.play(1, deed.Create(words("Wren"), 10, 8, words("A roof-runner in a stolen postman's coat.")))
    story.play(2, deed.Create(words("Brother Osk"), 6, 6, words("Vast, tonsured and quick to weep.")))
    story.play(0, deed.CreateNpcs(words("Eel-man"), 12, 6, words("Mostly teeth."), count=2))
    return story


def romance(words=str):
    story = first_turn(words)
    for number in (1, 2, 3):
        _date(story, words, number)
    answers = "Yes, though it takes two winters.", "He, at the seals. She, never quite.", "Most likely."
    story.play(0, date.Answer(*map(words, answers), words("A bakery in Tromsø that opens at four.")))
    story.play(0, date.Close())
    return story


def _set_up(story, words):
    story.play(0, date.SetTone(words("A quiet, rainy drama")))
    story.play(0, date.Describe(0, words("Marguerite"), words("sea green"), words("City and country")))
    story.play(1, date.Describe(1, words("Theo"), words("the blue of 5 a.m.")))
    for web, texts in enumerate(WEBS):
        for place, text in enumerate(texts.split(",")):
            branch = date.Branch(web, (words(text),), "colour" if place in (6, 9) else "latest")
            story.play(whose_go(story.state.sheet, web), date.AddWords((branch,)))
    for who, texts in enumerate(TRAITS):
        categories = (*Category, Category.SELF)
        story.play(who, date.SetTraits(who, tuple(map(Trait, categories, map(words, texts)))))
    story.play(0, date.Describe(0, conflict=words("She has taken a job in Tromsø, starting in May")))
    story.play(1, date.Describe(1, conflict=words("He still wears his wedding ring")))
    story.play(0, date.SetSetting(words("A seaside town, the week after the tourists leave")))


def _date(story, words, number):
    for turn in range(4):
        if turn:
            story.play(0, date.NextTurn())
        _turn(story, words, number, turn)
    story.play(0, date.EndDate())
    if number == 3:
        return story.play(0, date.RollFinalLevels(), 5, 1, 2, 3, 6)
    story.play(0, date.RollLevels(), 6, 2)
    setback = Trait(Category.WORK, words(("The oven breaks", "Her start date moves up")[number - 1]))
    story.play(0, date.SaveLevel(2 - number, setback), (3, 5)[number - 1])
    if number == 1:
        story.play(0, date.NextTurn())
    else:
        story.play(0, date.Retell(doubts=words("Will she still go north? Can he take off the ring?")))
        story.play(0, date.BeginLastDate())
    return None


def _turn(story, words, number, turn):
    active, guide = story.state.stage.active, story.state.stage.guide
    story.play(active, date.RollAttraction(), *[5, 2, 3, 1, 4, 2, 1][: story.state.sheet.attraction])
    if turn == 1:
        story.keep(guide, "“You can't keep every ticket,” she says. He keeps that one too.")
        story.play(active, date.AddTrait(Trait(Category.PLAY, words("Hums when nervous"))))
        story.play(guide, date.AwardBonus(), 2)
        story.play(guide, date.AwardRerolls(1, words("He waves, and drops the loaf in the harbour.")), 1)
        return story.play(active, date.Stop())
    story.play(guide, date.AwardBonus(words(NOTES[(number + turn) % 3]) if turn != 2 else ""), 6)
    story.play(guide, CONFLICT, 5, 6 if turn == 2 else 1, 3)
    shared = words(("Awake at 4 a.m.", "Terrible dancers", "Afraid of goodbyes")[number - 1])
    return story.play(active, date.MakeCompatibility(shared) if turn == 2 else date.RaiseAttraction())


def adventure(words=str):
    story, wren, osk, eel = party(words), 1, 2, 3
    story.play(0, deed.WriteInJournal(words("The bell was cast from the tithe.")))
    story.play(1, deed.WriteInJournal(words("A coil of line"), wren))
    story.play(1, deed.Act((wren,), ActionType.FINESSE, words("cross the weir on the chain")), 7, 2)
    story.play(0, deed.Harm((wren,), Track.WOUND, words("rope burn"), 7))
    story.keep(0, "Under the water, something rings once.")
    story.play(0, deed.StartContest((wren, osk), words("Who carries the lantern")))
    for faces in ((1, 1), (5, 6)):
        if isinstance(story.state.stage, Tie):
            story.play(0, deed.SettleTie(roll_again=True))
        story.play(1, deed.Act((wren,), ActionType.CONSORT), 2, 3)
        story.play(2, deed.Act((osk,), ActionType.FORCE), *faces)
    for number in range(1, 6):
        story.play(0, deed.Harm((eel,), Track.WOUND, words("a thrown oar"), number))
    story.play(0, deed.StartRounds((wren, osk, eel)))
    story.play(1, deed.Act((wren,), ActionType.FINESSE, words("cut the net")), 7, 6)
    story.play(2, deed.Act((osk,), ActionType.FORCE, words("swing the bell clapper")), 4, 1)
    story.play(0, deed.Act((eel,), ActionType.ENGAGE, words("open the sluice")), 11, 4)
    story.play(0, deed.Amend(osk, narration=words("The whole drowned nave booms with it.")))
    story.play(0, deed.Harm((eel,), Track.WOUND, words("the clapper"), line=osk))
    story.play(0, deed.ConfirmHarm(sure=True))
    story.play(0, deed.PostLine())
    story.play(0, deed.PostRound(last=True))
    story.play(0, deed.Heal(wren, wounds=(7,)))
    story.play(0, deed.Harm((osk,), Track.STRESS, words("the faces in the water"), 2))
    return story
