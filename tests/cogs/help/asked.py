"""What a player of each game might type after /rules, by the page that answers it. Model-labelled."""

IN_A_ROMANCE = {
    "ice-overview": "how to play, breaking the ice, who wrote this, Emily Care Boss",
    "ice-setup": "setup, set up, genre, colours, favorite color, switch, traits, Trait, "
    "self work play, setting",
    "ice-webs": "word web, webs",
    "ice-turn": "turn, turns, scene, guide, active player, success, successes, how does a turn end",
    "ice-dice": "bonus, bonus dice, Bonus die, how do I get more dice, attraction dice, conflict, "
    "conflict dice, compatibility dice",
    "ice-rerolls": "reroll, re-roll, Re-Rolls, re roll, mishap",
    "ice-sheet": "attraction, ATTRACTION, compatibility, compatibilities, temporary, permanent levels, "
    "check mark",
    "ice-dates": "date, dates, end of date, between dates, setback, setbacks, saving a level, third date, "
    "date 3, doubts",
    "ice-ending": "final levels, ending, epilogue, flash forward, closing questions",
    "ice-comfort": "safety, lines and veils, veil, rating, NC-17, sex, pause, x-card",
    "ice-house-rules": "house rules, houserules, on trust, options",
    "roll": "free roller",
}

IN_AN_ADVENTURE = {
    "two-overview": "how to play, two dice, narrator, GM",
    "two-characters": "character, characters, character creation, action die, approach, d12, approval, "
    "edit a character",
    "two-actions": "action, actions, roll, force, consort, Finesse, engage, success, overwhelming success, "
    "crit, failure, difficulty, easy, hard",
    "two-contests": "contest, contests, opposed roll, pvp, tie",
    "two-rounds": "round, rounds, combat, initiative, turn order, encounter, struck",
    "two-harm": "wound, wounds, stress, damage, harm, hp, healing, heal, death, marks",
    "two-complications": "complication, severe complications",
    "two-journal": "journal, inventory, clue, clues, gear, equipment, items, money, how do I spend gold",
    "two-calls": "ask for a roll, call, call for a roll, called rolls, how do I request a roll, withdraw",
    "two-real-dice": "real dice, physical dice, can I use my own dice, hand rolled, manual roll",
    "two-tools": "tools, narrator tools, Narrator's tools, gm screen",
    "two-scenes": "scene, scenes, chapter, notes",
    "two-npcs": "npc, NPCs, offstage, off-stage, extras, minions",
    "two-secret-rolls": "secret rolls, secret roll, hidden, reveal",
    "two-campaign": "away, absent player, afk, give character, copy a character",
    "two-house-rules": "house rules, house rule, rollable slots, options",
    "two-comfort": "safety, lines, veils, rating, pause",
    "roll": "free roller",
}
