// Turns a mouse, fingers and keys on the plan into presses, drags, pans and zooms.

const SHAKE = { mouse: 4, touch: 9, pen: 6 }; // pixels that a hand may move during a click
const STEP = 12; // pixels for each arrow key
const WHEEL = { most: 60, rate: 0.004 }; // the pixels of one event that count, and the zoom for each
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const middle = ([a, b]) => a.map((value, axis) => (value + b[axis]) / 2);
const span = ([a, b]) => Math.hypot(...minus(a, b)) || 1;

// `controlOf(element)` gives what that part of the plan can do, each of which it may lack:
// `press()`; `grab()`, which returns a function of the offset from where it was grabbed; `nudge(way)`.
// `on.change()` is called as anything moves, and `on.drop()` once a control has been moved.
export function listen(svg, camera, controlOf, on) {
  const pointers = new Map();
  let gesture = null;
  const pixelOf = (event) => {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return [Math.min(Math.max(event.clientX - left, 0), width), Math.min(Math.max(event.clientY - top, 0), height)];
  };
  const offset = (from, to) => minus(camera.toPlan(to), camera.toPlan(from));

  svg.onpointerdown = (event) => {
    if (event.button !== 0) return;
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    if (pointers.size === 1) gesture = { control: controlOf(event.target), start: pixelOf(event) };
    else gesture.hasMoved = gesture.isPinch = true;
  };

  svg.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [pixel, last, before] = [pixelOf(event), pointers.get(event.pointerId), [...pointers.values()]];
    pointers.set(event.pointerId, pixel);
    gesture.hasMoved ||= Math.hypot(...minus(pixel, gesture.start)) > (SHAKE[event.pointerType] ?? SHAKE.mouse);
    if (!gesture.hasMoved) return;
    if (pointers.size > 1) {
      const after = [...pointers.values()];
      camera.pan(minus(middle(after), middle(before)));
      camera.zoom(span(after) / span(before), middle(after));
    } else if (gesture.control.grab && !gesture.isPinch) {
      (gesture.drag ??= gesture.control.grab())(offset(gesture.start, pixel));
    } else camera.pan(minus(pixel, last));
    on.change();
  };

  svg.onpointerup = svg.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    if (gesture.drag) on.drop();
    else if (!gesture.hasMoved && event.type === "pointerup") gesture.control.press?.();
  };

  svg.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), WHEEL.most) * WHEEL.rate), pixelOf(event));
    on.change();
  };

  svg.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [control, way] = [controlOf(event.target), ARROWS[event.key]];
    if (way && (control.nudge || control.grab)) {
      if (control.nudge) control.nudge(way);
      else control.grab()(offset([0, 0], way.map((sign) => sign * STEP)));
      on.change();
      on.drop();
    } else if (event.key === "Enter" || event.key === " ") control.press?.();
    else return;
    event.preventDefault();
  };
}
