"""Find things in an AI2-THOR room. Live, use `Scene.from_dict(event.metadata)`."""

from pathlib import Path

from whichone import Scene, resolve

scene = Scene.load(Path(__file__).with_name("thor.json"))
print(*resolve("the dirty mug", scene).chosen)  # Mug|1
print(*resolve("the mug in the fridge", scene).chosen)  # Mug|2
