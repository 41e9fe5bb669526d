"use strict";

/** Keeps a viewer's state after the `#` of the address, as in `#paper=ID&colour=year&view=0.1,-0.4,3`. */
class Bookmark {
  constructor(viewer) {
    Object.assign(this, { viewer, scene: viewer.scene, timer: null });
    addEventListener("hashchange", () => {
      // A jump link such as `#similar` takes the state's place in the address, so its step of the history holds the state.
      if (this.isAtJump && !history.state) history.replaceState(this.describe(), "");
      this.follow();
    });
    for (const type of ["click", "pointerup", "keyup"]) addEventListener(type, () => this.flush());
  }

  get isAtJump() {
    return /^#[^=]+$/.test(location.hash);
  }

  describe() {
    const { noun, selected, link, group, colouring, picture, view } = this.scene;
    const pairs = [
      selected && [noun, selected.id],
      link && ["from", link.source.id],
      link && ["to", link.target.id],
      group && [group.kind, group.value],
      colouring !== picture.colouring && ["colour", colouring],
      ["view", view.isFitted ? "all" : [view.x, view.y, view.zoom].map((number) => +number.toFixed(4))],
    ];
    return `#${new URLSearchParams(pairs.filter(Boolean))}`.replaceAll("%2C", ",");
  }

  /** Browsers refuse many changes of the address in a row, so it waits for the end of a click, a key or a pause. */
  save() {
    this.cancel();
    this.timer = setTimeout(() => this.flush(), 200);
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  flush() {
    if (this.timer === null) return;
    this.cancel();
    history.replaceState(null, "", this.describe());
  }

  /** Go to a state as a new step in the history, in the same colours. */
  visit(key, value) {
    this.flush();
    const colour = this.scene.colouring === this.scene.picture.colouring ? {} : { colour: this.scene.colouring };
    location.hash = new URLSearchParams({ [key]: value, ...colour });
  }

  follow() {
    this.cancel();
    return this.restore(new URLSearchParams((this.isAtJump ? (history.state ?? "") : location.hash).slice(1)));
  }

  async restore(state) {
    const { viewer, scene } = this;
    const [turn, ids] = [(this.turn = Symbol()), [scene.noun, "from", "to"].map((key) => state.get(key))];
    const kind = Object.keys(GROUPS).find((key) => key !== scene.noun && state.has(key));
    let [found, problem] = [[], ""];
    try {
      if (kind === "search") found = await viewer.holdings.search(state.get(kind));
      await viewer.holdings.invite(ids.filter(Boolean));
    } catch (error) {
      problem = error.message;
    }
    if (turn !== this.turn) return;
    const [selected = null, from, to] = ids.map((id) => scene.byId.get(id));
    const link = (from && to && scene.linksBetween(from, to)[0]) ?? null;
    const group = kind ? groupOf(scene, kind, state.get(kind), found) : null;
    const colour = state.get("colour");
    const isKnown = colour === "topic" || (colour === "year" && Object.keys(scene.picture.years).length > 0);
    Object.assign(scene, { selected, link, group, colouring: isKnown ? colour : scene.picture.colouring });
    if (ids[0] && !selected) problem ||= `This picture has no ${scene.noun} with the id “${ids[0]}”.`;
    if (kind === "topic" && !group) problem ||= "That topic has no region, since it is the main topic of no paper here.";
    const [x, y, zoom] = (state.get("view") ?? "").split(",").map(Number);
    if (Number.isFinite(x + y + zoom)) scene.view.lookAt({ x, y }, zoom);
    else scene.view.fit();
    viewer.show(problem);
    if (state.has("view") || !(selected || group)) return;
    if (found.length === 1) scene.selected = scene.byId.get(found[0]);
    viewer.arrive();
    this.cancel(); // the address leads here as it is
  }
}
