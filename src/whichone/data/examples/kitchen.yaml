# A model-written kitchen. Metres, z up; `position` is a box's centre and `size` its full extent.
viewer: {position: [0, 0, 1.6], facing: [0, 1]}
objects:
  # The big table, straight ahead.
  - {id: table02, label: table, position: [0.3, 2.4, 0.375], size: [1.8, 0.9, 0.75], color: brown}
  - {id: mug03, label: mug, position: [0.8, 2.3, 0.8], size: [0.09, 0.09, 0.1], color: blue}
  - {id: mug02, label: mug, position: [-0.2, 2.3, 0.8], size: [0.09, 0.09, 0.1], color: red, name: Anna's mug}
  - {id: plate01, label: plate, position: [0.3, 2.2, 0.76], size: [0.24, 0.24, 0.02], color: white}
  - {id: bowl01, label: bowl, position: [0.3, 2.6, 0.8], size: [0.26, 0.26, 0.1], color: green, attributes: [ceramic]}
  - {id: apple01, label: apple, position: [0.3, 2.6, 0.8], size: [0.08, 0.08, 0.08], color: red}
  - {id: chair01, label: chair, position: [-0.9, 2.4, 0.45], size: [0.45, 0.45, 0.9], color: brown, facing: [1, 0]}
  - {id: chair02, label: chair, position: [1.5, 2.4, 0.45], size: [0.45, 0.45, 0.9], color: black, facing: [-1, 0]}

  # The small table, to the left.
  - {id: table01, label: table, position: [-2.2, 1.5, 0.36], size: [0.7, 0.7, 0.72], color: white}
  - {id: laptop01, label: laptop, position: [-2.3, 1.5, 0.83], size: [0.32, 0.24, 0.22], color: silver, facing: [0, -1]}
  - {id: mug04, label: mug, position: [-2.0, 1.45, 0.77], size: [0.09, 0.09, 0.1], color: blue}

  # The far side of the room.
  - {id: counter01, label: counter, position: [0, 4.7, 0.45], size: [3, 0.6, 0.9], color: gray, facing: [0, -1]}
  - {id: microwave01, label: microwave, position: [-1.1, 4.75, 1.05], size: [0.5, 0.4, 0.3], color: black, facing: [0, -1]}
  - {id: plate02, label: plate, position: [-1.1, 4.75, 0.95], size: [0.24, 0.24, 0.02], color: white}
  - {id: kettle01, label: kettle, position: [0.7, 4.75, 1.02], size: [0.22, 0.16, 0.24], color: silver}
  - {id: mug01, label: mug, position: [0.95, 4.65, 0.95], size: [0.09, 0.09, 0.1], color: white, attributes: [empty]}
  - {id: window01, label: window, position: [0, 5.02, 1.65], size: [1.2, 0.05, 1], facing: [0, -1]}
  - {id: fridge01, label: refrigerator, position: [1.95, 4.65, 0.9], size: [0.7, 0.7, 1.8], color: white, facing: [0, -1]}
  - {id: bin01, label: trash can, position: [-1.8, 4.75, 0.3], size: [0.35, 0.35, 0.6], color: gray}

  # To the right.
  - {id: door01, label: door, position: [2.8, 1.2, 1], size: [0.05, 0.9, 2], color: white, facing: [-1, 0]}
  - {id: plant01, label: plant, position: [2.5, 2, 0.5], size: [0.4, 0.4, 1], color: green}
