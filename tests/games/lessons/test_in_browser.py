"""The lessons as a beginner plays them, mistakes and all."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.engine import Move, play
from games.engine.position import CELLS, COLUMNS
from games.engine.rules import best_place
from games.lessons.steps import Goal
from games.models import Game
from games.play import start_game
from tests.support.access import SMALL_PHONE, console_errors, faults_on
from tests.support.lessons import LESSONS, right_moves, wrong_moves
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.table import Table, pile_of

SIDEWAYS = {"width": 568, "height": 320}
SCREENS = [(320, 568), (390, 844), (568, 320), (1366, 650), (1440, 900)]
# With every wrong move that has a correction, and then the hint.
STUMBLED_AT = [LESSONS[0].steps[0], LESSONS[3].steps[1], LESSONS[4].steps[1]]
PILES = [*CELLS, *(f"home-{suit}" for suit in "CDHS"), *COLUMNS]

FOCUSED_PILE = "document.activeElement.closest('[data-pile]')?.dataset.pile"
READ_PAGE = """() => {
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const panel = box(document.querySelector("#coach"));
  const others = document.querySelectorAll("[data-card], .pile-slot, .light, h1, main button");
  return {
    words: document.querySelector("#teaching").textContent,
    spoken: document.querySelector("#said-of-lesson").textContent,
    pointedAt: document.querySelector('[data-pointed="from"]')?.dataset.card,
    hasFocus: document.activeElement !== document.body,
    covered: [...others].filter((each) => meet(box(each), panel)).map((each) => each.outerHTML),
  };
}"""

# The sentences that make the panel reach into the board, or leave the window.
TOO_LONG = """async (messages) => {
  const { showWords } = await import("/static/js/lessons/coach.js");
  const box = (id) => document.getElementById(id).getBoundingClientRect();
  return messages.filter((message) => {
    showWords(...message);
    return box("coach").top < box("board").bottom || box("coach").bottom > innerHeight;
  });
}"""


def spelt_out(words):
    for symbol, suit in zip("♣♦♥♠", ["clubs", "diamonds", "hearts", "spades"], strict=True):
        for letter, rank in zip("AJQK", ["Ace", "Jack", "Queen", "King"], strict=True):
            words = words.replace(letter + symbol, rank + symbol)
        words = words.replace(symbol, f" of {suit}")
    return words


class Learner(Table):
    """Plays by taps."""

    def wait_for_lesson(self, number):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(f"Lesson {number} of 5")
        expect(self.page.locator("html")).to_have_attribute("data-ready", "")

    def open_lesson(self, number, place=""):
        self.page.goto(f"{self.url}/learn/{number}/{place}")
        self.wait_for_lesson(number)

    def stop_at(self, path):
        """The table has its own tests, and costs more to load than a lesson does."""
        self.page.route(lambda url: url == self.url + path, lambda route: route.fulfill(body=""))

    def move(self, move):
        for target in (self.card(move.card), self.pile(pile_of(move))):
            self.page.touchscreen.tap(*self.centre(target))

    def press(self, name):
        self.button(name).tap()

    def go_on(self):
        self.page.locator("#onward").tap()

    def expect_words(self, words):
        """They are shown and spoken, and cover nothing."""
        page = self.page.evaluate(READ_PAGE)
        assert (page["words"], page["covered"]) == (words, [])
        assert spelt_out(words) in page["spoken"]
        return page


class KeyboardLearner(Learner):
    def go_to(self, pile):
        if not self.page.evaluate(FOCUSED_PILE):
            self.page.keyboard.press("ArrowRight")
        steps = (PILES.index(pile) - PILES.index(self.page.evaluate(FOCUSED_PILE)) + 8) % 16 - 8
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")

    def move(self, move):
        position = self.position()
        self.go_to(pile_of(Move(move.card, position.place_of(move.card))))
        for _ in position.cards_from(move.card)[1:]:
            self.page.keyboard.press("ArrowUp")
        self.page.keyboard.press("Enter")
        # A second press sends the card to its best spot, and spares the walk.
        if best_place(position, move.card) != move.place:
            self.go_to(pile_of(move))
        self.page.keyboard.press("Enter")

    def press(self, name):
        if name == "Hint":
            return self.page.keyboard.press("h")
        self.page.keyboard.press("Tab")
        expect(self.button(name)).to_be_focused()
        return self.page.keyboard.press("Enter")

    def go_on(self):
        expect(self.page.locator("#onward")).to_be_focused()
        self.page.keyboard.press("Enter")

    def expect_words(self, words):
        page = super().expect_words(words)
        assert page["hasFocus"]
        return page


@pytest.fixture
def new_learner(site, new_context):
    errors = []

    def make(kind=Learner, viewport=SMALL_PHONE):
        page = new_context(viewport=viewport, reduced_motion="reduce", has_touch=True).new_page()
        errors.append(console_errors(page))
        return kind(page, site)

    yield make
    assert not any(errors), errors


def play_through(learner, lesson):
    line = [lesson.opening]
    words_to_come = [*(step.teaching for step in lesson.steps[1:]), lesson.ending]
    for step, next_words in zip(lesson.steps, words_to_come, strict=True):
        if step.light:
            learner.expect_light(step.light.state)
        if step in STUMBLED_AT:
            for correction, move in wrong_moves(step, line[-1]).items():
                learner.move(move)
                assert (learner.expect_words(correction).get("pointedAt") or "") == step.card
            learner.press("Hint")
            learner.expect_words(step.hint)
        if step.goal == Goal.REWIND:
            learner.press("Rewind")
            line.pop()
        else:
            move = right_moves(step, line[-1])[0]
            learner.move(move)
            line.append(play(line[-1], move, auto_play=lesson.auto_play).position)
        learner.expect_words(next_words)
        assert learner.position() == line[-1]


@pytest.mark.parametrize(
    ("kind", "viewport"),
    [(Learner, SMALL_PHONE), (KeyboardLearner, SIDEWAYS)],
    ids=["taps", "keys"],
)
def test_the_lessons_are_finished_with_mistakes_and_end_in_a_deal(new_learner, kind, viewport):
    learner = new_learner(kind, viewport)
    learner.page.goto(f"{learner.url}/learn/")
    learner.wait_for_lesson(1)
    learner.move(Move.parse("2H>h"))
    learner.expect_words("The A♥ must go home before the 2♥.")
    for number, lesson in enumerate(LESSONS, start=1):
        learner.wait_for_lesson(number)
        play_through(learner, lesson)
        if lesson is LESSONS[-1]:
            learner.stop_at("/deal/?difficulty=easy")
        learner.go_on()
    expect(learner.page).to_have_url(f"{learner.url}/deal/?difficulty=easy")
    expect(learner.open(8).page.locator("#welcome")).to_have_attribute("hidden", "")
    assert not Player.objects.exists()


def test_a_lesson_keeps_its_place_and_can_be_repeated_skipped_and_left(new_learner):
    learner = new_learner()
    make_moves(start_game(learner.player(), 4), DEAL_4_WIN[:2])
    before = Game.objects.values("board", "version", "moves", "status").get()
    learner.open_lesson(3)
    learner.drag("KD>c")
    parked = learner.position()
    assert str(parked.cell("c")) == "KD"

    learner.page.reload()
    learner.wait_for_lesson(3)
    assert learner.position() == parked
    # An address is believed only as far as it is right.
    learner.open_lesson(3, "#done=c-c-7")
    expect(learner.page).to_have_url(re.compile("#done=c$"))
    assert learner.position() == parked

    learner.press("Restart")
    learner.expect_words(LESSONS[2].steps[0].teaching)
    assert (learner.position(), learner.page.url) == (LESSONS[2].opening, f"{learner.url}/learn/3/")
    expect(learner.button("Back")).to_have_attribute("data-leads-to", "/learn/2/")
    learner.press("Skip")
    learner.wait_for_lesson(4)
    learner.press("Leave")
    expect(learner.stat("moves")).to_have_text("2")
    assert Game.objects.values(*before).get() == before


def test_a_player_s_settings_apply_and_every_state_passes_axe(new_learner, axe_source):
    learner = new_learner()
    page = learner.page
    learner.player(one_tap=True, left_handed=True, large_print=True, four_colour=True, light=False)
    learner.open_lesson(5)
    assert learner.centre(learner.pile("a")) > learner.centre(learner.pile("home-S"))

    learner.card("KD").tap()
    learner.expect_words(LESSONS[4].steps[0].wrong_card)
    assert faults_on(page, axe_source) == []
    learner.card("JD").tap()
    learner.expect_light("red")
    assert faults_on(page, axe_source) == []
    page.keyboard.press("r")
    learner.card("KD").tap()
    learner.card("JH").tap()
    learner.expect_words(LESSONS[4].ending)
    assert faults_on(page, axe_source) == []


def test_no_words_cover_a_card_on_any_screen(new_learner):
    messages = [
        ["teaching", words, step.task]
        for lesson in LESSONS
        for step in lesson.steps
        for words in (step.teaching, step.hint, step.wrong_card, step.wrong_place)
    ]
    longest = sorted(messages, key=lambda message: -len("".join(message)))[:8]
    longest += [["ending", lesson.ending, ""] for lesson in LESSONS]
    learner = new_learner()
    learner.open_lesson(3)  # which has the longest column
    for width, height in SCREENS:
        learner.page.set_viewport_size({"width": width, "height": height})
        assert learner.page.evaluate(TOO_LONG, longest) == [], width
        assert learner.page.evaluate(READ_PAGE)["covered"] == [], width
