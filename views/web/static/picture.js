"use strict";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes a figure interactive, by mouse, touch and keyboard. */
class Viewer {
  constructor(figure) {
    const picture = JSON.parse(figure.querySelector("script").textContent);
    const ariaLabel = `${picture.title}. ${picture.caption} Arrow keys choose, Enter opens, plus and minus zoom.`;
    this.canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel });
    this.tip = element("div", { className: "tip", hidden: true });
    this.scene = figure.scene = new Scene(picture, this.canvas);
    this.panel = new Panel(this.scene, (node) => this.follow(node), () => this.redraw());
    this.pointers = new Map();
    figure.append(element("div", { className: "stage" }, this.canvas, this.controls(), this.tip), this.panel.element);
    this.listen(figure.classList.contains("whole"));
    const fit = () => {
      this.scene.resize();
      this.scene.draw();
      figure.dataset.drawn = "";
    };
    fit();
    new ResizeObserver(fit).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
  }

  controls() {
    const button = (text, ariaLabel, factor) =>
      element("button", { type: "button", ariaLabel, onclick: () => this.zoom(factor) }, text);
    const buttons = [button("−", "Zoom out", 1 / 1.6), button("+", "Zoom in", 1.6), button("Fit", "Fit all", 0)];
    return element("div", { className: "controls buttons" }, ...buttons);
  }

  listen(fillsWindow) {
    const canvas = this.canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
      this.travelled = 0;
    };
    canvas.onpointermove = (event) => (this.pointers.has(event.pointerId) ? this.drag(event) : this.hover(this.under(event)));
    canvas.onpointerup = canvas.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    canvas.onpointerleave = () => this.hover(null);
    canvas.onclick = (event) => this.travelled > 5 || this.choose(this.under(event));
    canvas.ondblclick = (event) => (this.under(event) ? this.open() : this.zoom(2, event.offsetX, event.offsetY));
    canvas.onkeydown = (event) => this.press(event);
    const wheel = (event) => {
      // Within a long page the wheel scrolls, unless it is a pinch or the picture is already zoomed.
      if (!fillsWindow && !event.ctrlKey && this.scene.view.zoom === 1) return;
      event.preventDefault();
      const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      this.zoom(Math.exp(-Math.max(-200, Math.min(200, turn)) / 400), event.offsetX, event.offsetY);
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.canvas.classList.toggle("zoomed", this.scene.view.zoom > 1);
      this.scene.draw();
    });
  }

  under(event) {
    return this.scene.nodeAt(event.offsetX, event.offsetY, event.pointerType === "touch" ? 16 : 5);
  }

  zoom(...how) {
    this.scene.zoomBy(...how);
    this.hover(null);
    this.redraw();
  }

  drag({ pointerId, offsetX: x, offsetY: y }) {
    const before = this.pointers.get(pointerId);
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    this.pointers.set(pointerId, { x, y });
    this.travelled += Math.hypot(x - before.x, y - before.y);
    if (other) {
      const reach = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      return this.zoom(reach({ x, y }) / reach(before), other.x, other.y);
    }
    this.scene.view.x += x - before.x;
    this.scene.view.y += y - before.y;
    this.hover(null);
    this.redraw();
  }

  hover(node) {
    if (node === this.scene.hovered) return;
    this.scene.hovered = node;
    this.canvas.classList.toggle("over", Boolean(node));
    this.tip.hidden = !node;
    if (node) {
      this.tip.textContent = node.title;
      const { x, y, radius } = node.spot;
      const left = Math.min(x - this.tip.offsetWidth / 2, this.scene.width - this.tip.offsetWidth - 4);
      const above = y - radius - 10 - this.tip.offsetHeight;
      Object.assign(this.tip.style, { left: `${Math.max(4, left)}px`, top: `${above < 0 ? y + radius + 10 : above}px` });
    }
    this.redraw();
  }

  choose(node) {
    const scene = this.scene;
    scene.selected = node;
    if (node && !scene.isVisible(node.spot, -10)) {
      scene.view.x += scene.width / 2 - node.spot.x;
      scene.view.y += scene.height / 2 - node.spot.y;
    }
    this.panel.showCard(node);
    this.redraw();
  }

  /** The button that was pressed goes with the old card, so the canvas takes the keyboard. */
  follow(node) {
    this.choose(node);
    this.canvas.focus({ preventScroll: true });
  }

  open() {
    this.panel.card.querySelector(".actions a")?.click();
  }

  /** The nearest node that lies roughly in a direction. */
  step([across, down]) {
    const { selected, subject, largestFirst } = this.scene;
    const from = selected ?? subject;
    if (!from) return largestFirst[0];
    let [best, least] = [from, Infinity];
    for (const node of largestFirst) {
      const [dx, dy] = [node.spot.x - from.spot.x, node.spot.y - from.spot.y];
      const ahead = dx * across + dy * down;
      const cost = ahead + 2 * Math.abs(dx * down + dy * across);
      if (ahead > 0 && cost < least) [best, least] = [node, cost];
    }
    return best;
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 }[event.key];
    if (event.key in ARROWS) this.choose(this.step(ARROWS[event.key]));
    else if (factor !== undefined) this.zoom(factor, this.scene.selected?.spot.x, this.scene.selected?.spot.y);
    else if (event.key === "Enter") this.open();
    else if (event.key === "Escape") this.choose(null);
    else return;
    event.preventDefault();
  }
}

for (const figure of document.querySelectorAll("figure.picture")) new Viewer(figure);
