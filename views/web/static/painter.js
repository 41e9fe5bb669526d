"use strict";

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

/** Draws a scene on a canvas. */
class Painter {
  constructor(scene, canvas) {
    Object.assign(this, { scene, canvas, picture: scene.picture, view: scene.view, context: canvas.getContext("2d") });
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.view.resize(width, height);
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  }

  /** No name is put on the box `taken`. */
  draw(taken) {
    const { scene, view, context } = this;
    const style = getComputedStyle(this.canvas);
    for (const name of ["ink", "paper", "muted", "accent"]) this[name] = style.getPropertyValue(`--${name}`).trim();
    scene.locate();
    const visible = scene.largestFirst.filter((node) => view.shows(node.spot, node.spot.radius + 30));
    const bright = visible.filter((node) => scene.isBright(node));
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    if (this.picture.regions.length) this.drawGround(bright);
    if (!this.picture.dense) this.drawLinks();
    this.drawNodes(visible.filter((node) => !scene.isBright(node)), 0.13);
    if (this.picture.dense) this.drawCrowd(bright);
    else this.drawNodes(bright, 1);
    if (scene.group?.corners) this.drawArea(...scene.group.corners.map((corner) => view.project(corner)));
    this.drawRings();
    scene.labels = new Labels(context, view.width, view.height, style.fontFamily);
    scene.labels.boxes.push(taken);
    new Namer(scene, this).nameAll(bright);
    scene.labels.draw(this.picture.kind === "topics" ? "transparent" : this.paper);
  }

  disc({ x, y }, radius, context = this.context) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** A wash of colour under the dots. Drawing it small and enlarging it blurs it cheaply. */
  drawGround(nodes) {
    const { width, height, scale, zoom } = this.view;
    const shrink = 7;
    this.ground ??= document.createElement("canvas");
    Object.assign(this.ground, { width: Math.ceil(width / shrink), height: Math.ceil(height / shrink) });
    const context = this.ground.getContext("2d");
    context.scale(1 / shrink, 1 / shrink);
    context.globalAlpha = this.picture.dense ? 0.16 : 0.6;
    const reach = (scale * zoom ** 0.8 * (this.picture.dense ? 2.1 : 1.2)) / Math.sqrt(this.picture.nodes.length + 20);
    for (const node of nodes) {
      const colour = this.scene.colourOf(node);
      context.fillStyle = reach < 30 ? colour : glow(context, node.spot, reach, colour);
      // A square is far quicker to fill than a disc, and a small one looks the same once blurred.
      if (reach < 18) context.fillRect(node.spot.x - 0.89 * reach, node.spot.y - 0.89 * reach, 1.78 * reach, 1.78 * reach);
      else {
        this.disc(node.spot, reach < 30 ? reach : 1.6 * reach, context);
        context.fill();
      }
    }
    Object.assign(this.context, { globalAlpha: 0.24 / zoom ** 0.4, imageSmoothingQuality: "high" });
    this.context.drawImage(this.ground, 0, 0, this.ground.width * shrink, this.ground.height * shrink);
  }

  drawLinks() {
    const { scene, context } = this;
    const lit = scene.lit;
    for (const link of scene.shownLinks) {
      const [from, to] = [link.source.spot, link.target.spot];
      const isKindred = this.picture.kind === "authors" && link.relation === "similar";
      const strength = link.relation === "cites" || isKindred ? 0.3 : Math.min(1, link.weight / scene.heaviest) ** 0.8;
      const isBright = scene.isBright(link.source) && scene.isBright(link.target);
      const isChosen = link === scene.link;
      context.strokeStyle = context.fillStyle = isChosen ? this.accent : lit.has(link) ? this.ink : this.muted;
      context.globalAlpha = isChosen ? 1 : lit.has(link) ? 0.6 : isBright ? 0.15 + 0.33 * strength : 0.05;
      context.lineWidth = isChosen ? 3.5 : 0.7 + 2 * strength;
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
    const tip = to.radius + (to === this.scene.subject?.spot ? 6 : 1);
    this.context.globalAlpha = 0.75;
    this.context.beginPath();
    for (const [length, turn] of [[tip, 0], [tip + 8, 3.2 / (tip + 8)], [tip + 8, -3.2 / (tip + 8)]]) {
      this.context.lineTo(to.x + length * Math.cos(angle + turn), to.y + length * Math.sin(angle + turn));
    }
    this.context.fill();
  }

  drawNodes(nodes, alpha, hasRim = !this.picture.dense) {
    const context = this.context;
    const isBubble = this.picture.kind === "topics";
    Object.assign(context, { lineWidth: isBubble ? 2.5 : 1.5, globalAlpha: alpha });
    for (const node of nodes) {
      const colour = node.id ? this.scene.colourOf(node) : this.ink;
      context.fillStyle = isBubble ? mix(colour, this.paper, 0.62) : colour;
      if (hasRim) context.strokeStyle = isBubble ? colour : this.paper;
      this.disc(node.spot, node.spot.radius);
      if (hasRim) context.stroke();
      context.fill();
    }
    context.globalAlpha = 1;
  }

  /** Among thousands of dots, a few that are picked out must grow to be seen, and the rest pale behind a chosen one. */
  drawCrowd(nodes) {
    const { selected, link, isNarrowed } = this.scene;
    const enlarge = (few, least) => few.forEach(({ spot }) => (spot.radius = Math.max(spot.radius, least)));
    if (isNarrowed && nodes.length < 500) enlarge(nodes, (nodes.length < 100 ? 4 : 2.6) * (this.view.width < 520 ? 0.75 : 1));
    this.drawNodes(nodes, selected || link ? 0.4 : isNarrowed ? 0.95 : 0.8);
    this.drawLinks();
    const near = selected ? [...this.scene.neighboursOf(selected), selected] : link ? [link.source, link.target] : [];
    enlarge(near, 3.5);
    if (selected) enlarge([selected], 6);
    this.drawNodes(near, 1, true);
  }

  drawArea(from, to) {
    const box = [from.x, from.y, to.x - from.x, to.y - from.y];
    Object.assign(this.context, { strokeStyle: this.accent, fillStyle: `${this.accent}14`, lineWidth: 1.5 });
    this.context.fillRect(...box);
    this.context.strokeRect(...box);
  }

  /** A ringed node's spot grows, which keeps names off the ring. */
  drawRings() {
    const { subject, hovered, selected, link } = this.scene;
    for (const node of new Set([hovered, subject, selected, link?.source, link?.target].filter(Boolean))) {
      const isInked = node === subject || (node === selected && this.picture.dense);
      const strokeStyle = isInked ? this.ink : node === hovered && node !== selected ? this.scene.colourOf(node) : this.accent;
      Object.assign(this.context, { strokeStyle, lineWidth: node === selected ? 3 : 2.2 });
      this.disc(node.spot, node.spot.radius + 3.5);
      this.context.stroke();
      if (node === subject || node === selected) node.spot.radius += 4;
    }
  }
}
