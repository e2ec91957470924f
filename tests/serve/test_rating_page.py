"""The rating page, in Chromium."""

import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from whichone.generate.acts import Act
from whichone.generate.planner import Alternative
from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree
from whichone.learn.ratings import RatingsFile, Turn, read_ratings
from whichone.serve.app import create_app
from whichone.serve.rating import rating_router

MARKUP = "<img src=x><b>&amp;</b>"
PLAN = SentencePlan("inform", DeepTree("be", "verb"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ratings.jsonl"


@pytest.fixture
def url(serve, path):
    return serve(create_app([rating_router(*stored(path, turn("abcde"), turn([MARKUP, "g"])))]))


@pytest.fixture
def long_url(serve, path):
    """Two turns whose dialogue and replies both overflow the window."""
    context = [f"User: this is line {number} of a long talk." for number in range(30)]
    turns = [turn([f"{letter}{number}" for number in range(12)], context) for letter in "ab"]
    return serve(create_app([rating_router(*stored(path, *turns))])) + "/rate?judge=Ann"


@pytest.fixture
def command(path):
    """`whichone rate` in a process of its own, and its page's address."""
    stored(path, turn("abc"))
    arguments = ["-m", "whichone", "rate", "--out", path, "--judge", "Ann", "--no-browser"]
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as child:
        yield child, child.stdout.readline().split()[-1]
        child.kill()


def turn(texts, context=(MARKUP,)):
    return Turn.of([Act("inform")], context, [Alternative(text, PLAN, 0) for text in texts])


def stored(path, *turns):
    file = RatingsFile(path)
    file.append(turns)
    return file, list(turns)


def button(page, row, rating):
    return page.locator("li").nth(row).get_by_role("button", name=str(rating))


def given(page):
    return page.locator("[aria-pressed=true]")


def rate(page, digits):
    """Waits for each rating to be saved, as someone who reads the replies does."""
    texts(page)
    for digit in digits:
        with page.expect_response("**/ratings"):
            page.keyboard.press(digit)


def saved(path, judge):
    ratings = read_ratings(path)
    return {
        turn.alternatives[index].text: rating
        for turn in ratings.turns.values()
        for index, rating in ratings.given(turn, judge).items()
    }


def texts(page):
    page.wait_for_selector(".text")
    return page.locator(".text").all_inner_texts()


def test_rate_go_back_and_resume(page, url, path):
    page.goto(url)
    page.get_by_label("Your name").fill("Ann 1")
    page.keyboard.press("Enter")
    order = texts(page)
    rate(page, "123452")
    expect(page.locator("#count")).to_contain_text("6 of 7")
    expected = dict(zip(order + texts(page), [1, 2, 3, 4, 5, 2], strict=False))
    assert saved(path, "Ann 1") == expected

    for key in ["ArrowLeft", "ArrowDown", "5"]:
        page.keyboard.press(key)
    expect(page.locator("[aria-pressed=true]")).to_have_text(list("15345"))
    assert texts(page) == order
    assert saved(path, "Ann 1") == {**expected, order[1]: 5}

    page.reload()
    expect(page.locator("#place")).to_have_text("Turn 2 of 2")
    page.locator("[aria-current=true]").get_by_role("button", name="4").click()
    expect(page.locator("#count")).to_contain_text("All 7")

    page.goto(f"{url}/rate?judge=Bob")
    expect(page.locator("#count")).to_contain_text("0 of 7")
    assert texts(page) != order


def test_values_stay_text(page, url):
    page.goto(f"{url}/rate?judge=<i>Ann</i>")
    page.get_by_label("Next turn").click()
    expect(page.locator("#place")).to_have_text("Turn 2 of 2")
    expect(page.locator("#context")).to_have_text(MARKUP)
    expect(page.locator("#judge")).to_have_text("<i>Ann</i>")
    assert MARKUP in texts(page)


def test_a_rating_that_is_not_saved_is_not_shown_as_given(page, url, path):
    page.goto(f"{url}/rate?judge=Ann")
    texts(page)
    path.unlink()
    page.keyboard.type("45")
    expect(page.get_by_role("alert")).to_contain_text("cannot write")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)


def test_a_double_click_is_one_rating_and_moves_nothing(page, long_url, path):
    page.goto(long_url)
    order = texts(page)
    lowest = button(page, 9, 4)
    lowest.scroll_into_view_if_needed()
    before = lowest.bounding_box()
    lowest.dblclick(delay=100)
    expect(page.locator("[aria-current=true] .text")).to_have_text(order[10])
    assert lowest.bounding_box() == before
    assert saved(path, "Ann") == {order[9]: 4}


def test_a_double_click_that_ends_a_turn_leaves_the_next_unrated(page, url, path):
    page.goto(f"{url}/rate?judge=Ann")
    texts(page)
    page.keyboard.press("ArrowDown")
    rate(page, "1111")
    button(page, 0, 5).dblclick(delay=100)
    expect(page.locator("#place")).to_have_text("Turn 2 of 2")
    rate(page, "2")
    assert sorted(saved(path, "Ann").values()) == [1, 1, 1, 1, 2, 5]


def test_after_a_correction_the_mark_moves_on(page, url):
    page.goto(f"{url}/rate?judge=Ann")
    rate(page, "11111")
    page.keyboard.press("ArrowLeft")
    rate(page, "234")
    expect(given(page)).to_have_text(list("23411"))
    rate(page, "55")
    expect(page.locator("#place")).to_have_text("Turn 2 of 2")


def test_two_tabs_catch_up_whatever_the_case_of_the_name(page, browser, url, path):
    page.goto(f"{url}/rate?judge=Pia")
    order = texts(page)
    with browser.new_page() as other:
        other.goto(f"{url}/rate?judge=pia")
        assert texts(other) == order
        rate(page, "12")
        rate(other, "5")
        expect(other.get_by_role("alert")).to_contain_text("another tab")
        expect(given(other)).to_have_text(["1", "2"])
        rate(other, "3")
        expect(other.locator("#judge")).to_have_text("Pia")
    page.evaluate("dispatchEvent(new Event('focus'))")  # a headless tab never loses it
    expect(page.locator("#count")).to_contain_text("3 of 7")
    rate(page, "4")
    assert list(read_ratings(path).by_judge) == ["Pia"]
    assert saved(path, "Pia") == dict(zip(order, [1, 2, 3, 4], strict=False))


@pytest.mark.parametrize("is_given_up", [False, True])
def test_keys_pressed_at_a_stalled_server_rate_nothing_unread(page, command, path, is_given_up):
    process, url = command
    page.clock.install()
    page.goto(url)
    order = texts(page)
    process.send_signal(signal.SIGSTOP)
    page.keyboard.type("444")
    expect(page.get_by_text("Saving…")).to_be_visible()
    if is_given_up:
        page.clock.fast_forward(5000)
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
        expect(given(page)).to_have_count(0)
        process.send_signal(signal.SIGCONT)
        rate(page, "4")
    else:
        page.clock.fast_forward(1000)
        process.send_signal(signal.SIGCONT)
        expect(page.get_by_role("alert")).to_contain_text("ignored")
    expect(given(page)).to_have_count(1)
    assert saved(path, "Ann") == {order[0]: 4}


def test_the_end_says_where_the_file_is_and_what_to_run(page, command, path):
    process, url = command
    page.goto(url)
    rate(page, "123")
    commands = [f"whichone evaluate {path}", f"whichone train {path} --out ranker.json"]
    expect(page.locator("#finish code")).to_have_text([str(path), *commands])
    page.keyboard.press("5")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#place")).to_have_text("Turn 1 of 1")
    expect(given(page)).to_have_text(list("123"))
    process.kill()
    assert [line.strip() for line in process.stdout][-2:] == commands


@pytest.mark.parametrize("size", [(390, 664), (750, 342), (1200, 620)])
def test_by_touch_the_dialogue_and_progress_stay_in_view(browser, long_url, path, size):
    viewport = dict(zip(["width", "height"], size, strict=True))
    with browser.new_page(viewport=viewport, has_touch=True, is_mobile=True) as page:
        page.goto(long_url)
        order = texts(page)
        page.keyboard.press("ArrowDown")
        rate(page, "3" * 11)
        expect(page.locator("[aria-current=true] .text")).to_have_text(order[0])
        for part in ["#count", "#place", "#context p:last-child", "[aria-current=true]"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        box = button(page, 0, 5).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(100)
        expect(page.locator("#place")).to_have_text("Turn 2 of 2")
    assert saved(path, "Ann") == {**dict.fromkeys(order, 3), order[0]: 5}


def test_tab_and_enter_rate_the_marked_reply(page, url, path):
    page.goto(f"{url}/rate?judge=Ann")
    order = texts(page)
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("li").nth(1)).to_be_focused()
    assert saved(path, "Ann") == {order[0]: 2}
