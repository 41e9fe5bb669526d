"use strict";

function swatch(colour) {
  const dot = element("i");
  dot.style.background = colour;
  return dot;
}

function amount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What the panel says about the chosen link, node or group. Each card is a list of elements. */
class Cards {
  constructor(viewer) {
    Object.assign(this, { viewer, scene: viewer.scene, picture: viewer.scene.picture, holdings: viewer.holdings });
  }

  /** With nothing chosen: the subject's nearest, or else how to use the picture. */
  current() {
    const { link, selected, group, subject, nodes, noun } = this.scene;
    if (link) return this.ofLink(link);
    if (selected) return this.ofNode(selected);
    if (group) return this.ofGroup(group);
    const closest = subject && nodes.find((each) => each !== subject);
    return closest ? [noun === "paper" && element("h2", {}, "Closest"), ...this.ofNode(closest)] : this.introduction();
  }

  introduction() {
    const { noun, passing, bright } = this.scene;
    const { title, caption, regions, nodes, undrawn } = this.picture;
    const help = `Click ${noun === "author" ? "an" : "a"} ${noun} or use the arrow keys.`;
    return [
      element("h3", { dir: "auto" }, title),
      passing
        ? this.count(`${passing.size.toLocaleString("en")} of ${amount(nodes.length + undrawn, noun)} ${passing.size === 1 ? "passes" : "pass"} the filters`, passing.size)
        : element("p", {}, caption),
      passing && this.actions(this.chooseAll(null, passing.size)),
      element("p", { className: "muted" }, help, regions.length > 1 ? " N and P go from region to region." : " Zoom in for more names."),
      this.largest(bright),
    ];
  }

  /** A sentence about `total` papers, which adds how many of them are drawn. */
  count(sentence, total) {
    const drawn = this.scene.bright.length;
    return element("p", { className: "count" }, sentence, drawn < total && `; ${drawn.toLocaleString("en")} of them drawn`, ".");
  }

  ofGroup(group) {
    const { noun, bright, passing, byId } = this.scene;
    const ids = group.ids?.filter((id) => this.scene.passes({ id }));
    const isWhole = noun === "paper" && group.topics && !passing;
    const total = ids?.length ?? Math.max(bright.length, isWhole ? group.topics.reduce((sum, topic) => sum + topic.papers, 0) : 0);
    const isExact = !this.holdings.reachesFurther(group) || ids || isWhole;
    const regions = this.picture.regions.filter((region) => group.kind === "field" && group.holds(region));
    const row = (region) => this.row(this.picture.topics[region.topic].colour, this.picture.topics[region.topic].name, () => this.viewer.goToRegion(region));
    const sentence = amount(total, isExact ? noun : "drawn paper") + (ids ? " found" : "") + (passing ? " within the filters" : "");
    const hasPages = "root" in document.body.dataset;
    const page = group.region?.page ?? (ids && `search.html?${new URLSearchParams([["q", group.value], ...new URLSearchParams(location.search)])}`);
    return [
      element("h3", { dir: "auto" }, group.title),
      this.count(sentence, total),
      ids && !hasPages && this.picture.undrawn && element("p", { className: "muted" }, "Only the papers in this picture were searched."),
      this.actions(hasPages && page && this.opener(page, ids ? "List the results" : "Open topic"), this.chooseAll(group, isExact ? total : null)),
      ids && this.list("Best matches", ids.map((id) => byId.get(id)).filter(Boolean).slice(0, 20).map((node) => this.nodeRow(node))),
      !ids && (regions.length > 1 ? this.list("Regions", regions.map(row)) : this.largest(bright)),
    ];
  }

  ofNode(node) {
    const { noun, subject } = this.scene;
    const topic = noun !== "topic" && this.picture.topics[node.topic];
    const region = this.picture.regions.find((each) => each.topic === node.topic);
    const longest = node.words?.[0]?.[1];
    const bar = ([word, weight]) => element("div", { className: "word" }, word, element("meter", { value: weight / longest || 0 }));
    const heading = (subject ? "Why it is linked" : "Why it is here") + (node.weight ? ` · similarity ${node.weight.toFixed(2)}` : "");
    const others = this.scene.neighboursOf(node).filter((other) => !(other === subject && node.why));
    const guest = `The map draws ${this.picture.nodes.length.toLocaleString("en")} papers, and this is not one of them. It is placed beside its nearest drawn papers.`;
    return [
      element("h3", { dir: "auto" }, this.nameOf(node)),
      element("p", { className: "muted" }, node.byline),
      node.isGuest && element("p", { className: "why" }, guest),
      !this.scene.passes(node) && element("p", { className: "why" }, "It does not pass the filters."),
      node.why && element("p", { className: "why" }, element("b", {}, heading), node.why),
      node.text && element("p", { dir: "auto" }, noun === "author" ? `Most central paper: ${node.text}` : node.text),
      node.words && element("div", {}, ...node.words.map(bar)),
      topic && this.row(topic.colour, topic.name, region && (() => this.viewer.goToRegion(region))),
      this.actions(
        node.page && node !== subject && this.opener(node.page, `Open ${noun}`),
        node.id && this.chooser("Choose", () => [node.id]),
        node.url && element("a", { href: node.url, rel: "noopener" }, "Source ↗"),
      ),
      this.linked(node, others),
    ];
  }

