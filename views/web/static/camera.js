"use strict";

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** The middle and length of what some circles cover along an axis. */
function spanOf(circles, axis) {
  const low = circles.reduce((least, each) => Math.min(least, each[axis] - each.radius), Infinity);
  const high = circles.reduce((most, each) => Math.max(most, each[axis] + each.radius), -Infinity);
  return { low, high, middle: (low + high) / 2, length: high - low };
}

/** What part of a picture is in view. `x` and `y` are the picture's own, so they mean the same in any window. */
class Camera {
  constructor(picture, nodes) {
    Object.assign(this, { picture, spans: { x: spanOf(nodes, "x"), y: spanOf(nodes, "y") } });
    this.fit();
  }

  fit() {
    Object.assign(this, { x: this.spans.x.middle, y: this.spans.y.middle, zoom: 1 });
  }

  get isFitted() {
    return this.zoom === 1 && this.x === this.spans.x.middle && this.y === this.spans.y.middle;
  }

  /** The picture is turned upright on a tall canvas. */
  resize(width, height) {
    const [across, down] = height > width ? ["y", "x"] : ["x", "y"];
    const margin = this.picture.dense ? 22 : this.picture.kind === "topics" ? 10 : 34;
    const room = [[width - Math.min(width / 5, 3.6 * margin), across], [height - 2 * margin, down]];
    const scales = room.map(([pixels, axis]) => Math.max(1, pixels / Math.max(this.spans[axis].length, 1)));
    const scale = Math.min(...scales);
    const [scaleX, scaleY] = scales.map((each) => Math.min(each, 1.35 * scale));
    Object.assign(this, { width, height, across, down, scaleX, scaleY, scale: this.picture.dense ? scale : Math.min(scale, 340) });
  }

  project(point) {
    return {
      x: this.width / 2 + (point[this.across] - this[this.across]) * this.scaleX * this.zoom,
      y: this.height / 2 + (point[this.down] - this[this.down]) * this.scaleY * this.zoom,
    };
  }

  unproject({ x, y }) {
    return {
      [this.across]: this[this.across] + (x - this.width / 2) / this.scaleX / this.zoom,
      [this.down]: this[this.down] + (y - this.height / 2) / this.scaleY / this.zoom,
    };
  }

  shows({ x, y }, margin = 0) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** The middle stays within the picture, so that nobody gets lost beside it. */
  lookAt(point, zoom = this.zoom) {
    for (const axis of ["x", "y"]) this[axis] = clamp(point[axis], this.spans[axis].low, this.spans[axis].high);
    this.zoom = clamp(zoom, 1, this.picture.dense ? 40 : 6);
  }

  panBy(across, down) {
    this.lookAt(this.unproject({ x: this.width / 2 - across, y: this.height / 2 - down }));
  }

  /** What lies under `spot` stays there. */
  zoomBy(factor, spot = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.unproject(spot);
    this.lookAt(this, this.zoom * factor);
    const moved = this.project(held);
    if (this.zoom === 1) this.fit();
    else this.panBy(spot.x - moved.x, spot.y - moved.y);
  }

  /** Fill the view with some nodes. Of many, all but the nearest `share` may stay outside. */
  frame(nodes, share, leastZoom) {
    if (!nodes.length) return;
    const [x, y] = ["x", "y"].map((axis) => nodes.map((node) => node[axis]).sort((a, b) => a - b)[nodes.length >> 1]);
    const distance = (node) => Math.hypot(node.x - x, node.y - y);
    const core = [...nodes].sort((a, b) => distance(a) - distance(b)).slice(0, Math.max(10, share * nodes.length));
    const spans = { x: spanOf(core, "x"), y: spanOf(core, "y") };
    const fills = [this.width / this.scaleX / spans[this.across].length, this.height / this.scaleY / spans[this.down].length];
    const zoom = clamp(0.8 * Math.min(...fills), leastZoom, this.picture.dense ? 8 : 2.5);
    if (zoom === 1) this.fit();
    else this.lookAt({ x: spans.x.middle, y: spans.y.middle }, zoom);
  }
}
