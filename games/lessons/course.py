"""The five lessons. The first three follow one deal."""

from django.utils.translation import gettext_noop as _

from games.engine.position import Position
from games.lessons.steps import Goal, Lesson, Step
from games.light import Light, LightState

_CARDS_HOME = Lesson(
    # Translators: A lesson's title.
    title=_("Cards home"),
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S AH | 9C QD 4S 4D 8H AS 2H | KH 8S 2D 6S TH 7C 2S"
        " | JC 5H 9D 8C 3C AD JD | 7H TS 3D 5C 9H QS | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    auto_play=False,
    steps=(
        Step(
            teaching=_(
                "You win by sending every card home, to the four foundations at the top. Each one "
                "starts with an Ace (A)."
            ),
            # Translators: In the lessons, a gap named by rank and suit is that card: AH is A♥.
            task=_("Send the %(AH)s home."),
            hint=_("Pick up the %(AH)s, then put it on the space that is marked with a heart."),
            card="AH",
            goal=Goal.HOME,
            wrong_card=_("That move is allowed, but it sends nothing home. Start with the %(AH)s."),
            wrong_place=_(
                "That is a free cell, which is for later. The foundations are the spaces marked "
                "with a suit."
            ),
            starts_with_arrow=True,
        ),
        Step(
            # Translators: The gaps are the letters on those cards.
            teaching=_(
                "Good. A foundation takes one suit, in order: Ace, 2, 3 and so on to 10, then Jack "
                "(%(jack)s), Queen (%(queen)s) and King (%(king)s)."
            ),
            task=_("Send the next heart home."),
            hint=_("After the Ace comes the 2. Put the %(2H)s on the %(AH)s."),
            card="2H",
            goal=Goal.HOME,
            wrong_card=_(
                "That move is allowed, but it sends nothing home. The next heart is the %(2H)s."
            ),
            wrong_place=_(
                "That is the right card, but it is not home there. Put it on the %(AH)s."
            ),
        ),
        Step(
            teaching=_("Yes. A card can go home only when no other card lies on it."),
            task=_("Find the card that can go home now."),
            hint=_("Moving the %(2H)s uncovered the %(AS)s, and an Ace can start a foundation."),
            card="AS",
            goal=Goal.HOME,
            wrong_card=_(
                "That move is allowed, but it sends nothing home. The %(AS)s is uncovered now."
            ),
            wrong_place=_(
                "That is the right card, but it is not home there. Put it on the space that is "
                "marked with a spade."
            ),
        ),
        Step(
            teaching=_("Right. Each suit has a foundation of its own."),
            task=_("Send one more card home."),
            hint=_("The %(AS)s is home, so the %(2S)s can follow it."),
            card="2S",
            goal=Goal.HOME,
            wrong_card=_(
                "That move is allowed, but it sends nothing home. The %(2S)s can go next."
            ),
            wrong_place=_(
                "That is the right card, but it is not home there. Put it on the %(AS)s."
            ),
        ),
    ),
    ending=_(
        "Well done. When all 52 cards are home, you have won. But most are still buried, so next "
        "you will learn to dig."
    ),
)

_BUILDING_DOWN = Lesson(
    # Translators: A lesson's title.
    title=_("Building down"),
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S | 9C QD 4S 4D 8H | KH 8S 2D 6S TH 7C"
        " | JC 5H 9D 8C 3C AD JD | 7H TS 3D 5C 9H QS | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    steps=(
        Step(
            teaching=_(
                "In the eight columns, a card can go on one that is one higher and of the other "
                "colour."
            ),
            task=_("Put the red %(8H)s on the black %(9S)s."),
            hint=_("Pick up the %(8H)s at the foot of its column, then put it on the %(9S)s."),
            card="8H",
            goal=Goal.CARD,
            wrong_card=_("That move is allowed, but start with the %(8H)s. It fits on the %(9S)s."),
            wrong_place=_(
                "That is a free cell, which is for later. The %(8H)s fits on the %(9S)s."
            ),
            starts_with_arrow=True,
        ),
        Step(
            teaching=_(
                "Good. Hearts and diamonds count as red, and spades and clubs as black. Only the "
                "colour matters here."
            ),
            task=_("Put a card on the %(8H)s."),
            hint=_("A red 8 takes a black 7, and the %(7C)s is uncovered."),
            card="7C",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but it puts nothing on the %(8H)s. A red 8 takes a black 7."
            ),
            wrong_place=_(
                "That is the right card, and it needs no free cell. Put it on the %(8H)s."
            ),
        ),
        Step(
            teaching=_(
                "Yes. This is how you dig: the %(AD)s is buried under the %(JD)s. A Jack is one "
                "lower than a Queen."
            ),
            task=_("Move the %(JD)s to another column."),
            hint=_("A red Jack goes on a black Queen, and the %(QS)s is uncovered."),
            card="JD",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but the %(AD)s stays buried. The %(JD)s is in its way."
            ),
            wrong_place=_(
                "A free cell would do, but there are only four. The %(JD)s fits on the %(QS)s "
                "without one."
            ),
        ),
    ),
    ending=_(
        "Well done. The %(AD)s went home by itself, as a card does once the columns have no use "
        "for it."
    ),
)

