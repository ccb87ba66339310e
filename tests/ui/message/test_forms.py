import pytest

from bot.games.protocol import Refusal
from bot.ui.message.forms import Answers, Form, Pick, checksum
from bot.ui.message.screen import Option


def test_a_choice_that_someone_changed_meanwhile_is_named_by_its_label():
    answers = Answers([{"custom_id": f"who~{checksum('#1')}", "values": ["#2"]}])
    options = [Option(name, f"#{number}") for number, name in enumerate(("Mira", "Oskar", "Wren"), 1)]
    with pytest.raises(Refusal, match=r"It now reads:\nWren$"):
        answers.check_against(Form("Deal harm", [Pick("who", "Who?", options, "#3")]))
