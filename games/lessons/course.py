"""The five lessons. The first three follow one deal."""

from games.engine.position import Position
from games.lessons.steps import Goal, Lesson, Step
from games.light import Light, LightState

_CARDS_HOME = Lesson(
    title="Cards home",
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S AH | 9C QD 4S 4D 8H AS 2H | KH 8S 2D 6S TH 7C 2S"
        " | JC 5H 9D 8C 3C AD JD | 7H TS 3D 5C 9H QS | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    auto_play=False,
    steps=(
        Step(
            teaching="You win by sending every card home, to the four foundations at the top. "
            "Each one starts with an Ace (A).",
            task="Send the A♥ home.",
            hint="Pick up the A♥, then put it on the space that is marked with a heart.",
            card="AH",
            goal=Goal.HOME,
            wrong_card="That move is allowed, but it sends nothing home. Start with the A♥.",
            wrong_place="That is a free cell, which is for later. The foundations are the "
            "spaces marked with a suit.",
            starts_with_arrow=True,
        ),
        Step(
            teaching="Good. A foundation takes one suit, in order: Ace, 2, 3 and so on to 10, "
            "then Jack (J), Queen (Q) and King (K).",
            task="Send the next heart home.",
            hint="After the Ace comes the 2. Put the 2♥ on the A♥.",
            card="2H",
            goal=Goal.HOME,
            wrong_card="That move is allowed, but it sends nothing home. The next heart is the 2♥.",
            wrong_place="That is the right card, but it is not home there. Put it on the A♥.",
        ),
        Step(
            teaching="Yes. A card can go home only when no other card lies on it.",
            task="Find the card that can go home now.",
            hint="Moving the 2♥ uncovered the A♠, and an Ace can start a foundation.",
            card="AS",
            goal=Goal.HOME,
            wrong_card="That move is allowed, but it sends nothing home. The A♠ is uncovered now.",
            wrong_place="That is the right card, but it is not home there. Put it on the space "
            "that is marked with a spade.",
        ),
        Step(
            teaching="Right. Each suit has a foundation of its own.",
            task="Send one more card home.",
            hint="The A♠ is home, so the 2♠ can follow it.",
            card="2S",
            goal=Goal.HOME,
            wrong_card="That move is allowed, but it sends nothing home. The 2♠ can go next.",
            wrong_place="That is the right card, but it is not home there. Put it on the A♠.",
        ),
    ),
    ending="Well done. When all 52 cards are home, you have won. But most are still buried, so "
    "next you will learn to dig.",
)

_BUILDING_DOWN = Lesson(
    title="Building down",
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S | 9C QD 4S 4D 8H | KH 8S 2D 6S TH 7C"
        " | JC 5H 9D 8C 3C AD JD | 7H TS 3D 5C 9H QS | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    steps=(
        Step(
            teaching="In the eight columns, a card can go on one that is one higher and of the "
            "other colour.",
            task="Put the red 8♥ on the black 9♠.",
            hint="Pick up the 8♥ at the foot of its column, then put it on the 9♠.",
            card="8H",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but start with the 8♥. It fits on the 9♠.",
            wrong_place="That is a free cell, which is for later. The 8♥ fits on the 9♠.",
            starts_with_arrow=True,
        ),
        Step(
            teaching="Good. Hearts and diamonds count as red, and spades and clubs as black. "
            "Only the colour matters here.",
            task="Put a card on the 8♥.",
            hint="A red 8 takes a black 7, and the 7♣ is uncovered.",
            card="7C",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but it puts nothing on the 8♥. A red 8 takes a "
            "black 7.",
            wrong_place="That is the right card, and it needs no free cell. Put it on the 8♥.",
        ),
        Step(
            teaching="Yes. This is how you dig: the A♦ is buried under the J♦. A Jack is one "
            "lower than a Queen.",
            task="Move the J♦ to another column.",
            hint="A red Jack goes on a black Queen, and the Q♠ is uncovered.",
            card="JD",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but the A♦ stays buried. The J♦ is in its way.",
            wrong_place="A free cell would do, but there are only four. The J♦ fits on the Q♠ "
            "without one.",
        ),
    ),
    ending="Well done. The A♦ went home by itself, as a card does once the columns have no use "
    "for it.",
)

_FREE_CELLS = Lesson(
    title="Free cells",
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S 8H 7C | 9C QD 4S 4D | KH 8S 2D 6S TH"
        " | JC 5H 9D 8C 3C | 7H TS 3D 5C 9H QS JD | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    steps=(
        Step(
            teaching="The A♣ is under two cards that fit on no column. The four plain spaces at "
            "the top are free cells: they take any card.",
            task="Park the K♦ in a free cell.",
            hint="Pick up the K♦, then put it on any of the four plain spaces at the top.",
            card="KD",
            goal=Goal.CELL,
            wrong_card="That move is allowed, but the A♣ stays buried. The K♦ is in its way.",
            starts_with_arrow=True,
        ),
        Step(
            teaching="Good. A free cell holds only one card, so you have three left.",
            task="Park the 5♠ too, to uncover the A♣.",
            hint="Put the 5♠ in any free cell that is still empty.",
            card="5S",
            goal=Goal.CELL,
            wrong_card="That move is allowed, but the A♣ stays buried. The 5♠ is in its way.",
        ),
        Step(
            teaching="The A♣ is home. Free cells soon run out, so empty them whenever you can.",
            task="Move a parked card to a column.",
            hint="The 6♥ is uncovered now, and a red 6 takes a black 5: the 5♠.",
            card="5S",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but it gives you no more empty cells. The 5♠ now "
            "fits on a column.",
            wrong_place="That only swaps one free cell for another. The 5♠ fits on the 6♥.",
        ),
    ),
    ending="Well done. Park a card when you must, and take it out as soon as you can. Empty "
    "cells are your room to move.",
)

