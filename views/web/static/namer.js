"use strict";

/** Decides what gets a name on the canvas, in which words, and what goes first. */
class Namer {
  constructor(scene, { ink, paper, muted }) {
    Object.assign(this, { scene, picture: scene.picture, view: scene.view, labels: scene.labels, ink, paper, muted });
  }

  /** `nodes` are those in view and not dimmed, the largest first. */
  nameAll(nodes) {
    if (this.picture.kind === "topics") return this.nameBubbles(nodes);
    const { selected, subject, isNarrowed } = this.scene;
    const spots = [...nodes, selected, subject].filter(Boolean).map((node) => node.spot);
    // The names of regions lie on their dots, unless those are few.
    this.isSparse = !this.picture.dense || (isNarrowed && nodes.length < 100);
    this.labels.circles = this.isSparse ? spots : spots.filter((spot) => spot === selected?.spot);
    if (selected && this.view.shows(selected.spot)) this.nameChosen(selected);
    this.nameRegions(new Set(nodes.map((node) => node.topic)));
    this.labels.circles = spots;
    const hasRoom = (this.view.zoom > 1.5 && nodes.length < 900) || (isNarrowed && nodes.length < 40);
    if (!this.picture.dense || hasRoom) this.nameNodes(nodes);
  }

  /** The chosen node always has its name. On a map, or without a free place, that is a plate over the other nodes. */
  nameChosen(node) {
    const { labels, view } = this;
    const text = this.picture.measures ? node.label : node.title;
    const style = { size: 12.5, bold: true, node };
    const forms = [[text, 170, 3], [text, 110, 3], [node.label, 110, 1]];
    if (!this.picture.regions.length && labels.place(node.spot, forms, { ...style, colour: this.ink })) return;
    const below = this.scene.neighboursOf(node).reduce((sum, other) => sum + Math.sign(other.spot.y - node.spot.y), 0);
    labels.plate(node.spot, [text, Math.min(240, view.width - 40), 3], { ...style, colour: this.paper, covers: this.ink }, below < 0 ? 1 : -1);
  }

  /** Regions without a bright dot come last and pale, so that one can still find the way. */
  nameRegions(brightTopics) {
    const { regions, topics, dense } = this.picture;
    const { width, zoom } = this.view;
    const smallest = dense && regions.length > 40 ? 9.5 : 13;
    const base = Math.min(1, 0.62 + width / 2600) * Math.min(1.35, zoom ** 0.25);
    const isBright = (region) => brightTopics.has(region.topic);
    for (const region of [...regions].sort((a, b) => isBright(b) - isBright(a))) {
      const size = Math.max(9.5, Math.round(2 * base * (smallest + (16 - smallest) * (region.papers / regions[0].papers))) / 2);
      const own = this.scene.colouring === "year" ? this.ink : mix(topics[region.topic].colour, this.ink, dense ? 0.7 : 0.4);
      const style = { size, bold: isBright(region), colour: isBright(region) ? own : mix(this.muted, this.paper, 0.3), region };
      const isBrief = zoom < 1.6 && (region.names[0].length > 22 || width < 520);
      const forms = region.names.slice(isBrief ? -1 : 0).flatMap((name) => [[name, size * 8, 3], [name, size * 4, 4]]);
      // Among a few dots, a name must look further for room.
      (this.isSparse && isBright(region) ? [0, 12, 26, 42] : [0]).some((radius) =>
        this.labels.place({ ...this.view.project(region), radius }, forms, style, radius ? Labels.SIDES : Labels.ON),
      );
    }
  }

  nameBubbles(nodes) {
    for (const node of nodes) {
      const { spot, title, label } = node;
      const size = Math.round(2 * Math.min(15, 6.5 + spot.radius / 7.5)) / 2;
      const forms = [spot.radius > 48 && title, label].map((text) => [text, 1.75 * spot.radius, 4]);
      if (spot.radius > 12) this.labels.place(spot, forms, { size, colour: this.ink, node }, Labels.ON.slice(0, 1));
    }
  }

  nameNodes(nodes) {
    const { subject, selected } = this.scene;
    const isNarrow = this.view.width < 520;
    const isCrowded = !this.picture.dense && this.view.zoom < 1.6 && (isNarrow || this.scene.nodes.length > 50);
    for (const node of new Set([subject, ...nodes.slice(0, 320)].filter((each) => each && each !== selected))) {
      const bold = node === subject;
      const wide = isCrowded && !bold && node.label ? [] : [[node.title, 150, 2], [node.title, 104, 2]];
      const size = (isNarrow ? 10.5 : 11.5) + bold;
      const forms = [...wide, ...(this.picture.dense ? [] : [[node.label, 110, 1]])];
      const brief = [[node.label, 150, 2], [node.label, 76, 3]];
      this.labels.place(node.spot, this.picture.measures ? brief : forms, { size, bold, colour: this.ink, node });
    }
  }
}
