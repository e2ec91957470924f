# A model-written table, with a speaker on the near side and a robot arm on the far one.
viewer: {position: [0, 0, 1.6], facing: [0, 1]}
listener: {position: [0, 2, 1.2], facing: [0, -1]}
objects:
  - {id: table, label: table, position: [0, 1, 0.375], size: [1.6, 0.8, 0.75], color: brown}
  - {id: tray, label: tray, position: [-0.5, 1, 0.76], size: [0.4, 0.3, 0.02], color: black}
  - {id: bowl, label: bowl, position: [0.5, 1.1, 0.79], size: [0.2, 0.2, 0.08], color: white}
  - {id: red, label: block, position: [0, 0.8, 0.775], size: [0.05, 0.05, 0.05], color: red}
  - {id: green, label: block, position: [0.1, 1.2, 0.775], size: [0.05, 0.05, 0.05], color: green}
