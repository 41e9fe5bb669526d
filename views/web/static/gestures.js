"use strict";

/** Tells a viewer what the mouse and the fingers do on its canvas. */
class Gestures {
  pointers = new Map();

  constructor(viewer, fillsWindow) {
    const { canvas, scene } = viewer;
    Object.assign(this, { viewer, scene, view: scene.view });
    const spotOf = (event) => ({ x: event.offsetX, y: event.offsetY });
    const under = (event) => scene.at(spotOf(event), event.pointerType === "touch" ? 16 : 5);
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, spotOf(event));
      this.travelled = 0;
      this.corner = viewer.canMark && (viewer.isMarking || event.shiftKey) ? spotOf(event) : null;
    };
    canvas.onpointermove = (event) =>
      this.pointers.has(event.pointerId) ? this.drag(event.pointerId, spotOf(event)) : viewer.hover(under(event));
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (!this.pointers.delete(event.pointerId) || !this.hasDragged) return;
      if (this.corner) viewer.pick(scene.group);
      else viewer.moved();
    };
    canvas.onpointerleave = () => viewer.hover({});
    canvas.onclick = (event) => {
      if (this.hasDragged) return;
      // A click moves names and may scroll the page, so a double click means what its first half pointed at.
      if (this.isSecond(event)) return this.doubleClick(this.first);
      this.first = { ...under(event), event, spot: spotOf(event), name: scene.labels.at(spotOf(event))?.region };
      viewer.point(this.first);
    };
    const wheel = (event) => {
      // Within a long page the wheel scrolls, unless it is a pinch or the picture is already zoomed.
      if (!fillsWindow && !event.ctrlKey && this.view.zoom === 1) return;
      event.preventDefault();
      const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      viewer.zoom(Math.exp(-clamp(turn, -200, 200) / 400), spotOf(event));
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  get hasDragged() {
    return this.travelled > 5;
  }

  /** Not every browser counts two taps as a double click. */
  isSecond({ detail, timeStamp, clientX, clientY }) {
    const first = this.first?.event;
    return first && (detail === 2 || (timeStamp - first.timeStamp < 500 && Math.hypot(clientX - first.clientX, clientY - first.clientY) < 6));
  }

  doubleClick({ name, node, spot }) {
    this.first = null;
    if (name) this.viewer.goToRegion(name);
    else if (node) this.viewer.open();
    else this.viewer.zoom(2, spot);
  }

  drag(pointer, spot) {
    const before = this.pointers.get(pointer);
    const other = [...this.pointers.values()].find((each) => each !== before);
    const distance = (from, to) => Math.hypot(from.x - to.x, from.y - to.y);
    this.pointers.set(pointer, spot);
    this.travelled += distance(spot, before);
    if (other) this.view.zoomBy(distance(spot, other) / (distance(before, other) || 1), other);
    else if (!this.corner) this.view.panBy(spot.x - before.x, spot.y - before.y);
    else if (this.hasDragged) this.scene.group = this.viewer.areaBetween(this.corner, spot);
    this.viewer.hover({});
    this.viewer.redraw();
  }
}
