"""Move things as a speaker asks. A real arm would go where `scene.moved` is called."""

from pathlib import Path

from whichone import Conversation, Scene

talk = Conversation(Scene.load(Path(__file__).with_name("tabletop.yaml")))
for said in ["put the block on the tray", "the red one", "put the green block in the bowl"]:
    result = talk.hear(said)
    print(f"> {said}\n{result.reply}")
    for step in result.steps:  # there are none until every role is settled
        if step.action == "put" and step.goal and step.goal.point:
            points = step.goal.points or [step.goal.point]
            for thing, point in zip(step.theme.ids, points, strict=True):
                talk.scene = talk.scene.moved(thing, point)
                print(f"  {thing} moves to {point}")
        else:  # another action, or a place with no room
            print(f"  not done: {step.to_dict()}")
print("> what is on the tray?", talk.hear("what is on the tray?").reply, sep="\n")
