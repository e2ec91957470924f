import pytest

from whichone import Scene, Thing, Viewer, resolve
from whichone.errors import InputError

MUG = Thing("mug", "mug", relations={"on": "table", "near": ("lamp", "table")})
SCENE = Scene([Thing("table", "table"), Thing("lamp", "lamp"), MUG], Viewer(area="Hall"))


def test_adding_and_replacing_leave_the_original_alone():
    scene = SCENE.with_thing({"id": "pen", "label": "pen"}).with_thing(Thing("lamp", "fan"))
    assert [thing.label for thing in scene] == ["table", "fan", "mug", "pen"]
    assert resolve("the pen", scene).chosen == ("pen",)
    assert resolve("the pen", SCENE).chosen == ()
    assert scene["mug"] is SCENE["mug"]
    assert scene.viewer == SCENE.viewer


def test_stated_relations_go_when_either_end_moves_or_goes():
    mug = SCENE.moved("mug", [1, 2, 3], facing=[0, 1])["mug"]
    assert mug == Thing("mug", "mug", position=(1, 2, 3), facing=(0, 1))
    assert SCENE.moved("table", [1, 2, 3])["mug"].relations == {"near": ("lamp",)}
    assert SCENE.without("table", "lamp").things == (Thing("mug", "mug"),)


def test_viewer():
    assert SCENE.with_viewer({"area": "Study"}).viewer == Viewer(area="Study")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: SCENE.without("pen"), "no object 'pen'"),
        (lambda: SCENE.moved("pen", [0, 0, 0]), "no object 'pen'"),
        (lambda: SCENE.moved("mug", [0, 0, float("nan")]), "'mug': position: .*finite"),
        (lambda: SCENE.with_thing(Thing("a", "b", relations={"on": "c"})), "no object's id"),
        (lambda: SCENE.with_thing(Thing("table", "b", relations={"on": "mug"})), "cycle"),
    ],
)
def test_edits_are_checked(edit, message):
    with pytest.raises(InputError, match=message):
        edit()