_FREE_CELLS = Lesson(
    # Translators: A lesson's title.
    title=_("Free cells"),
    opening=Position.parse(
        "- - - - | KC 5D JS 3H 6C 9S 8H 7C | 9C QD 4S 4D | KH 8S 2D 6S TH"
        " | JC 5H 9D 8C 3C | 7H TS 3D 5C 9H QS JD | QC 6D 2C JH 4C 7D | KS 8D 6H AC 5S KD"
        " | TD 7S 4H TC 3S QH"
    ),
    steps=(
        Step(
            teaching=_(
                "The %(AC)s is under two cards that fit on no column. The four plain spaces at the "
                "top are free cells: they take any card."
            ),
            task=_("Park the %(KD)s in a free cell."),
            hint=_("Pick up the %(KD)s, then put it on any of the four plain spaces at the top."),
            card="KD",
            goal=Goal.CELL,
            wrong_card=_(
                "That move is allowed, but the %(AC)s stays buried. The %(KD)s is in its way."
            ),
            starts_with_arrow=True,
        ),
        Step(
            teaching=_("Good. A free cell holds only one card, so you have three left."),
            task=_("Park the %(5S)s too, to uncover the %(AC)s."),
            hint=_("Put the %(5S)s in any free cell that is still empty."),
            card="5S",
            goal=Goal.CELL,
            wrong_card=_(
                "That move is allowed, but the %(AC)s stays buried. The %(5S)s is in its way."
            ),
        ),
        Step(
            teaching=_(
                "The %(AC)s is home. Free cells soon run out, so empty them whenever you can."
            ),
            task=_("Move a parked card to a column."),
            hint=_("The %(6H)s is uncovered now, and a red 6 takes a black 5: the %(5S)s."),
            card="5S",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but it gives you no more empty cells. The %(5S)s now fits "
                "on a column."
            ),
            wrong_place=_(
                "That only swaps one free cell for another. The %(5S)s fits on the %(6H)s."
            ),
        ),
    ),
    ending=_(
        "Well done. Park a card when you must, and take it out as soon as you can. Empty cells are "
        "your room to move."
    ),
)

