"use strict";

/** Makes a figure interactive. Whatever the user does ends in a method here, which updates canvas, panel and address. */
class Viewer {
  isMarking = false;

  constructor(figure) {
    const picture = JSON.parse(figure.querySelector("script").textContent);
    const regions = picture.regions.length > 1 ? " N and P go from region to region." : "";
    const ariaLabel = `${picture.title}. ${picture.caption} Arrow keys choose, Enter opens, plus and minus zoom.${regions}`;
    this.scene = figure.scene = new Scene(picture);
    this.holdings = new (figure.classList.contains("library") ? LibraryHoldings : Holdings)(this.scene);
    this.canMark = IS_EXPLORER && picture.kind === "papers";
    this.canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel });
    this.tip = element("div", { className: "tip", hidden: true });
    this.controls = this.makeControls();
    this.painter = new Painter(this.scene, this.canvas);
    this.panel = new Panel(this);
    this.bookmark = new Bookmark(this);
    figure.append(element("div", { className: "stage" }, this.canvas, this.controls, this.tip), this.panel.element);
    this.panel.show();
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    const fillsWindow = figure.classList.contains("whole");
    new Gestures(this, fillsWindow);
    new Keys(this);
    (fillsWindow ? document : figure).addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.target.closest("input, select, textarea, dialog")) this.pick(null);
    });
  }

  makeControls() {
    const button = (text, ariaLabel, onclick) => element("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, text);
    this.marker = button("Mark", "Mark an area", () => this.setMarking(!this.isMarking));
    this.marker.ariaPressed = "false";
    const zooms = [["−", "Zoom out", 1 / 1.6], ["+", "Zoom in", 1.6], ["Fit", "Fit all", 0]];
    const buttons = zooms.map(([text, label, factor]) => button(text, label, () => this.zoom(factor)));
    return element("div", { className: "controls buttons" }, this.canMark && this.marker, ...buttons);
  }

  resize() {
    this.painter.resize();
    this.draw();
  }

  draw() {
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = this.controls;
    this.canvas.classList.toggle("zoomed", this.scene.view.zoom > 1);
    this.painter.draw({ x: left + width / 2, y: top + height / 2, width, height });
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  /** After a change of the view or the colours. */
  moved() {
    this.scene.locate();
    this.hover({});
    this.redraw();
    this.bookmark.save();
  }

  show(problem) {
    this.scene.locate();
    this.panel.show(problem);
    this.redraw();
  }

  /** After a change of what is chosen. */
  changed() {
    this.panel.show();
    if (this.scene.selected || this.scene.link || this.scene.group) this.panel.revealTitle();
    this.moved();
  }

  focus() {
    this.canvas.focus({ preventScroll: true });
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  zoom(factor, spot) {
    this.scene.view.zoomBy(factor, spot);
    this.moved();
  }

  recolour(colouring) {
    const { scrollTop } = this.panel.element;
    this.scene.colouring = colouring;
    this.panel.show();
    this.panel.element.scrollTop = scrollTop;
    this.moved();
  }

  hover({ node = null, link, region }) {
    this.canvas.classList.toggle("over", Boolean(node || link || region));
    if (node === this.scene.hovered) return;
    this.scene.hovered = node;
    this.tip.hidden = !node;
    if (node) {
      this.tip.textContent = node.title;
      const { x, y, radius } = node.spot;
      const left = Math.min(x - this.tip.offsetWidth / 2, this.scene.view.width - this.tip.offsetWidth - 4);
      const above = y - radius - 10 - this.tip.offsetHeight;
      Object.assign(this.tip.style, { left: `${Math.max(4, left)}px`, top: `${above < 0 ? y + radius + 10 : above}px` });
    }
    this.redraw();
  }

  /** A click on nothing takes back the last choice. */
  point({ node, link, region }) {
    if (region) return this.pick(this.regionGroup(region));
    if (!link) return node || this.scene.selected || this.scene.link ? this.choose(node) : this.pick(null);
    this.scene.link = link;
    this.changed();
  }

  choose(node) {
    Object.assign(this.scene, { selected: node ?? null, link: null });
    if (node && !this.scene.view.shows(this.scene.view.project(node), -10)) this.scene.view.lookAt(node);
    this.changed();
  }

  pick(group) {
    Object.assign(this.scene, { selected: null, link: null, group });
    this.setMarking(false);
    this.changed();
  }

  /** Move the view to what is chosen. */
  arrive() {
    const { selected, group, bright, view, picture } = this.scene;
    if (selected && picture.dense) view.lookAt(selected, clamp(Math.sqrt(picture.nodes.length) / 16, 1.6, 4));
    else if (!selected) view.frame(bright, group.topics ? 0.9 : 1, group.region ? 1.6 : 1);
    this.canvas.scrollIntoView({ block: "nearest" });
    this.changed();
  }

  goTo(group) {
    Object.assign(this.scene, { selected: null, link: null, group });
    this.arrive();
  }

  regionGroup(region) {
    return groupOf(this.scene, "topic", this.scene.picture.topics[region.topic].id);
  }

  goToRegion(region) {
    this.goTo(this.regionGroup(region));
  }

  goToField(number) {
    if (number) this.goTo(groupOf(this.scene, "field", String(number)));
    else this.pick(null);
  }

  setMarking(isMarking) {
    this.isMarking = isMarking;
    this.marker.ariaPressed = String(isMarking);
    this.canvas.classList.toggle("marking", isMarking);
  }

  areaBetween(...spots) {
    const corners = spots.map((spot) => this.scene.view.unproject(spot));
    return groupOf(this.scene, "area", corners.flatMap(({ x, y }) => [x.toFixed(4), y.toFixed(4)]).join());
  }

  open() {
    this.panel.card.querySelector(".actions a")?.click();
  }
}
