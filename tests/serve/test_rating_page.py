"""The rating page, in Chromium."""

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
    def turn(texts):
        return Turn.of([Act("inform")], [MARKUP], [Alternative(t, PLAN, 0) for t in texts])

    turns = [turn("abcde"), turn([MARKUP, "g"])]
    file = RatingsFile(path)
    file.append(turns)
    return serve(create_app([rating_router(file, turns)]))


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
    page.keyboard.type("123452")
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
