
// Steps through the game, and keeps the table, the reasons, the log and the address together.

const copyOf = (node) => node.cloneNode(true);
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function stepIn(hash) {
  const found = /^#(?:step[-=]?)?(\d+)$/i.exec(hash);
  return found && Number(found[1]);
}

/** The log as the page came with it: the one home of each step's words. */
class Log {
  constructor(node) {
    this.node = node;
    this.items = [...node.querySelectorAll("li")];
    // One stop for the Tab key, not hundreds: the arrows move along the log.
    for (const item of this.items) item.querySelector(".line").tabIndex = -1;
  }

  read(step) {
    const part = (selector) => this.items[step].querySelector(selector);
    return {
      link: part(".line"),
      text: part(".line span").textContent,
      reason: part(".reason span").textContent,
      rule: part(".reason a").textContent,
      remarks: [...this.items[step].querySelectorAll(".remark")],
    };
  }

  show(step) {
    const focused = this.node.contains(document.activeElement);
    if (this.current) {
      this.current.removeAttribute("aria-current");
      this.current.tabIndex = -1;
    }
    this.current = this.read(step).link;
    this.current.setAttribute("aria-current", "step");
    this.current.tabIndex = 0;
    if (focused) this.current.focus({ preventScroll: true });
    this.reveal();
  }

  // Not scrollIntoView, which on a phone would drag the whole page down to the log.
  reveal() {
    const line = this.current.getBoundingClientRect();
    const box = this.node.getBoundingClientRect();
    const margin = box.height / 5;
    if (line.height && (line.top < box.top + margin || line.bottom > box.bottom - margin)) {
      this.node.scrollTop += line.top - box.top - box.height / 3;
    }
  }

  filter(query, frames) {
    const words = plain(query).split(/\s+/);
    this.haystacks ??= this.items.map((_, step) => {
      const { text, rule, remarks } = this.read(step);
      const said = remarks.map((remark) => remark.textContent);
      return plain([text, rule, ...said, ...frames[step].lit].join(" "));
    });
    this.items.forEach((item, step) => {
      item.hidden = !words.every((word) => this.haystacks[step].includes(word));
    });
    for (const chapter of this.node.querySelectorAll("section")) {
      chapter.hidden = !chapter.querySelector("li:not([hidden])");
    }
    byId("no-match").hidden = this.items.some((item) => !item.hidden);
    this.reveal();
  }
}

class Viewer {
  constructor(reel) {
    this.reel = reel;
    this.last = reel.frames.length - 1;
    this.strides = reel.strides.map(([, keys, stops]) => ({ keys, stops }));
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
    this.table = new Table(byId("table"), reel);
    this.loupe = new Loupe(byId("loupe"), byId("table"), reel.words);
    this.log = new Log(byId("lines"));
    this.bindControls();
    this.bindLinks();
    this.bindKeys();
    this.go(stepIn(location.hash) ?? reel.opening);
  }

  go(wanted, record = "replaceState") {
    const step = Math.max(0, Math.min(wanted, this.last));
    if (step !== this.step) {
      const animated = !this.calm.matches && Math.abs(step - this.step) === 1;
      this.step = step;
      this.loupe.hide();
      this.table.show(step, animated);
      this.explain();
      this.showControls();
      this.log.show(step);
    }
    this.address(record);
  }

  /** Goes to a step and follows the play, unless the reader is busy below the table. */
  steer(step) {
    const watching = byId("felt").getBoundingClientRect().bottom > innerHeight / 2;
    this.go(step);
    if (watching) this.follow();
  }

  follow() {
    const height = Math.min(byId("felt").clientHeight, byId("controls").getBoundingClientRect().top);
    const behavior = this.calm.matches ? "auto" : "smooth";
    this.table.focusOf(this.step, height).scrollIntoView({ block: "nearest", behavior });
  }

  /** The nearest stop of a stride that lies back (-1) or forward (1), or else this step. */
  stop({ stops }, direction) {
    const beyond = stops.filter((step) => (step - this.step) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1) ?? this.step;
  }

  /** Where each button leads from here. */
  targets() {
    const steps = {
      first: 0,
      previous: Math.max(this.step - 1, 0),
      next: Math.min(this.step + 1, this.last),
      last: this.last,
    };
    const stride = this.strides[byId("stride")?.selectedIndex];
    if (!stride) return steps;
    return { ...steps, skip_back: this.stop(stride, -1), skip_on: this.stop(stride, 1) };
  }

