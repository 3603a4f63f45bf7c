
// Steps through the game, and keeps the table, the reasons, the log and the address together.

const LONG_NAME = 14;
const MARGIN = 8; // around what is scrolled into view

const copyOf = (node) => node.cloneNode(true);

/** The game's words with their steps. Queries are read as replays/story/step_search.py reads them. */
class Index {
  constructor(entries) {
    const steps = (gaps, step = 0) => gaps.map((gap) => (step += gap));
    this.known = new Map(entries.map(([word, gaps]) => [word, steps(gaps)]));
  }

  /** A test of whether a step has every word of the query. */
  matcher(query) {
    const plain = query.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    const words = plain.match(/[\p{L}\p{N}_♠♥♣♦]+(?:\.[\p{L}\p{N}_]+)*/gu) ?? [];
    const found = words.map((typed) => {
      const completes = (word) => word.startsWith(typed) && !word.includes(".", typed.length);
      const meant = this.known.has(typed) ? [typed] : [...this.known.keys()].filter(completes);
      return new Set(meant.flatMap((word) => this.known.get(word)));
    });
    return (step) => found.every((steps) => steps.has(step));
  }
}

/** The text, with each long name in an element that can cut it short. */
function withNames(text, [name, ...others]) {
  if (!name) return [text];
  const tag = () => Object.assign(element("span", "player", name), { title: name });
  return text.split(name).flatMap((part) => [tag(), ...withNames(part, others)]).slice(1);
}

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

  filter(matches) {
    this.items.forEach((item, step) => {
      item.hidden = !matches(step);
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
    this.index = new Index(reel.index);
    this.longNames = reel.seating.map(([name]) => name).filter((name) => name.length > LONG_NAME)
      .sort((one, other) => other.length - one.length);
    this.copyLabel = byId("copy").textContent;
    this.bindControls();
    this.bindLinks();
    this.bindKeys();
    const linked = stepIn(location.hash);
    this.go(linked ?? reel.opening);
    if (linked !== null) {
      history.scrollRestoration = "manual";
      this.follow("auto");
    }
  }

  go(wanted, record = "replaceState") {
    const step = Math.max(0, Math.min(wanted, this.last));
    if (step !== this.step) {
      const animated = !this.calm.matches && Math.abs(step - this.step) === 1;
      this.step = step;
      this.loupe.hide();
      this.explain();
      this.showControls();
      this.log.show(step);
      this.table.show(step, animated);
    }
    this.address(record);
  }

  /** Goes to a step and follows the play. */
  steer(step, record) {
    this.go(step, record);
    this.follow();
  }

  /** Scrolls no further than it takes to show the step's subject: the felt, or else the page. */
  follow(behavior = this.calm.matches ? "auto" : "smooth") {
    document.documentElement.classList.add("following");
    const docked = getComputedStyle(byId("gist")).position === "fixed";
    const felt = byId("felt").getBoundingClientRect();
    const top = (docked ? 0 : felt.top) + MARGIN;
    const bottom = (docked ? byId("gist").getBoundingClientRect().top : felt.bottom) - MARGIN;
    const subject = this.table.subject(bottom - top);
    const distance = Math.min(subject.top - top, Math.max(subject.bottom - bottom, 0));
    (docked ? window : byId("felt")).scrollBy({ top: distance, behavior });
  }

  async copyLink() {
    const { copied, copyByHand } = this.reel.words;
    const link = new URL(`#${this.step}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      byId("copy").textContent = copied;
    } catch {
      prompt(copyByHand, link); // a page served without TLS has no clipboard
    }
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
    byId("event").replaceChildren(...withNames(text, this.longNames));
    byId("reason").textContent = reason;
    byId("remarks").replaceChildren(...remarks.map(copyOf));
    list("changes", changes);
    list("causes", causes.map(link));
    byId("cited").replaceChildren(cited);
    byId("why").scrollTop = byId("gist").scrollTop = 0;
  }

  showControls() {
    const position = fill(this.reel.words.position, { step: this.step, steps: this.last });
    byId("position").textContent = position;
    byId("happening").textContent = this.log.read(this.step).text;
    byId("copy").textContent = this.copyLabel;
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
    on("search", "input", ({ target }) => this.log.filter(this.index.matcher(target.value)));
    on("copy", "click", () => this.copyLink());
    on("help", "click", () => byId("guide").showModal());
    on("close", "click", () => byId("guide").close());
  }

  bindLinks() {
    addEventListener("hashchange", () => this.steer(stepIn(location.hash) ?? this.step));
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      const step = link && stepIn(link.getAttribute("href"));
      if (step === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.steer(step, "pushState");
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
