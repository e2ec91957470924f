"""Picking, opening, editing and saving scenes in the playground, in Chromium."""

import json

from playwright.sync_api import expect

from whichone import Scene
from whichone.serve.served import ServedScene

SHED = "objects:\n  - {id: rake1, label: rake}\n"
SEND = """([type, text, name]) => {
  const data = new DataTransfer();
  name ? data.items.add(new File([text], name)) : data.setData("text", text);
  const options = { clipboardData: data, dataTransfer: data, bubbles: true };
  document.activeElement.dispatchEvent(new (name ? DragEvent : ClipboardEvent)(type, options));
}"""


def test_each_bundled_scene_carries_out_its_first_example(page, visit):
    play = visit(page)
    titles = ["A kitchen", "A table between two people", "A home", "A picture's boxes"]
    expect(page.locator("#scenes option")).to_have_text(titles)
    for title in titles[1:]:
        page.get_by_label("Scene", exact=True).select_option(label=title)
        before = play.scene().things
        play.chips.first.click()
        expect(play.replies).to_contain_text(["→\xa0put("])
        assert play.scene().things != before
    page.reload()
    expect(page.locator("#scenes")).to_have_value("picture")


def test_a_scene_is_opened_pasted_or_dropped(page, visit):
    play = visit(page)
    page.evaluate(SEND, ["paste", SHED, None])
    expect(play.thing("rake1")).to_be_visible()
    assert "rake1" in play.say("the rake")
    page.evaluate(SEND, ["drop", "id,label\nhoe1,hoe\n", "shed.csv"])
    expect(play.thing("hoe1")).to_be_visible()
    page.get_by_label("Open or edit").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    content = json.dumps({"objects": [{"id": "saw1", "label": "saw"}]}).encode()
    chooser.value.set_files({"name": "shed.json", "mimeType": "text/plain", "buffer": content})
    expect(play.thing("saw1")).to_be_visible()
    expect(page.locator("#scenes option").last).to_have_text("Yours: shed.json")


def test_a_fault_is_named_and_the_text_is_kept(page, visit):
    play = visit(page)
    page.get_by_label("Open or edit").click()
    page.locator("#source").fill("objects: [{id: rake1}]")
    page.get_by_role("button", name="Use this scene").click()
    expect(page.locator("#editor-error")).to_contain_text("kitchen.yaml: object 'rake1'")
    expect(page.locator("#source")).to_have_value("objects: [{id: rake1}]")
    page.locator("#source").fill(SHED)
    page.get_by_role("button", name="Use this scene").click()
    expect(play.thing("rake1")).to_be_visible()


def test_the_saved_file_has_the_moves(page, visit, tmp_path):
    play = visit(page)
    play.say("put the red mug on the counter")
    page.get_by_label("Open or edit").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert Scene.load(path)["mug02"].position[1] > 4


def test_an_edit_of_the_served_file_shows_on_reload(page, visit, tmp_path):
    (path := tmp_path / "shed.yaml").write_text(SHED)
    play = visit(page, ServedScene.of_file(path))
    expect(play.thing("rake1")).to_be_visible()
    path.write_text(SHED.replace("rake", "hoe"))
    page.reload()
    expect(play.thing("hoe1")).to_be_visible()
    path.write_text("objects: [")
    page.reload()
    expect(page.locator("#error")).to_contain_text("shed.yaml")
