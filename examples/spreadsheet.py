"""Find things in a table that a spreadsheet saved."""

from pathlib import Path

from whichone import Scene, resolve

scene = Scene.load(Path(__file__).with_name("shelf.csv"))
print(*resolve("the box on the left", scene).chosen)  # box1
print(*resolve("the box next to the hammer", scene).chosen)  # box2
