# A model-written workbench, as a detector gives it, between a speaker and an arm that face each other.
viewer: {position: [0, 0, 1.65], facing: [0, 1]}
listener: {position: [0, 1.7, 1.2], facing: [0, -1]}
objects:
  - {id: bench, label: workbench, confidence: 0.98, position: [0, 1, 0.45], size: [1.8, 0.8, 0.9]}
  - {id: sdA, label: screwdriver, color: red, confidence: 0.9, position: [-0.45, 0.8, 0.915], size: [0.03, 0.2, 0.03]}
  - {id: sdB, label: screwdriver, color: red, confidence: 0.88, position: [0.45, 0.8, 0.915], size: [0.03, 0.2, 0.03]}
  - {id: hammer, label: hammer, confidence: 0.93, position: [-0.6, 0.8, 0.92], size: [0.1, 0.3, 0.04]}
  - {id: meter, label: multimeter, color: yellow, confidence: 0.85, position: [0.6, 0.8, 0.92], size: [0.09, 0.18, 0.04]}
  - {id: tray, label: tray, color: grey, confidence: 0.9, position: [0, 0.85, 0.91], size: [0.35, 0.28, 0.02]}
  - {id: pcb, label: circuit board, color: green, confidence: 0.8, position: [0.08, 0.85, 0.925], size: [0.1, 0.08, 0.01]}
  - {id: bin, label: bin, color: blue, confidence: 0.92, position: [-0.6, 1.22, 0.975], size: [0.35, 0.28, 0.15]}
  - {id: iron, label: soldering iron, confidence: 0.75, position: [0.6, 1.25, 0.93], size: [0.22, 0.05, 0.06]}
  - {id: pliers, label: pliers, confidence: 0.82, position: [0.2, 1.2, 0.91], size: [0.06, 0.18, 0.02]}
  - {id: tape, label: tape measure, confidence: 0.3, position: [-0.15, 1.25, 0.92], size: [0.07, 0.07, 0.04]}
