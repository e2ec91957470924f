# Every field of the scene format, on part of examples/kitchen.yaml.
viewer: {position: [0, 0, 1.6], facing: [0, 1], area: Kitchen}
objects:
  - {id: table02, label: table, position: [0.3, 2.4, 0.375], size: [1.8, 0.9, 0.75], color: "#8b5a2b"}
  - &mug {id: mug03, label: mug, position: [0.8, 2.3, 0.8], size: [0.09, 0.09, 0.1], color: blue}
  - <<: *mug
    id: mug02
    position: [-0.2, 2.3, 0.8]
    color: red
    facing: [0, -1]
    name: Anna's mug
    aliases: [café mug]
    area: Kitchen
    floor: Downstairs
    attributes: [ceramic, empty]
    relations: {on: table02, next_to: [mug03]}