  address(record) {
    clearTimeout(this.retry);
    if (location.hash === `#${this.step}`) return;
    try {
      history[record](null, "", `#${this.step}`);
    } catch {
      // Safari refuses while a key is held down. A sandbox may refuse for good, which is harmless.
      this.retry = setTimeout(() => this.address(record), 1000);
    }
  }

  explain() {
    const { heading, changes, causes } = this.reel.frames[this.step];
    const { text, reason, rule, remarks } = this.log.read(this.step);
    const list = (id, items) => {
      byId(id).replaceChildren(...items.map((item) => element("li", "", item)));
      byId(id).parentNode.hidden = !items.length;
    };
    const link = (step) => {
      const copy = copyOf(this.log.read(step).link);
      copy.removeAttribute("aria-current");
      copy.tabIndex = 0;
      return copy;
    };
    const cited = copyOf(byId(rule));
    cited.removeAttribute("id");
    // The link that was followed is about to go, and must not take the focus with it.
    if (byId("why").contains(document.activeElement)) byId("why").focus({ preventScroll: true });
    byId("heading").textContent = heading;
    byId("event").textContent = text;
    byId("reason").textContent = reason;
    byId("remarks").replaceChildren(...remarks.map(copyOf));
    list("changes", changes);
    list("causes", causes.map(link));
    byId("cited").replaceChildren(cited);
    byId("why").scrollTop = 0;
  }

  showControls() {
    const position = fill(this.reel.words.position, { step: this.step, steps: this.last });
    byId("position").textContent = position;
    byId("happening").textContent = this.log.read(this.step).text;
    byId("slider").value = this.step;
    byId("slider").setAttribute("aria-valuetext", position);
    // Not `disabled`, which would drop the focus from a button as it reaches the end.
    for (const [id, step] of Object.entries(this.targets())) {
      byId(id).setAttribute("aria-disabled", step === this.step);
    }
  }

  bindControls() {
    for (const button of byId("buttons").querySelectorAll("button")) {
      button.addEventListener("click", () => this.steer(this.targets()[button.id]));
    }
    const on = (id, type, listener) => byId(id)?.addEventListener(type, listener);
    on("stride", "change", () => this.showControls());
    on("slider", "input", ({ target }) => this.steer(target.valueAsNumber));
    on("search", "input", ({ target }) => this.log.filter(target.value, this.reel.frames));
    on("help", "click", () => byId("guide").showModal());
    on("close", "click", () => byId("guide").close());
  }

  bindLinks() {
    addEventListener("hashchange", () => this.go(stepIn(location.hash) ?? this.step));
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      const step = link && stepIn(link.getAttribute("href"));
      if (step === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const fromAfar = link.closest("#log, .finding");
      event.preventDefault();
      this.go(step, "pushState");
      if (fromAfar) this.follow();
    });
  }

  bindKeys() {
    const press = (id) => () => this.steer(this.targets()[id]);
    const actions = new Map([
      ["ArrowLeft", press("previous")],
      ["ArrowRight", press("next")],
      ["Home", press("first")],
      ["End", press("last")],
      ["/", () => byId("search").focus()],
      ["?", () => byId("guide").showModal()],
      ["Escape", () => this.loupe.hide()],
    ]);
    for (const stride of this.strides) {
      const [back, forward] = stride.keys;
      actions.set(back, () => this.steer(this.stop(stride, -1)));
      actions.set(forward, () => this.steer(this.stop(stride, 1)));
    }
    document.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, altKey, metaKey } = event;
      // Many keyboards need AltGr or Option for a bracket.
      const shortcut = metaKey || ((ctrlKey || altKey) && !(altKey && "[]".includes(key)));
      const choosing = target.id === "stride" && ["ArrowUp", "ArrowDown"].includes(key);
      const busy = target.id === "search" || choosing || byId("guide").open;
      if (shortcut || busy || !actions.has(key)) return;
      event.preventDefault();
      actions.get(key)();
    });
  }
}

document.documentElement.classList.add("live");
addEventListener("DOMContentLoaded", () => new Viewer(unwind(JSON.parse(byId("reel").textContent))));
