"""The playground's dialogue and plan, in Chromium."""

from math import dist

import pytest
from playwright.sync_api import expect

from whichone import Scene

MARKUP = "<img src=x><b>&amp;</b>"


def test_a_request_moves_the_thing(page, visit):
    play = visit(page)
    assert "put(mug02, next to laptop01)" in play.say("put the red mug next to the laptop")
    play.expect_marked("chosen", "mug02")
    play.expect_marked("goal", "laptop01")
    expect(page.locator("#plan")).not_to_contain_class("gliding")
    assert dist(play.centre("mug02"), play.centre("laptop01")) < 40
    assert "white table" in play.say("where is the red mug")
    page.get_by_label("Start over").click()
    expect(page.locator(".said, .thing.answer")).to_have_count(0)
    assert "brown table" in play.say("where is the red mug")


def test_the_robot_goes_takes_and_puts(page, visit):
    play = visit(page)
    expect(page.locator(".listener")).to_be_visible()
    play.say("pick up the apple")
    play.say("go to the fridge")
    scene = play.scene()
    assert scene.listener.holding == ("apple01",)
    assert dist(scene["apple01"].position[:2], scene["fridge01"].position[:2]) < 1
    play.say("put it on the white table")
    assert not play.scene().listener.holding
    assert "white table" in play.say("where is the apple")


def test_a_step_that_cannot_be_shown_says_so(page, visit):
    play = visit(page)
    play.say("put the kettle in the bowl")
    expect(page.locator(".note")).to_contain_text("“kettle” has not moved")


def test_a_chip_answers_the_question_and_the_reasons_cover_both_turns(page, visit):
    play = visit(page)
    page.get_by_role("button", name="bring me the blue mug").click()
    play.expect_marked("likely", "mug03", "mug04")
    page.get_by_role("button", name="the one on the white table").click()
    play.expect_marked("chosen", "mug04")
    expect(page.locator("#reasons > li")).to_contain_text(["My question had left", "I asked"])
    play.say("the chair nearest the door")
    play.expect_marked("landmark", "door01")
    expect(page.locator(".node").first).to_be_hidden()
    page.get_by_text("Graph and scores").first.click()
    expect(page.locator(".node:visible")).to_have_text(["chair → black chair", "door → door"])


def test_a_graph_shows_a_word_that_javascript_also_has(page, visit):
    visit(page, Scene([{"id": "a", "label": "constructor"}])).say("the constructor")
    page.get_by_text("Graph and scores").click()
    expect(page.locator(".node b")).to_have_text("constructor")


def test_a_whole_set_is_marked_and_never_mind_clears(page, visit):
    ids = [f"box{x}" for x in range(14)]
    boxes = [{"id": id_, "label": "box", "position": [x, 0, 0]} for x, id_ in enumerate(ids)]
    play = visit(page, Scene(boxes))
    play.say("every box")
    play.expect_marked("chosen", *ids)
    expect(page.locator("#plan")).not_to_contain_text("%")
    play.say("bring me the box")
    play.expect_marked("likely", *ids)
    play.say("never mind")
    play.expect_marked("likely")


def test_a_click_points_for_one_turn(page, visit):
    play = visit(page)
    play.thing("mug04").click()
    expect(page.locator("#description")).to_contain_text("Pointing at the mug on the white table")
    assert "put(mug04, on counter01)" in play.say("put that on the counter")
    play.expect_marked("pointed")


def test_the_dialogue_follows_a_drag(page, visit):
    play = visit(page)
    play.say("the chair nearest the door")
    play.expect_marked("chosen", "chair02")
    play.thing("door01").drag_to(play.thing("table01"), force=True)
    play.expect_marked("chosen", "chair01")
    assert "go(at chair01)" in play.say("go to it")


def test_the_apple_goes_back_in_the_bowl(page, visit):
    play = visit(page)
    play.thing("apple01").drag_to(play.thing("plate01"), force=True)
    assert "plate" in play.say("where is the apple")
    play.thing("apple01").drag_to(play.thing("bowl01"), target_position={"x": 31, "y": 22})
    assert "in the bowl" in play.say("where is the apple")


def test_a_crowd_can_be_read_and_its_floor_stays_put(page, visit):
    things = [
        {"id": f"{x}-{y}", "label": "crate", "position": [x, y, 0.2], "size": [0.4] * 3}
        for x in range(12)
        for y in range(11)
    ]
    things[0]["label"] = "kettle"
    floor = {"id": "floor", "label": "floor", "position": [5.5, 5, 0], "size": [13, 12, 0.02]}
    scene = Scene([*things, floor])
    play = visit(page, scene)
    play.thing("floor").drag_to(play.thing("3-3"), source_position={"x": 14, "y": 14})
    assert play.scene().things == scene.things

    labels = [each.bounding_box() for each in page.locator(".notes text").all()]
    assert len(labels) > 20
    for at, a in enumerate(labels):
        for b in labels[:at]:
            apart_x = a["x"] >= b["x"] + b["width"] or b["x"] >= a["x"] + a["width"]
            assert apart_x or abs(a["y"] - b["y"]) >= a["height"] - 1

    for _ in range(4):
        page.get_by_label("Zoom in").click()
    expect(play.thing("0-0")).not_to_be_in_viewport()
    play.say("the kettle")
    expect(play.thing("0-0")).to_be_in_viewport()


