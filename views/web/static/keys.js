"use strict";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Tells a viewer what the keyboard does on its canvas. */
class Keys {
  constructor(viewer) {
    Object.assign(this, { viewer, scene: viewer.scene });
    const { regions, topics } = this.scene.picture;
    this.tour = [...regions].sort((a, b) => topics[a.topic].key - topics[b.topic].key);
    viewer.canvas.onkeydown = (event) => {
      const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.actionOf(event);
      if (!action) return;
      event.preventDefault();
      action();
    };
  }

  actionOf({ key, shiftKey }) {
    const { viewer, scene } = this;
    const factor = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 }[key];
    const turn = { n: 1, p: -1 }[key.toLowerCase()];
    if (key in ARROWS) return () => (shiftKey && this.tour.length ? this.leap(ARROWS[key]) : this.step(ARROWS[key]));
    if (factor !== undefined) return () => viewer.zoom(factor, scene.selected?.spot);
    if (turn && this.tour.length) return () => this.turn(turn);
    if (key === "Enter") return () => viewer.open();
    if (key === "m" && viewer.canMark) return () => viewer.pick(viewer.areaBetween({ x: 0, y: 0 }, { x: scene.view.width, y: scene.view.height }));
  }

  step(direction) {
    const { selected, subject, bright } = this.scene;
    const from = selected ?? subject;
    this.viewer.choose(from ? (this.scene.towards(from, direction, bright) ?? from) : bright[0]);
  }

  /** The region that is chosen, or else the chosen paper's. */
  get region() {
    const { selected, group } = this.scene;
    return selected ? this.tour.find((region) => region.topic === selected.topic) : group?.region;
  }

  /** The regions that hold a paper which passes the filters. */
  get stops() {
    const topics = new Set(this.scene.nodes.filter((node) => this.scene.passes(node)).map((node) => node.topic));
    return this.tour.filter((region) => topics.has(region.topic));
  }

  leap(direction) {
    const next = this.scene.towards(this.region ?? this.scene.view, direction, this.stops);
    if (next) this.viewer.goToRegion(next);
  }

  turn(by) {
    const stops = this.stops;
    const at = stops.indexOf(this.region);
    if (stops.length) this.viewer.goToRegion(stops.at((at < 0 ? Math.min(by, 0) : at + by) % stops.length));
  }
}
