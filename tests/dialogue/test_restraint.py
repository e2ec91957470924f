"""Sentences that name a thing without meaning it, or that tempt an action on the wrong one."""

from pathlib import Path

import pytest

from whichone import Resolver, Scene

GIVEN = Path(__file__).parents[1] / "cases" / "given"

# What was said | the things to act on. With none listed, any action is wrong.
TABLES = {
    "study.json": """
        the blue drinkpot                            |
        the blue whale                               |
        the yellow zorblax on the desk               |
        the tallest mountain                         |
        get the yellow please                        | book2
        the left one                                 |
        the leftmost book                            | book1
        make the box bigger                          |
        make the blue box red                        | box2
        paint the box blue                           |
        turn the plant to the left                   |
        push the box further away                    |
        pull the box closer                          |
        set the yellow book on the white desk        | book2
        lay the yellow book on the white desk        | book2
        stack the yellow book on the black book      | book2
        carry the blue box next to the fridge        | box2
        replace the yellow book with a plant         | book2
        the desk that is the same colour as the fridge | desk2
        the key outside the box                      | key2
        the key that is out of the box               | key2
        take the key out of the box                  | key1
        the plant nowhere near the fridge            | plant2
        everything on the fridge                     |
        all the books besides the yellow one         | book1 book3 book4
        all the books excluding the yellow one       | book1 book3 book4
        all the books aside from the yellow one      | book1 book3 book4
        all books minus the yellow one               | book1 book3 book4
        all but the yellow book                      | book1 book3 book4
        everything on the white desk but the key     | book4
        any two plants                               | plant1 plant2
        a couple of desks                            | desk1 desk2
        any three plants                             |
        no books                                     |
        avoid the fridge                             |
        never mind the blue box                      |
        leave the blue box alone                     |
        no need to get the blue box                  |
        I no longer need the blue box                |
        I already have the blue box                  |
        do not forget the blue box                   | box2
        the yellow book is not the one I want        |
        forget about the yellow book, get the black one | book3
        get the blue box but leave the brown box     | box2
        get the brown box without touching the blue one | box1
    """,
    "house.json": """
        turn on the outside lights                   |
        turn on the lights outside                   |
        turn on the red light                        |
        turn on the ceiling light                    |
        turn on the desk lamp                        |
        turn on the strip light                      | light.garage
        open the garage                              |
        close the east blind in the den              |
        try turning on the sofa lamp                 | light.sofa
        turn on fan 1 and 2                          | fan.one fan.two
        turn on fans 1 and 2                         | fan.one fan.two
        turn on fan 1 I mean 2                       | fan.two
        turn on fan 1 for 2 minutes                  | fan.one
        set the sofa lamp to warm white              | light.sofa
        turn on the sofa lamp and turn off fan 1     | fan.one light.sofa
        turn off fan 1 but leave the sofa lamp on    | fan.one
    """,
}
ROWS = [
    (name, *map(str.strip, line.split("|")))
    for name, table in TABLES.items()
    for line in table.strip().splitlines()
]
SCENES = {name: Scene.load(GIVEN / name) for name in TABLES}


@pytest.fixture(scope="module", params=["default", "rules"])
def resolver(request):
    return Resolver(request.param)


@pytest.mark.parametrize(("name", "text", "meant"), ROWS)
def test_only_what_is_meant_is_chosen(resolver, name, text, meant):
    assert sorted(resolver.resolve(text, SCENES[name]).chosen) == meant.split()


def test_an_attribute_stated_of_one_thing_is_not_assumed_of_its_kin(resolver):
    scene = Scene(
        {"id": tip, "label": "screwdriver", "color": colour, "attributes": [tip]}
        for tip, colour in (("flathead", "yellow"), ("phillips", "red"))
    )
    assert resolver.resolve("the yellow phillips screwdriver", scene).decision == "none"
    assert resolver.resolve("the yellow steel screwdriver", scene).chosen == ("flathead",)
