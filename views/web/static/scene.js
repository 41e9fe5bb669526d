"use strict";

const GREY = "#a5adb8";

function distanceToLine(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(from.x + along * dx - point.x, from.y + along * dy - point.y);
}

/** The item with the lowest cost, if any costs less than `limit`. */
function cheapest(items, costOf, limit = Infinity) {
  let best = null;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < limit) [best, limit] = [item, cost];
  }
  return best;
}

/** A picture's nodes and links, what is chosen among them, and what lies where on the screen. */
class Scene {
  selected = null; // a node
  link = null;
  group = null; // see groups.js
  passing = null; // the ids that pass the filters, if there are any
  hovered = null;
  nodes = [];
  byId = new Map();

  constructor(picture) {
    Object.assign(this, { picture, colouring: picture.colouring, noun: picture.kind.slice(0, -1) });
    for (const node of picture.nodes) this.addNode(node);
    this.links = picture.links.map(([source, target, ...rest]) => this.addLink(this.nodes[source], this.nodes[target], ...rest));
    this.drawn = picture.dense ? [] : this.links.slice(0, picture.measures?.drawn_links);
    this.heaviest = this.links.reduce((most, link) => Math.max(most, link.relation === "cites" ? 0 : link.weight), 1e-6);
    this.subject = this.nodes[picture.subject];
    this.largestFirst = [...this.nodes].sort((a, b) => (b === this.subject) - (a === this.subject) || b.radius - a.radius);
    this.view = new Camera(picture, this.nodes);
  }

  addNode(fields) {
    const node = { x: 0, y: 0, topic: -1, links: [], ...fields };
    this.nodes.push(node);
    this.byId.set(node.id, node);
    return node;
  }

  addLink(source, target, weight, relation, why) {
    const link = { source, target, weight, relation, why };
    source.links.push(link);
    target.links.push(link);
    return link;
  }

  /** Add a paper that the map left out, next to whichever of its drawn neighbours lies amid the others. */
  addGuest(fields, allTies) {
    const ties = allTies.filter(([id]) => this.byId.has(id)).map(([id, weight, why]) => ({ other: this.byId.get(id), weight, why }));
    const strain = ({ other: { x, y } }) => ties.reduce((sum, { other, weight }) => sum + weight * Math.hypot(other.x - x, other.y - y), 0);
    const host = cheapest(ties, strain)?.other ?? this.nodes.find((node) => node.topic === (fields.topic ?? -1)) ?? this.nodes[0];
    const radius = this.largestFirst.at(-1).radius;
    // The side follows from the id, so it is the same on every visit.
    const turn = 1000 * [...fields.id].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 9973, 0);
    const [x, y] = [Math.cos(turn), Math.sin(turn)].map((part) => part * (host.radius + radius));
    const node = this.addNode({ ...fields, x: host.x + x, y: host.y + y, radius, isGuest: true });
    this.largestFirst.push(node);
    for (const { other, weight, why } of ties) this.addLink(node, other, weight, "similar", why);
  }

  /** Give each node its `spot` on the screen. */
  locate() {
    const growth = this.view.scale * this.view.zoom ** (this.picture.kind === "topics" ? 1 : 0.45);
    for (const node of this.nodes) {
      node.spot = this.view.project(node);
      node.spot.radius = Math.max(0.9, node.radius * growth);
    }
  }

  colourOf(node) {
    return (this.colouring === "year" ? this.picture.years[node.year] : this.picture.topics[node.topic]?.colour) ?? GREY;
  }

  /** The strongest first. */
  neighboursOf(node) {
    const strength = (link) => (link.relation === "cites" ? 0 : link.weight);
    const links = [...node.links].sort((a, b) => strength(b) - strength(a));
    return [...new Set(links.map((link) => (link.source === node ? link.target : link.source)))];
  }

  linksBetween(node, other) {
    return node.links.filter((link) => link.source === other || link.target === other);
  }

  /** The links that stand out: the chosen one, or else those of the chosen and the hovered node. */
  get lit() {
    return new Set(this.link ? [this.link] : [this.hovered, this.selected].flatMap((node) => node?.links ?? []));
  }

  get shownLinks() {
    return new Set([...this.drawn, ...(this.selected?.links ?? []), ...this.lit]);
  }

  passes(node) {
    return this.passing?.has(node.id) ?? true;
  }

  get isNarrowed() {
    return Boolean(this.passing ?? this.group);
  }

  isBright(node) {
    return this.passes(node) && (this.group?.holds(node) ?? true);
  }

  get bright() {
    return this.largestFirst.filter((node) => this.isBright(node));
  }

  /** What is meant by pointing at a spot: a `node`, a `link` or a `region`, or nothing within `slack` pixels. */
  at(spot, slack) {
    const gap = (node) => (this.passes(node) ? Math.hypot(node.spot.x - spot.x, node.spot.y - spot.y) - node.spot.radius : Infinity);
    const label = this.labels.at(spot) ?? {};
    const hit = label.covers ? label.node : cheapest(this.nodes, gap, 0);
    if (hit) return { node: hit };
    if (label.region) return { region: label.region };
    const offLine = (link) => distanceToLine(spot, link.source.spot, link.target.spot);
    const [node, link] = [cheapest(this.nodes, gap, slack), cheapest(this.shownLinks, offLine, slack)];
    if (link && !(node && gap(node) < offLine(link) + 2)) return { link };
    return { node: node ?? label.node };
  }

  /** Of some nodes or regions, the nearest that lies roughly in a direction on the screen. */
  towards(from, [across, down], candidates) {
    const start = this.view.project(from);
    return cheapest(candidates, (each) => {
      const { x, y } = this.view.project(each);
      const [dx, dy] = [x - start.x, y - start.y];
      const ahead = dx * across + dy * down;
      return ahead > 0 ? ahead + 2 * Math.abs(dx * down + dy * across) : Infinity;
    });
  }
}
