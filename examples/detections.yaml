# Like the output of `ros2 topic echo`, less the fields that whichone does not read.
header:
  frame_id: camera_color_optical_frame
detections: []
---
header:
  frame_id: camera_color_optical_frame
detections:
- results:
  - hypothesis: {class_id: mug, score: 0.93}
  bbox:
    center:
      position: {x: -0.3, y: 0.2, z: 1.2}
      orientation: {x: 0.0, y: 0.0, z: 0.0, w: 1.0}
    size: {x: 0.09, y: 0.1, z: 0.09}
  id: ''
- results:
  - hypothesis: {class_id: mug, score: 0.88}
  - hypothesis: {class_id: bowl, score: 0.07}
  bbox:
    center:
      position: {x: 0.3, y: 0.2, z: 1.2}
      orientation: {x: 0.0, y: 0.383, z: 0.0, w: 0.924}
    size: {x: 0.12, y: 0.1, z: 0.09}
  id: ''
- results:
  - hypothesis: {class_id: bottle, score: 0.45}
  - hypothesis: {class_id: vase, score: 0.4}
  bbox:
    center:
      position: {x: 0.0, y: 0.12, z: 1.5}
      orientation: {x: 0.0, y: 0.0, z: 0.0, w: 1.0}
    size: {x: 0.08, y: 0.26, z: 0.08}
  id: ''
---