def test_the_keyboard(page, visit):
    play = visit(page)
    expect(play.box).to_be_focused()
    names = [each.get_attribute("aria-label") for each in page.locator(".thing").all()]
    assert len(set(names)) == len(names) == 21
    play.thing("kettle01").press("Enter")
    play.expect_marked("pointed", "kettle01")
    page.keyboard.press("Escape")
    expect(play.box).to_be_focused()
    _, before = play.centre("mug04")
    play.thing("table01").press("ArrowDown")
    assert play.centre("mug04")[1] > before  # a table carries its things


def test_turning_the_speaker_swaps_left_and_right(page, visit):
    boxes = [{"id": f"box{x}", "label": "box", "position": [x, 0, 0]} for x in (-2, 2)]
    play = visit(page, Scene(boxes, {"position": [0, 0, 1.6], "facing": [0, 1]}))
    play.say("the box on my left")
    play.expect_marked("chosen", "box-2")
    for _ in range(12):
        page.locator(".viewer .handle").press("ArrowLeft")
    play.expect_marked("chosen", "box2")


def test_areas_and_labels_stay_text(page, visit):
    things = [
        {"id": "a", "label": "light", "area": "Study"},
        {"id": "b", "label": "light", "area": "Hall"},
        {"id": "c", "label": MARKUP, "area": MARKUP},
    ]
    play = visit(page, Scene(things))
    expect(page.locator("#plan")).to_be_hidden()
    expect(play.thing("c")).to_have_text(MARKUP)
    play.say(MARKUP)
    play.say("turn on the light in the study")
    play.expect_marked("on", "a")
    expect(page.locator("main img")).to_have_count(0)


def test_a_double_click_counts_once(page, visit):
    play = visit(page)
    page.get_by_role("button", name="bring me the blue mug").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.get_by_role("button", name="never mind").hover()
    play.box.fill("the first one")
    page.get_by_role("button", name="Send").dblclick()
    play.expect_marked("chosen", "mug03")
    play.thing("kettle01").dblclick()
    play.expect_marked("pointed", "kettle01")
    expect(page.locator(".said")).to_have_text(["bring me the blue mug", "the first one"])


def test_a_failing_server_keeps_the_text(page, visit):
    play = visit(page)
    for fail, message in [
        (lambda route: route.abort(), "does not answer"),
        (lambda route: route.fulfill(status=500), "Internal Server Error"),
    ]:
        page.route("**/turn", fail, times=1)
        play.box.fill("the red mug")
        play.box.press("Enter")
        expect(page.locator("#error")).to_contain_text(message)
        expect(play.box).to_have_value("the red mug")
    play.box.press("Enter")
    play.expect_marked("chosen", "mug02")
    expect(page.locator(".said")).to_have_count(1)
    expect(page.locator("#error")).to_be_empty()
    expect(play.box).to_be_empty()


def test_a_hanging_server_is_waited_for_and_then_given_up(page, visit):
    page.clock.install()
    play = visit(page)
    page.route("**/turn", lambda _: None)
    play.box.fill("the red mug")
    play.box.press("Enter")
    expect(page.locator(".waiting")).to_be_visible()
    page.clock.fast_forward(10_000)
    expect(page.locator("#error")).to_contain_text("does not answer")
    expect(page.locator(".waiting")).to_have_count(0)
    expect(play.box).to_have_value("the red mug")


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 780}
    page = browser.new_page(viewport=size, has_touch=True, is_mobile=True)
    yield page
    page.close()


def test_fingers_drag_pinch_and_point(phone, visit):
    play, screen = visit(phone), phone.context.new_cdp_session(phone)

    def swipe(*moments):
        for at, fingers in enumerate([*moments, []]):
            kind = "touchStart" if at == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": id_} for id_, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    x, y = play.centre("kettle01")
    swipe(*([(x - step, y + step)] for step in range(0, 101, 20)))
    assert play.centre("kettle01") == pytest.approx((x - 100, y + 100), abs=2)

    width = play.thing("table02").bounding_box()["width"]
    x, y = play.centre("table02")
    swipe(*([(x - spread, y), (x + spread, y)] for spread in (20, 40, 60)))
    assert play.thing("table02").bounding_box()["width"] > 2 * width

    phone.touchscreen.tap(*play.centre("mug03"))
    phone.get_by_role("button", name="bring me that", exact=True).tap()
    play.expect_marked("chosen", "mug03")
    expect(play.box).to_be_in_viewport(ratio=1)
    assert phone.evaluate("() => document.documentElement.scrollWidth") == 390


def test_a_press_on_an_example_outlasts_their_renewal(page, visit):
    play, held = visit(page), []
    page.route("**/api/page/suggest", lambda route: held.append(route))
    x, y = play.centre("kettle01")
    page.mouse.move(x, y)
    page.mouse.down()
    with page.expect_request("**/api/page/suggest"):
        page.mouse.move(x + 12, y, steps=3)
        page.mouse.up()
    play.chips.first.hover()
    page.mouse.down()
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.evaluate("() => new Promise((done) => setTimeout(done, 100))")
    page.mouse.up()
    expect(play.replies).to_have_count(1)


def test_the_microphone(launch, visit, spoken):
    browser = launch(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={spoken('the chair nearest the door')}%noloop",
    )
    page = browser.new_page()
    play = visit(page)
    page.get_by_label("Speak", exact=True).click()
    expect(page.get_by_label("Speak", exact=True)).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(2500)
    page.get_by_label("Speak", exact=True).click()
    play.expect_marked("chosen", "chair02")
    browser.close()
