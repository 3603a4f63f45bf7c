
// Steps through the game, and keeps the table, the explanation, the log and the URL in sync.

const MARGIN = 8; // around what is scrolled into view

const copyOf = (node) => node.cloneNode(true);

/** The steps at which each word occurs. It must match queries as story/step_search.py does. */
class SearchIndex {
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

function stepIn(hash) {
  const found = /^#(?:step[-=]?)?(\d+)$/i.exec(hash);
  return found && Number(found[1]);
}

/** The log in the page's HTML. The other panels copy each step's text from it. */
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
  constructor(data) {
    const source = document.documentElement.innerHTML;
    this.data = data;
    this.last = data.frames.length - 1;
    this.skipUnits = data.skipUnits.map(([, keys, stops]) => ({ keys, stops }));
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    byId("felt").hidden = data.isScorePad;
    this.table = new Table(byId("table"), data);
    this.preview = new CardPreview(byId("card-preview"), byId("table"), data.words);
    this.log = new Log(byId("lines"));
    this.index = new SearchIndex(data.index);
    this.replyBox = new ReplyBox(this);
    this.stepSender = new StepSender(this, source);
    this.copyLabel = byId("copy").textContent;
    this.bindControls();
    this.bindLinks();
    this.bindKeys();
    const chosen = stepIn(`#${document.documentElement.dataset.step}`);
    const step = stepIn(location.hash) ?? chosen ?? data.opening;
    history.scrollRestoration = "manual";
    this.go(step);
    // The opening step is in the address after a reload too, and the ruling is then what to show.
    if (step !== data.opening || step === chosen) this.scrollToCards("auto");
  }

  go(wanted, historyMethod = "replaceState") {
    const step = Math.max(0, Math.min(wanted, this.last));
    if (step !== this.step) {
      const animated = !this.reducedMotion.matches && Math.abs(step - this.step) === 1;
      this.step = step;
      this.preview.hide();
      this.explain();
      this.showControls();
      this.log.show(step);
      this.table.show(step, animated);
    }
    this.updateUrl(historyMethod);
  }

  /** Goes to a step, and scrolls its cards into view. */
  navigate(step, historyMethod) {
    this.go(step, historyMethod);
    this.scrollToCards();
  }

  /** Scrolls just enough to show the step's cards: the page on a small screen, otherwise the felt. */
  scrollToCards(behavior = this.reducedMotion.matches ? "auto" : "smooth") {
    if (this.data.isScorePad) return;
    const docked = getComputedStyle(byId("step-summary")).position === "fixed";
    const felt = byId("felt").getBoundingClientRect();
    const top = (docked ? 0 : felt.top) + MARGIN;
    const bottom = (docked ? byId("step-summary").getBoundingClientRect().top : felt.bottom) - MARGIN;
    const subject = this.table.boundsToShow(bottom - top);
    const distance = Math.min(subject.top - top, Math.max(subject.bottom - bottom, 0));
    (docked ? window : byId("felt")).scrollBy({ top: distance, behavior });
  }

  /** The step in words, such as "deal 4 · trick 1 · Step 216 of 400: Ada leads A♥". */
  place() {
    const { heading } = this.data.frames[this.step];
    return `${heading} · ${byId("position").textContent}: ${this.log.read(this.step).text}`;
  }

  /** The skip unit's nearest stop before (-1) or after (1) this step, or this step if it has none. */
  nearestStop({ stops }, direction) {
    const beyond = stops.filter((step) => (step - this.step) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1) ?? this.step;
  }

  /** The step that each button would go to, by the button's id. */
  targets() {
    const steps = {
      first: 0,
      previous: Math.max(this.step - 1, 0),
      next: Math.min(this.step + 1, this.last),
      last: this.last,
    };
    const unit = this.skipUnits[byId("skip-unit")?.selectedIndex];
    if (!unit) return steps;
    return { ...steps, skip_back: this.nearestStop(unit, -1), skip_on: this.nearestStop(unit, 1) };
  }

  updateUrl(historyMethod) {
    clearTimeout(this.retry);
    if (location.hash === `#${this.step}`) return;
    try {
      history[historyMethod](null, "", `#${this.step}`);
    } catch {
      // Safari refuses while a key is held down. A sandbox may always refuse, which is harmless.
      this.retry = setTimeout(() => this.updateUrl(historyMethod), 1000);
    }
  }

  explain() {
    const { heading, changes, causes } = this.data.frames[this.step];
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
    // The focused link is about to be removed, so move the focus to its panel.
    if (byId("why").contains(document.activeElement)) byId("why").focus({ preventScroll: true });
    byId("heading").textContent = heading;
    byId("event").textContent = text;
    byId("reason").textContent = reason;
    byId("remarks").replaceChildren(...remarks.map(copyOf));
    list("changes", changes);
    list("causes", causes.map(link));
    byId("cited").replaceChildren(cited);
    byId("why").scrollTop = byId("step-summary").scrollTop = 0;
  }

  showControls() {
    const position = format(this.data.words.position, { step: this.step, steps: this.last });
    byId("position").textContent = position;
    byId("announcement").textContent = this.log.read(this.step).text;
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
      button.addEventListener("click", () => this.navigate(this.targets()[button.id]));
    }
    on("skip-unit", "change", () => this.showControls());
    on("slider", "input", ({ target }) => this.navigate(target.valueAsNumber));
    on("search", "input", ({ target }) => this.log.filter(this.index.matcher(target.value)));
    on("help", "click", () => byId("help-dialog").showModal());
    for (const button of document.querySelectorAll("dialog .close")) {
      button.addEventListener("click", () => button.closest("dialog").close());
    }
  }

  bindLinks() {
    addEventListener("hashchange", () => this.navigate(stepIn(location.hash) ?? this.step));
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      const step = link && stepIn(link.getAttribute("href"));
      if (step === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.navigate(step, "pushState");
    });
  }

  bindKeys() {
    const press = (id) => () => this.navigate(this.targets()[id]);
    const actions = new Map([
      ["ArrowLeft", press("previous")],
      ["ArrowRight", press("next")],
      ["Home", press("first")],
      ["End", press("last")],
      ["/", () => byId("search").focus()],
      ["?", () => byId("help-dialog").showModal()],
      ["n", () => this.replyBox.open()],
      ["Escape", () => this.preview.hide()],
    ]);
    for (const unit of this.skipUnits) {
      const [back, forward] = unit.keys;
      actions.set(back, () => this.navigate(this.nearestStop(unit, -1)));
      actions.set(forward, () => this.navigate(this.nearestStop(unit, 1)));
    }
    document.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, altKey, metaKey } = event;
      // Many keyboards need AltGr or Option for a bracket.
      const shortcut = metaKey || ((ctrlKey || altKey) && !(altKey && "[]".includes(key)));
      const choosing = target.id === "skip-unit" && ["ArrowUp", "ArrowDown"].includes(key);
      const busy = target.id === "search" || choosing || document.querySelector("dialog[open]");
      if (shortcut || busy || !actions.has(key)) return;
      event.preventDefault();
      actions.get(key)();
    });
  }
}

document.documentElement.classList.add("interactive");
addEventListener("DOMContentLoaded", () => new Viewer(unpack(JSON.parse(byId("game-data").textContent))));