_RUNS = Lesson(
    title="Runs and empty columns",
    opening=Position.parse(
        "6C KD - - | 9H 8S 7D | QS 5S 8D TC | 6H 9C QC KS QH | 7S 5H JH TS 9D 8C | 6S 5D 7C KC"
        " | TD 5C 8H KH | JS 6D QD 9S | JC TH 7H JD"
    ),
    steps=(
        Step(
            teaching="Cards that are built down in order make a run. Pick up its highest card, "
            "and the rest come with it.",
            task="Move the run 9♥ 8♠ 7♦ onto the 10♣.",
            hint="Pick up the 9♥, though two cards lie on it, and put it on the 10♣.",
            card="9H",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but try the whole run. Pick it up by the 9♥.",
            starts_with_arrow=True,
        ),
        Step(
            teaching="That emptied a column. An empty column takes any card, or any run. It is "
            "the only column that takes a King.",
            task="Move the run K♠ Q♥ into it.",
            hint="Pick up the K♠, and the Q♥ comes too. Put them in the empty column.",
            card="KS",
            goal=Goal.EMPTY_COLUMN,
            wrong_card="That move is allowed, but the K♠ stays where it is. Pick up the K♠ "
            "itself, and the Q♥ comes too.",
        ),
        Step(
            teaching="You can move one card, plus one for each empty free cell. That is three "
            "now, but the run from the J♥ has four.",
            task="Make room: empty a free cell.",
            hint="The 6♣ can leave its cell, because it fits on the 7♦.",
            card="6C",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but it gives you no more empty cells. The 6♣ fits "
            "on the 7♦.",
            wrong_place="That only swaps one free cell for another. The 6♣ fits on the 7♦.",
        ),
        Step(
            teaching="Good. With three free cells empty, four cards can move together.",
            task="Move the run from the J♥ onto the Q♣.",
            hint="Pick up the J♥, and the three cards on it come too. Put them on the Q♣.",
            card="JH",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but try the run of four. Pick it up by the J♥.",
        ),
    ),
    ending="Well done. An empty column is worth even more than a cell: it doubles how many "
    "cards you can move to another.",
)

_THE_LIGHT = Lesson(
    title="The light and Rewind",
    opening=Position.parse(
        "KC KH KS - | TD TC 9C | JC TH 9D | QS 8C 8D KD | TS 9S | QC 9H | 8H 8S JH | QD JS | QH JD"
    ),
    steps=(
        Step(
            teaching="The light tells you whether you can still win. Green means yes. Now make "
            "a mistake on purpose, and watch it.",
            task="Park the J♦ in the last free cell.",
            hint="Put the J♦ in the empty free cell. Mistakes cost nothing here.",
            card="JD",
            goal=Goal.CELL,
            wrong_card="That move is allowed, but this time make the mistake with the J♦, to "
            "see what the light does.",
            starts_with_arrow=True,
            light=Light(LightState.GREEN, moves_to_win=2),
        ),
        Step(
            teaching="Red means that no way to win is left, even if cards can still move. Rewind "
            "goes back to when you could win.",
            task="Press Rewind.",
            hint="The Rewind button is next to the light.",
            goal=Goal.REWIND,
            wrong_card="That move is allowed, but the light would stay red: no move can win from "
            "here. Only going back helps.",
            light=Light(LightState.RED, positions_searched=2, rewind_moves=1),
        ),
        Step(
            teaching="Green again. The J♦ took your last cell and dug out nothing useful. The 8s "
            "are the next cards to go home.",
            task="Park the K♦ instead, to dig out two 8s.",
            hint="The K♦ lies on the 8♦ and the 8♣. Put it in the empty free cell.",
            card="KD",
            goal=Goal.CELL,
            wrong_card="That move is allowed, but it leaves the 8♦ and the 8♣ buried. The K♦ is "
            "in their way.",
            light=Light(LightState.GREEN, moves_to_win=2),
        ),
        Step(
            teaching="Still green, and the count has fallen. The light tells you that you can "
            "win, but never how.",
            task="Find the move that wins.",
            hint="The J♥ lies on the other two 8s, and it fits on the Q♠.",
            card="JH",
            goal=Goal.CARD,
            wrong_card="That move is allowed, but it does not win yet. The J♥ lies on two 8s.",
            light=Light(LightState.GREEN, moves_to_win=1),
        ),
    ),
    ending="You have won, and you know all the rules. In a real game you can undo any move, and "
    "Hint shows a good one.",
)

LESSONS = (_CARDS_HOME, _BUILDING_DOWN, _FREE_CELLS, _RUNS, _THE_LIGHT)
