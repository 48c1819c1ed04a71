"""The browser's prediction, held to the engine."""

import json
import random
import subprocess
from pathlib import Path

from games.engine import Move, Position, deal, rules
from games.engine.cards import DECK, Card
from games.engine.position import PLACES
from games.engine.refusals import WORDING
from tests.support.positions import DEAL_4_WIN, board, random_move, random_walk, rows_of


def cases():
    """(position, move, auto_play): whole seeded games, mid-games, a win and some endings."""
    for seed in range(12):
        auto_play = seed % 3 > 0
        for position, move, _ in random_walk(seed, 40, auto_play=auto_play):
            yield position, move, auto_play
    chance = random.Random(0)
    starts = [Position.parse(row["board"]) for row in rows_of("positions.tsv")[::40]]
    for position in starts + [board("KS QH JS", "KC QS", "KH")] * 10:
        auto_play = chance.random() < 0.7
        for _ in range(6):
            if position.is_won or not (moves := list(rules.legal_moves(position))):
                break
            move = random_move(chance, position, moves)
            yield position, move, auto_play
            position = rules.play(position, move, auto_play=auto_play).position
    position = deal(4)
    for move in DEAL_4_WIN:
        yield position, move, True
        position = rules.play(position, move, auto_play=True).position


def cards_to_try(position):
    return rules.movable_cards(position) + random.Random(str(position)).sample(DECK, 4)


def written(played):
    return [str(played.position), list(map(str, played.sent_home))]


def coded(refusal):
    if refusal is None:
        return None
    values = {name: str(v) if isinstance(v, Card) else v for name, v in refusal.values.items()}
    return {"code": refusal.code, **values}


def engines_answer(position, move, auto_play):
    cards = cards_to_try(position)
    return {
        "refusals": [
            [coded(rules.refusal(position, Move(c, place))) for place in PLACES] for c in cards
        ],
        "best": [rules.best_place(position, card) for card in cards],
        "played": written(rules.play(position, move, auto_play=auto_play)),
        "finished": written(rules.finish(position)) if rules.can_finish(position) else None,
    }


def test_the_prediction_agrees_with_the_engine(node):
    all_cases = list(cases())
    questions = [
        {
            "board": str(position),
            "cards": list(map(str, cards_to_try(position))),
            "move": {"card": str(move.card), "place": move.place},
            "autoPlay": auto_play,
        }
        for position, move, auto_play in all_cases
    ]

    output = subprocess.check_output(
        [node, Path(__file__).with_name("predict.mjs")], input=json.dumps(questions).encode()
    )

    answers = json.loads(output)
    for case, answer in zip(all_cases, answers, strict=True):
        assert answer == engines_answer(*case), case
    assert any(rules.is_take_back(position, move) for position, move, _ in all_cases)
    assert any(answer["finished"] for answer in answers)
    refused = [each for answer in answers for row in answer["refusals"] for each in row if each]
    assert {each["code"] for each in refused} == set(WORDING)
