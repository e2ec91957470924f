# Model-written boxes, as a detector would give for a photo of a desk: x1, y1, x2, y2, with y down.
image: {width: 640, height: 480}
objects:
  - {id: desk, label: desk, box: [20, 280, 620, 470], confidence: 0.91, color: brown}
  - {id: laptop, label: laptop, box: [230, 200, 410, 350], confidence: 0.97, color: silver}
  - {id: cup1, label: cup, box: [150, 295, 200, 355], confidence: 0.94, color: white}
  - {id: cup2, label: cup, box: [440, 305, 490, 365], confidence: 0.92, color: white}
  - {id: cup3, label: cup, box: [540, 330, 595, 395], confidence: 0.88, color: red}
  - {id: book, label: book, box: [60, 375, 190, 415], confidence: 0.86, color: blue}
  - {id: phone, label: phone, box: [300, 385, 375, 415], confidence: 0.81, color: black}
  - {id: plant, label: plant, box: [40, 160, 125, 320], confidence: 0.95, color: green}
  - {id: clock, label: clock, box: [120, 40, 195, 115], confidence: 0.9, color: white}
  - {id: window, label: window, box: [420, 25, 605, 195], confidence: 0.84}
