"use strict";

function toggle(label, isPressed, onclick, className = "") {
  return element("button", { type: "button", className, ariaPressed: String(isPressed), onclick }, ...label);
}

/** What stands beside the canvas: a card about what is chosen, and the legend. */
class Panel {
  constructor(viewer) {
    Object.assign(this, { viewer, scene: viewer.scene, picture: viewer.scene.picture, cards: new Cards(viewer) });
    this.card = element("div", { className: "card", ariaLive: "polite" });
    this.legend = element("div", { className: "legend" });
    this.element = element("div", { className: "panel" }, this.card, this.legend);
  }

  show(problem) {
    const notice = problem && element("p", { className: "problem" }, problem);
    this.card.replaceChildren(...[notice, ...this.cards.current()].filter(Boolean));
    this.element.scrollTop = 0;
    const focused = [...this.legend.querySelectorAll("button")].indexOf(document.activeElement);
    this.showLegend();
    this.legend.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /** On a phone the card lies below the canvas. */
  revealTitle() {
    this.card.querySelector("h3").scrollIntoView({ block: "nearest" });
  }

  showLegend() {
    const { colouring, group, subject } = this.scene;
    const years = Object.keys(this.picture.years);
    const names = { topic: this.picture.measures ? "cluster" : "topic", year: "year" };
    const choices = Object.keys(names).map((name) => toggle([names[name]], name === colouring, () => this.viewer.recolour(name)));
    const keys = this.picture.legend.map(({ name, colour }, at) => {
      const isPicked = group?.kind === "field" && Number(group.value) === at + 1;
      return toggle([swatch(colour), name], isPicked, () => this.viewer.goToField(isPicked ? null : at + 1), "key");
    });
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
