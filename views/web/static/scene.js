"use strict";

const GREY = "#a5adb8";

function mix(colour, other, share) {
  const channel = (hex, at) => parseInt(hex.slice(1 + 2 * at, 3 + 2 * at), 16);
  return `rgb(${[0, 1, 2].map((at) => channel(colour, at) * (1 - share) + channel(other, at) * share)})`;
}

function glow(context, { x, y }, reach, colour) {
  const gradient = context.createRadialGradient(x, y, 0, x, y, 1.6 * reach);
  gradient.addColorStop(0, colour);
  gradient.addColorStop(1, `${colour}00`);
  return gradient;
}

/** A picture on a canvas: where each node is on the screen, and how all is drawn. */
class Scene {
  constructor(picture, canvas) {
    Object.assign(this, { picture, canvas, context: canvas.getContext("2d"), colouring: picture.colouring });
    this.nodes = picture.nodes.map((node) => ({ x: 0, y: 0, topic: -1, links: [], ...node }));
    this.links = picture.links.map(([source, target, weight, relation, why]) => {
      const link = { source: this.nodes[source], target: this.nodes[target], weight, relation, why };
      link.source.links.push(link);
      link.target.links.push(link);
      return link;
    });
    this.drawn = this.links.slice(0, picture.measures?.drawn_links);
    this.heaviest = this.links.reduce((most, link) => Math.max(most, link.relation === "cites" ? 0 : link.weight), 1e-6);
    this.subject = this.nodes[picture.subject];
    this.largestFirst = [...this.nodes].sort((a, b) => (b === this.subject) - (a === this.subject) || b.radius - a.radius);
    this.selected = this.hovered = this.key = null;
    this.reset();
  }

  reset() {
    this.view = { x: 0, y: 0, zoom: 1 };
  }