_RUNS = Lesson(
    # Translators: A lesson's title.
    title=_("Runs and empty columns"),
    opening=Position.parse(
        "6C KD - - | 9H 8S 7D | QS 5S 8D TC | 6H 9C QC KS QH | 7S 5H JH TS 9D 8C | 6S 5D 7C KC"
        " | TD 5C 8H KH | JS 6D QD 9S | JC TH 7H JD"
    ),
    steps=(
        Step(
            teaching=_(
                "Cards that are built down in order make a run. Pick up its highest card, and the "
                "rest come with it."
            ),
            task=_("Move the run %(9H)s %(8S)s %(7D)s onto the %(TC)s."),
            hint=_("Pick up the %(9H)s, though two cards lie on it, and put it on the %(TC)s."),
            card="9H",
            goal=Goal.CARD,
            wrong_card=_("That move is allowed, but try the whole run. Pick it up by the %(9H)s."),
            starts_with_arrow=True,
        ),
        Step(
            teaching=_(
                "That emptied a column. An empty column takes any card, or any run. It is the only "
                "column that takes a King."
            ),
            task=_("Move the run %(KS)s %(QH)s into it."),
            hint=_("Pick up the %(KS)s, and the %(QH)s comes too. Put them in the empty column."),
            card="KS",
            goal=Goal.EMPTY_COLUMN,
            wrong_card=_(
                "That move is allowed, but the %(KS)s stays where it is. Pick up the %(KS)s "
                "itself, and the %(QH)s comes too."
            ),
        ),
        Step(
            teaching=_(
                "You can move one card, plus one for each empty free cell. That is three now, but "
                "the run from the %(JH)s has four."
            ),
            task=_("Make room: empty a free cell."),
            hint=_("The %(6C)s can leave its cell, because it fits on the %(7D)s."),
            card="6C",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but it gives you no more empty cells. The %(6C)s fits on "
                "the %(7D)s."
            ),
            wrong_place=_(
                "That only swaps one free cell for another. The %(6C)s fits on the %(7D)s."
            ),
        ),
        Step(
            teaching=_("Good. With three free cells empty, four cards can move together."),
            task=_("Move the run from the %(JH)s onto the %(QC)s."),
            hint=_(
                "Pick up the %(JH)s, and the three cards on it come too. Put them on the %(QC)s."
            ),
            card="JH",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but try the run of four. Pick it up by the %(JH)s."
            ),
        ),
    ),
    ending=_(
        "Well done. An empty column is worth even more than a cell: it doubles how many cards you "
        "can move to another."
    ),
)

_THE_LIGHT = Lesson(
    # Translators: A lesson's title.
    title=_("The light and Rewind"),
    opening=Position.parse(
        "KC KH KS - | TD TC 9C | JC TH 9D | QS 8C 8D KD | TS 9S | QC 9H | 8H 8S JH | QD JS | QH JD"
    ),
    steps=(
        Step(
            teaching=_(
                "The light tells you whether you can still win. Green means yes. Now make a "
                "mistake on purpose, and watch it."
            ),
            task=_("Park the %(JD)s in the last free cell."),
            hint=_("Put the %(JD)s in the empty free cell. Mistakes cost nothing here."),
            card="JD",
            goal=Goal.CELL,
            wrong_card=_(
                "That move is allowed, but this time make the mistake with the %(JD)s, to see what "
                "the light does."
            ),
            starts_with_arrow=True,
            light=Light(LightState.GREEN, moves_to_win=2),
        ),
        Step(
            teaching=_(
                "Red means that no way to win is left, even if cards can still move. Rewind goes "
                "back to when you could win."
            ),
            task=_("Press Rewind."),
            hint=_("The Rewind button is next to the light."),
            goal=Goal.REWIND,
            wrong_card=_(
                "That move is allowed, but the light would stay red: no move can win from here. "
                "Only going back helps."
            ),
            light=Light(LightState.RED, positions_searched=2, rewind_moves=1),
        ),
        Step(
            teaching=_(
                "Green again. The %(JD)s took your last cell and dug out nothing useful. The 8s "
                "are the next cards to go home."
            ),
            task=_("Park the %(KD)s instead, to dig out two 8s."),
            hint=_("The %(KD)s lies on the %(8D)s and the %(8C)s. Put it in the empty free cell."),
            card="KD",
            goal=Goal.CELL,
            wrong_card=_(
                "That move is allowed, but it leaves the %(8D)s and the %(8C)s buried. The %(KD)s "
                "is in their way."
            ),
            light=Light(LightState.GREEN, moves_to_win=2),
        ),
        Step(
            teaching=_(
                "Still green, and the count has fallen. The light tells you that you can win, but "
                "never how."
            ),
            task=_("Find the move that wins."),
            hint=_("The %(JH)s lies on the other two 8s, and it fits on the %(QS)s."),
            card="JH",
            goal=Goal.CARD,
            wrong_card=_(
                "That move is allowed, but it does not win yet. The %(JH)s lies on two 8s."
            ),
            light=Light(LightState.GREEN, moves_to_win=1),
        ),
    ),
    ending=_(
        "You have won, and you know all the rules. In a real game you can undo any move, and Hint "
        "shows a good one."
    ),
)

LESSONS = (_CARDS_HOME, _BUILDING_DOWN, _FREE_CELLS, _RUNS, _THE_LIGHT)
