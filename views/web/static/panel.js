"use strict";

function swatch(colour) {
  const dot = element("i");
  dot.style.background = colour;
  return dot;
}

function toggle(label, isPressed, onclick, className = "") {
  return element("button", { type: "button", className, ariaPressed: String(isPressed), onclick }, ...label);
}

/** Only the explorer's map comes without its reasons. */
async function askWhy(node, other) {
  try {
    const response = await fetch(fromRoot(`api/why?${new URLSearchParams({ id: node.id, other: other.id })}`));
    return (await response.json()).why ?? "";
  } catch {
    return "";
  }
}

/** What stands beside the canvas: a card about the chosen node, and the legend. */
class Panel {
  constructor(scene, choose, redraw) {
    Object.assign(this, { scene, picture: scene.picture, choose, redraw });
    this.card = element("div", { className: "card", ariaLive: "polite" });
    this.legend = element("div", { className: "legend" });
    this.element = element("div", { className: "panel" }, this.card, this.legend);
    this.showCard(null);
    this.showLegend();
  }

  /** With nothing chosen: the subject's nearest, or else how to use the picture. */
  showCard(chosen) {
    const { subject, nodes } = this.scene;
    const node = chosen ?? (subject && nodes.find((each) => each !== subject));
    const parts = node ? this.describe(node, chosen ? "" : "Closest") : this.introduction();
    this.card.replaceChildren(...parts.filter(Boolean));
  }

  introduction() {
    const noun = this.picture.kind.slice(0, -1);
    return [
      element("h3", { dir: "auto" }, this.picture.title),
      element("p", {}, this.picture.caption),
      element("p", { className: "muted" }, `Choose a ${noun} by click or arrow keys. Zoom in for more names.`),
      this.list(this.picture.kind === "topics" || this.picture.measures ? "Largest" : "Most central", this.scene.largestFirst.slice(0, 5)),
    ];
  }

  describe(node, kicker) {
    const topic = this.picture.kind !== "topics" && this.picture.topics[node.topic];
    const noun = this.picture.kind.slice(0, -1);
    const longest = node.words?.[0]?.[1];
    const bar = ([word, weight]) => element("div", { className: "word" }, word, element("meter", { value: weight / longest || 0 }));
    return [
      kicker && noun === "paper" && element("h2", {}, kicker),
      element("h3", { dir: "auto" }, this.nameOf(node)),
      element("p", { className: "muted" }, node.byline),
      node.why && this.why(node),
      node.text && element("p", { dir: "auto" }, noun === "author" ? `Most central paper: ${node.text}` : node.text),
      node.words && element("div", {}, ...node.words.map(bar)),
      topic && element("div", { className: "key" }, swatch(topic.colour), topic.name),
      element(
        "div",
        { className: "actions" },
        node.page && node !== this.scene.subject && element("a", { className: "primary", href: fromRoot(node.page) }, `Open ${noun}`),
        node.url && element("a", { href: node.url, rel: "noopener" }, "Source ↗"),
      ),
      !this.scene.subject && node.links.length && this.linked(node),
    ];
  }

  /** A science map shows only "Author year", so its panel says both. */
  nameOf({ label, title }) {
    return this.picture.measures && label !== title ? `${label}: ${title}` : title;
  }

  why(node) {
    const heading = this.scene.subject ? "Why it is linked" : "Why it is here";
    const weight = node.weight ? ` · similarity ${node.weight.toFixed(2)}` : "";
    return element("p", { className: "why" }, element("b", {}, heading + weight), node.why);
  }

  list(heading, nodes, noteOf = () => null) {
    const button = (node) =>
      element(
        "button",
        { type: "button", className: "key", onclick: () => this.choose(node) },
        swatch(this.scene.colourOf(node)),
        element("span", {}, this.nameOf(node), noteOf(node)),
      );
    return element("div", { className: "list" }, element("h2", {}, heading), ...nodes.map(button));
  }

  linked(node) {
    const { measures } = this.picture;
    const note = (other) => {
      const link = node.links.find((each) => each.relation !== "cites" && (each.source === other || each.target === other));
      if (measures) return element("small", {}, `${link.weight.toLocaleString("en")} ${measures.link}${link.weight > 1 ? "s" : ""}`);
      if (this.picture.kind !== "papers") return null;
      if (!link) return element("small", {}, "one cites the other");
      const line = element("small", {}, `${link.weight.toFixed(2)} · `, link.why);
      if (!link.why) askWhy(node, other).then((why) => line.append(why));
      return line;
    };
    return this.list("Linked to", this.scene.neighboursOf(node).slice(0, measures ? 5 : 3), note);
  }

  /** Apply a change that a button of the legend makes, and keep the keyboard on that button. */
  changing(change) {
    return (event) => {
      const at = [...this.legend.querySelectorAll("button")].indexOf(event.currentTarget);
      Object.assign(this.scene, change);
      this.showLegend();
      this.legend.querySelectorAll("button")[at].focus();
      this.redraw();
    };
  }

  showLegend() {
    const { colouring, key, subject } = this.scene;
    const years = Object.keys(this.picture.years);
    const names = { topic: this.picture.measures ? "cluster" : "topic", year: "year" };
    const choices = Object.keys(names).map((name) => toggle([names[name]], name === colouring, this.changing({ colouring: name, key: null })));
    const keys = this.picture.legend.map(({ name, colour }, at) =>
      toggle([swatch(colour), name], at === key, this.changing({ key: at === key ? null : at }), "key"),
    );
    this.legend.replaceChildren(
      element("header", {}, element("h2", {}, "Colour"), years.length && element("div", { className: "buttons" }, ...choices)),
      ...(colouring === "year" ? this.ramp(years) : keys),
      element("small", {}, subject && this.picture.caption),
    );
  }

  ramp(years) {
    const colours = years.map((year) => this.picture.years[year]);
    const ramp = element("div", { className: "ramp" });
    ramp.style.background = colours.length > 1 ? `linear-gradient(to right, ${colours})` : colours[0];
    const marks = new Set([years[0], years.length > 4 && years[years.length >> 1], years.at(-1)].filter(Boolean));
    const unknown = this.scene.nodes.some((node) => node.id && !node.year);
    return [
      ramp,
      element("div", { className: "ends" }, ...[...marks].map((year) => element("span", {}, year))),
      element("div", { className: "key" }, ...(unknown ? [swatch(GREY), "no year"] : [])),
    ];
  }
}