  /** Fit the picture to the canvas, turned upright on a tall one. */
  resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [across, down] = height > width ? ["y", "x"] : ["x", "y"];
    const span = (axis) => {
      const low = this.nodes.reduce((least, node) => Math.min(least, node[axis] - node.radius), Infinity);
      const high = this.nodes.reduce((most, node) => Math.max(most, node[axis] + node.radius), -Infinity);
      return { middle: (low + high) / 2, length: Math.max(high - low, 1) };
    };
    const [wide, tall] = [span(across), span(down)];
    const margin = this.picture.dense ? 22 : this.picture.kind === "topics" ? 10 : 34;
    const scales = [(width - Math.min(width / 5, 3.6 * margin)) / wide.length, (height - 2 * margin) / tall.length];
    const scale = Math.max(1, Math.min(...scales));
    const [scaleX, scaleY] = scales.map((each) => Math.min(each, 1.35 * scale));
    this.project = (point) => ({
      x: width / 2 + this.view.x + (point[across] - wide.middle) * scaleX * this.view.zoom,
      y: height / 2 + this.view.y + (point[down] - tall.middle) * scaleY * this.view.zoom,
    });
    Object.assign(this, { width, height, scale: this.picture.dense ? scale : Math.min(scale, 340) });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.min(Math.max(this.view.zoom * factor, 1), this.picture.dense ? 40 : 6);
    const [dx, dy, change] = [x - this.width / 2, y - this.height / 2, zoom / this.view.zoom];
    this.view = { x: dx + (this.view.x - dx) * change, y: dy + (this.view.y - dy) * change, zoom };
    if (zoom === 1) this.reset();
  }

  isVisible({ x, y }, margin = 0) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** The node under a point, or within `slack` pixels of it. */
  nodeAt(x, y, slack) {
    let [best, least] = [null, slack];
    for (const node of this.nodes) {
      const gap = Math.hypot(node.spot.x - x, node.spot.y - y) - node.spot.radius;
      if (gap < least) [best, least] = [node, gap];
    }
    return best;
  }

  colourOf(node) {
    return (this.colouring === "year" ? this.picture.years[node.year] : this.picture.topics[node.topic]?.colour) ?? GREY;
  }

  neighboursOf(node) {
    const links = [...node.links].sort((a, b) => b.weight - a.weight);
    return [...new Set(links.map((link) => (link.source === node ? link.target : link.source)))];
  }

  isDimmed(topic) {
    return this.key !== null && this.picture.topics[topic]?.key !== this.key;
  }

  draw() {
    const style = getComputedStyle(this.canvas);
    const [ink, paper, muted] = ["--ink", "--paper", "--muted"].map((name) => style.getPropertyValue(name).trim());
    Object.assign(this, { ink, paper, muted });
    const growth = this.scale * this.view.zoom ** (this.picture.kind === "topics" ? 1 : 0.45);
    for (const node of this.nodes) node.spot = { ...this.project(node), radius: Math.max(0.9, node.radius * growth) };
    const visible = this.largestFirst.filter((node) => this.isVisible(node.spot, 30));
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    if (this.picture.regions.length) this.drawGround(visible);
    this.drawLinks();
    this.drawNodes(visible);
    this.labels = new Labels(this.context, this.width, this.height, style.fontFamily);
    this.labels.boxes.push({ x: this.width - 66, y: this.height - 24, width: 124, height: 36 }); // the controls
    if (!this.picture.dense && this.picture.kind !== "topics") this.labels.circles = visible.map((node) => node.spot);
    this.nameRegions();
    if (this.picture.kind === "topics") this.nameBubbles(visible);
    else if (!this.picture.dense || (this.view.zoom > 1.5 && visible.length < 900)) this.nameNodes(visible);
    this.labels.draw(this.picture.kind === "topics" ? "transparent" : paper);
  }

  disc({ x, y }, radius, context = this.context) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** A wash of colour under the dots. Drawing it small and enlarging it blurs it cheaply. */
  drawGround(visible) {
    const shrink = 7;
    this.ground ??= document.createElement("canvas");
    Object.assign(this.ground, { width: Math.ceil(this.width / shrink), height: Math.ceil(this.height / shrink) });
    const context = this.ground.getContext("2d");
    context.scale(1 / shrink, 1 / shrink);
    context.globalAlpha = this.picture.dense ? 0.16 : 0.6;
    const reach = (this.scale * this.view.zoom ** 0.8 * (this.picture.dense ? 2.1 : 1.2)) / Math.sqrt(this.nodes.length + 20);
    for (const node of visible.filter((each) => !this.isDimmed(each.topic))) {
      const colour = this.colourOf(node);
      context.fillStyle = reach < 30 ? colour : glow(context, node.spot, reach, colour);
      this.disc(node.spot, reach < 30 ? reach : 1.6 * reach, context);
      context.fill();
    }
    Object.assign(this.context, { globalAlpha: 0.24 / this.view.zoom ** 0.4, imageSmoothingQuality: "high" });
    this.context.drawImage(this.ground, 0, 0, this.ground.width * shrink, this.ground.height * shrink);
  }

  drawLinks() {
    const context = this.context;
    const lit = new Set([this.hovered, this.selected].flatMap((node) => node?.links ?? []));
    for (const link of this.picture.dense ? lit : new Set([...this.drawn, ...lit])) {
      const [from, to] = [link.source.spot, link.target.spot];
      const isKindred = this.picture.kind === "authors" && link.relation === "similar";
      const strength = link.relation === "cites" || isKindred ? 0.3 : (link.weight / this.heaviest) ** 0.8;
      const isDimmed = this.isDimmed(link.source.topic) || this.isDimmed(link.target.topic);
      context.strokeStyle = context.fillStyle = lit.has(link) ? this.ink : this.muted;
      context.globalAlpha = lit.has(link) ? 0.6 : isDimmed ? 0.05 : 0.15 + 0.33 * strength;
      context.lineWidth = 0.7 + 2 * strength;
      context.setLineDash(isKindred ? [3, 5] : []);
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
      if (link.relation === "cites") this.drawArrowhead(from, to);
    }
    context.setLineDash([]);
  }

  drawArrowhead(from, to) {
    const angle = Math.atan2(from.y - to.y, from.x - to.x);
    const tip = to.radius + (to === this.subject?.spot ? 6 : 1);
    this.context.globalAlpha = 0.75;
    this.context.beginPath();
    for (const [length, turn] of [[tip, 0], [tip + 8, 3.2 / (tip + 8)], [tip + 8, -3.2 / (tip + 8)]]) {
      this.context.lineTo(to.x + length * Math.cos(angle + turn), to.y + length * Math.sin(angle + turn));
    }
    this.context.fill();
  }

  drawNodes(visible) {
    const context = this.context;
    const isBubble = this.picture.kind === "topics";
    context.lineWidth = isBubble ? 2.5 : 1.5;
    for (const node of visible) {
      context.globalAlpha = this.isDimmed(node.topic) ? 0.12 : this.picture.dense ? 0.8 : 1;
      const colour = node.id ? this.colourOf(node) : this.ink;
      context.fillStyle = isBubble ? mix(colour, this.paper, 0.62) : colour;
      context.strokeStyle = isBubble ? colour : this.paper;
      this.disc(node.spot, node.spot.radius);
      if (!this.picture.dense) context.stroke();
      context.fill();
    }
    context.globalAlpha = 1;
    for (const node of new Set([this.subject, this.hovered, this.selected].filter(Boolean))) {
      Object.assign(context, { strokeStyle: node === this.subject ? this.ink : this.colourOf(node), lineWidth: 2.2 });
      this.disc(node.spot, node.spot.radius + 3.5);
      context.stroke();
      node.spot.radius += node === this.subject ? 4 : 0;
    }
  }

  nameRegions() {
    const { regions, topics } = this.picture;
    const smallest = this.picture.dense && regions.length > 40 ? 9.5 : 13;
    const base = Math.min(1, 0.62 + this.width / 2600) * Math.min(1.35, this.view.zoom ** 0.25);
    for (const region of regions.filter((each) => !this.isDimmed(each.topic))) {
      const size = Math.max(9.5, Math.round(2 * base * (smallest + (16 - smallest) * (region.papers / regions[0].papers))) / 2);
      const colour = this.colouring === "year" ? this.ink : mix(topics[region.topic].colour, this.ink, this.picture.dense ? 0.7 : 0.4);
      const isBrief = this.view.zoom < 1.6 && (region.names[0].length > 22 || this.width < 520);
      const forms = region.names.slice(isBrief ? -1 : 0).flatMap((name) => [[name, size * 8, 3], [name, size * 4, 4]]);
      // Among a few large dots, a name must look further for room.
      (this.picture.dense ? [0] : [0, 12, 26, 42]).some((radius) =>
        this.labels.place({ ...this.project(region), radius }, forms, { size, colour, bold: true }, radius ? Labels.SIDES : Labels.ON),
      );
    }
  }

  nameBubbles(visible) {
    for (const { spot, title, label } of visible.filter((node) => !this.isDimmed(node.topic) && node.spot.radius > 12)) {
      const size = Math.round(2 * Math.min(15, 6.5 + spot.radius / 7.5)) / 2;
      const forms = [spot.radius > 48 && title, label].map((text) => [text, 1.75 * spot.radius, 4]);
      this.labels.place(spot, forms, { size, colour: this.ink }, Labels.ON.slice(0, 1));
    }
  }

  nameNodes(visible) {
    this.labels.circles = visible.map((node) => node.spot);
    const isNarrow = this.width < 520;
    const isCrowded = !this.picture.dense && this.view.zoom < 1.6 && (isNarrow || this.nodes.length > 50);
    const first = [this.subject, this.selected].filter((node) => visible.includes(node));
    for (const node of new Set([...first, ...visible.filter((each) => !this.isDimmed(each.topic)).slice(0, 320)])) {
      const bold = node === this.subject;
      const wide = isCrowded && !bold && node.label ? [] : [[node.title, 150, 2], [node.title, 104, 2]];
      const size = (isNarrow ? 10.5 : 11.5) + bold;
      const forms = [...wide, ...(this.picture.dense ? [] : [[node.label, 110, 1]])];
      const brief = [[node.label, 150, 2], [node.label, 76, 3]];
      this.labels.place(node.spot, this.picture.measures ? brief : forms, { size, bold, colour: this.ink });
    }
  }
}
