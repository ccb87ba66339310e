"""A worked example of a Turn, for those who have never played one."""

from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Screen

routes = Routes()


@routes.handler("date.example")
async def example(call: Call) -> None:
    await call.table(ended=True)  # So that it is in the table's language.
    text = tr(
        "**A Turn from another story**\n"
        "The Active Player rolls 1 Attraction die, and it fails. They post:\n"
        "> Noor, who mends clocks, opens Theo's stopped watch on the café table and has it ticking "
        "before the tea comes.\n"
        "That plays a Trait and is a kindness, so the Guide gives **2 Bonus dice**: a 6 and a 3. "
        "One Success so far. The Guide answers:\n"
        "> Theo holds it to his ear. It was his father's.\n"
        "Two dice have failed, so the Active Player has Noor come off badly:\n"
        "> She bows, and her scarf goes in the milk.\n"
        "The Guide likes it enough for **2 Re-Rolls**: a 5 and a 6. "
        "With 3 Successes, the Active Player can **raise Attraction**, and the two swap roles."
    )
    await call.reply.private(Screen(text))