  ofLink({ source, target }) {
    const [reason] = this.reasons(source, [target]);
    return [
      element("h3", {}, "Why they are linked"),
      element("p", { className: "why" }, reason),
      this.list("Between", [source, target].map((node) => this.nodeRow(node))),
    ];
  }

  linked(node, others) {
    const reasons = this.reasons(node, others);
    return this.list("Linked to", others.map((other, at) => this.nodeRow(other, element("small", {}, reasons[at]))));
  }

  /** For each of the `others`, a text that says why the node is linked to it. It fills in as the explorer answers. */
  reasons(node, others) {
    const links = others.map((other) => this.scene.linksBetween(node, other));
    const texts = others.map(() => new Text());
    const fill = () => texts.forEach((text, at) => (text.data = this.wording(links[at])));
    fill();
    this.holdings.explain(links.flat()).then(fill, (error) => texts.forEach((text) => text.appendData(` · ${error.message}`)));
    return texts;
  }

  /** Two papers may be both alike and joined by a citation, which the reasons for their likeness then name. */
  wording(links) {
    const { weight, relation, why, source, target } = links.find((link) => link.relation !== "cites") ?? links[0];
    if (relation === "cites") return `${source.label || source.title} cites ${target.label || target.title}`;
    if (relation === "together") return amount(weight, this.picture.measures.link);
    return this.scene.noun === "paper" ? [`similarity ${weight.toFixed(2)}`, why].filter(Boolean).join(" · ") : why;
  }

  /** A science map shows only "Author year", so its panel says both. */
  nameOf({ label, title }) {
    return this.picture.measures && label !== title ? `${label}: ${title}` : title;
  }

  largest(nodes) {
    const heading = this.scene.noun === "topic" || this.picture.measures ? "Largest" : "Most central here";
    return this.list(heading, nodes.slice(0, 5).map((node) => this.nodeRow(node)));
  }

  list(heading, rows) {
    return rows.length > 0 && element("div", { className: "list" }, element("h2", {}, heading), ...rows);
  }

  /** The button goes with the old card, so the canvas takes the keyboard. */
  row(colour, text, action, note) {
    const parts = [swatch(colour), element("span", { dir: "auto" }, text, note)];
    const onclick = () => {
      this.viewer.focus();
      action();
    };
    return action ? element("button", { type: "button", className: "key", onclick }, ...parts) : element("div", { className: "key" }, ...parts);
  }

  nodeRow(node, note) {
    return this.row(this.scene.colourOf(node), this.nameOf(node), () => this.viewer.choose(node), note);
  }

  actions(...parts) {
    return parts.flat().some(Boolean) && element("div", { className: "actions" }, ...parts.flat());
  }

  opener(page, text) {
    return element("a", { className: "primary", href: fromRoot(page) }, text);
  }

  /** `count` is null where only the explorer knows it. */
  chooseAll(group, count) {
    const further = count === this.scene.bright.length ? "" : "Includes papers that are not drawn.";
    const note = this.holdings.reachesFurther(group) ? further : "Only papers that are drawn.";
    const label = count === null ? "Choose its papers" : `Choose ${amount(count, "paper")}`;
    return count !== 0 && this.chooser(label, () => this.holdings.idsOf(group), this.picture.undrawn ? note : "");
  }

  /** A button that adds papers to those chosen in the explorer, and a line that says what it did. */
  chooser(label, idsOf, note = "") {
    if (!IS_EXPLORER || this.scene.noun !== "paper") return null;
    const outcome = element("small", {}, note);
    const onclick = async () => {
      try {
        const detail = await idsOf();
        document.dispatchEvent(new CustomEvent("choose-papers", { detail }));
        outcome.textContent = `${amount(detail.length, "paper")} chosen. ${note}`;
      } catch (error) {
        outcome.textContent = error.message;
      }
    };
    return [element("button", { type: "button", className: "choose", onclick }, label), outcome];
  }
}
