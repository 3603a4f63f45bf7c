"use strict";

// Draws the table at a step. Text enters the page only as text nodes, so it cannot inject markup.

// These apply to the zones in the middle of the table, which belong to no player.
const PILE_SIZE = 20; // a zone that ever holds more cards than this is drawn as a pile
const PILE_TOP = 4; // how many of a pile's cards are shown
const RARE = 0.05; // a zone that is used in a smaller share of the steps is hidden while empty

const byId = (id) => document.getElementById(id);
const on = (id, type, listener) => byId(id)?.addEventListener(type, listener);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const format = (message, fields) => message.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

/** Replaces the numbers from frames.py with their values. Unchanged zones stay the same object. */
function unpack(data) {
  const text = (number) => data.texts[number];
  const faces = data.faces.map(([card, symbol, name, spoken, tone, marks, printed, dimmed]) => (
    { card: text(card), symbol, name, spoken, tone, marks, text: text(printed), dimmed }
  ));
  const zones = [];
  for (const [title, base, kept, added] of data.zones) {
    const older = kept ? zones[base].faces.slice(0, kept) : [];
    zones.push({ title: text(title), faces: older.concat(added.map((number) => faces[number])) });
  }
  const areas = data.areas.map(([figures, held]) => ({
    figures: new Map(figures.map(([name, value]) => [text(name), value])),
    zones: new Map(held.map((number) => [zones[number].title, zones[number].faces])),
  }));
  const frames = data.frames.map(([heading, shown, seat, toMove, winners, highlighted, changes, causes]) => ({
    heading: text(heading),
    areas: shown.map((number) => areas[number]),
    seat,
    toMove,
    winners,
    highlighted,
    changes: changes.map(text),
    causes,
  }));
  return { ...data, faces, frames };
}

function drawCard(face, words) {
  const card = element(face.text ? "button" : "span", `card ${face.card ? face.tone : "back"}`);
  const label = [face.spoken || `${face.name} ${face.symbol}`, ...face.marks, face.text].filter(Boolean);
  card.setAttribute("aria-label", face.card ? label.join(", ") : words.faceDown);
  if (!face.text) card.setAttribute("role", "img");
  card.classList.toggle("dimmed", face.dimmed);
  card.face = face;
  if (face.card) {
    card.dataset.card = face.card;
    const wide = face.name.match(/[mw]/gi) ?? [];
    card.style.setProperty("--letters", face.name.length + wide.length / 2);
    card.append(
      element("span", "name", face.name),
      element("span", "symbol", face.symbol),
      element("span", "emblem", face.symbol),
      element("span", "text", face.text),
      element("span", "marks", ...face.marks.map((mark) => element("span", "", mark))),
    );
  }
  return card;
}

/** A hand, a row or a pile. It is sized for the most cards it ever holds, so the layout is stable. */
class Zone {
  constructor(title, atEachStep, inMiddle, words) {
    const capacity = atEachStep.reduce((most, faces) => Math.max(most, faces.length), 0);
    const used = atEachStep.filter((faces) => faces.length).length;
    this.title = title;
    this.words = words;
    this.isPile = inMiddle && capacity > PILE_SIZE;
    this.isRare = inMiddle && !this.isPile && used < RARE * atEachStep.length;
    this.cards = element("div", "cards");
    this.node = element("div", "zone", element("span", "title", title), this.cards);
    this.node.setAttribute("role", "group");
    this.node.setAttribute("aria-label", title);
    this.node.style.setProperty("--capacity", Math.max(capacity, 1));
    this.expanded = false;
    this.toggle = element("button", "card more");
    this.toggle.addEventListener("click", () => {
      this.expanded = !this.expanded;
      this.draw(this.faces);
      this.toggle.focus();
      this.node.dispatchEvent(new Event("expanded", { bubbles: true }));
    });
  }

  draw(faces) {
    const collapsible = this.isPile && faces.length > PILE_TOP + 1;
    const shown = collapsible && !this.expanded ? faces.slice(-PILE_TOP) : faces;
    this.faces = faces;
    this.node.hidden = this.isRare && !faces.length;
    this.cards.style.setProperty("--count", shown.length);
    this.cards.replaceChildren(...shown.map((face) => drawCard(face, this.words)));
    // The element of each face, or undefined for a face that is hidden in a pile.
    this.drawn = [...Array(faces.length - shown.length), ...this.cards.children];
    if (collapsible) {
      const label = this.expanded ? this.words.showFewer : this.words.showAll;
      this.toggle.textContent = this.expanded ? "−" : `+${faces.length - PILE_TOP}`;
      this.toggle.title = this.toggle.ariaLabel = format(label, { count: faces.length });
      this.cards.prepend(this.toggle);
    }
  }
}

/** One player's side of the table, or its middle. */
class Area {
  constructor([title, seat], atEachStep, words) {
    const titles = new Set(atEachStep.flatMap((area) => [...area.zones.keys()]));
    this.seat = seat;
    this.words = words;
    this.zones = [...titles].map((name) => {
      const held = atEachStep.map((area) => area.zones.get(name) ?? []);
      return new Zone(name, held, seat === null, words);
    });
    this.badge = element("span", "badge");
    this.figures = element("dl", "figures");
    this.node = element(
      "section",
      seat === null ? "area middle" : `area seat-${seat}`,
      element("div", "area-header", element("h2", "", title), this.badge, this.figures),
      element("div", "zones", ...this.zones.map((zone) => zone.node)),
    );
  }

  drawHeader(frame, area, before) {
    const toMove = this.seat !== null && frame.toMove === this.seat;
    const won = frame.winners.includes(this.seat);
    this.node.classList.toggle("active", toMove || won);
    this.badge.textContent = won ? this.words.winner : toMove ? this.words.toMove : "";
    this.figures.replaceChildren(...[...area.figures].map(([name, value]) => {
      const changed = before.figures.get(name) !== value;
      return element("div", changed && "changed", element("dt", "", name), element("dd", "", value));
    }));
  }
}

class Table {
  constructor(node, { frames, faces, seating, viewer, words }) {
    this.node = node;
    this.frames = frames;
    this.areas = seating.map((titleAndSeat, at) => (
      new Area(titleAndSeat, frames.map((frame) => frame.areas[at]), words)
    ));
    const nodes = this.areas.map((area) => area.node);
    const seats = this.areas.map((area) => area.seat);
    // Put the viewer's own cards at the bottom, as at a real table.
    if (viewer !== null && seats[0] === viewer && seats.at(-1) !== null) nodes.reverse();
    node.append(...nodes);
    node.addEventListener("expanded", () => this.highlight());
    // Cards with rules text are tiled so that they can be read. Playing cards are fanned.
    node.className = faces.some((face) => face.text) ? "tiled" : "fanned";
    node.classList.toggle("crowded", seats.filter((seat) => seat !== null).length > 2);
  }

  show(step, animated) {
    const frame = (this.frame = this.frames[step]);
    const before = this.frames[Math.max(step - 1, 0)];
    const stale = this.areas.flatMap((area, at) => area.zones
      .map((zone) => [zone, frame.areas[at].zones.get(zone.title) ?? []])
      .filter(([zone, faces]) => zone.faces !== faces));
    const positions = () => stale.flatMap(([zone]) => [...zone.cards.children]
      .filter((card) => card.face)
      .map((card) => ({ zone, card, box: card.getBoundingClientRect() })));

    const origins = animated ? positions() : [];
    this.areas.forEach((area, at) => area.drawHeader(frame, frame.areas[at], before.areas[at]));
    for (const [zone, faces] of stale) zone.draw(faces);
    this.highlight();
    if (animated) slide(origins, positions());
  }

  highlight() {
    const cards = this.areas.flatMap((area, at) => [...this.frame.areas[at].zones.keys()]
      .flatMap((title) => area.zones.find((zone) => zone.title === title).drawn));
    const concerned = new Set(this.frame.highlighted.map((at) => cards[at]));
    const inSight = [...this.node.querySelectorAll("[data-card]")];
    // A deal concerns every visible card, and highlighting them all would not help.
    const informative = !inSight.every((card) => concerned.has(card));
    for (const card of inSight) card.classList.toggle("highlighted", informative && concerned.has(card));
  }

  /** The top and bottom of the most that fits in `height`, around the cards that the step concerns. */
  boundsToShow(height) {
    const area = this.areas.find(({ seat }) => seat !== null && seat === this.frame.seat)?.node;
    const all = [...this.node.querySelectorAll(".highlighted")];
    const own = all.filter((card) => area?.contains(card));
    const sides = all.map((card) => card.closest(".area"));
    const choices = [[this.node], [area, ...sides], [area, ...all], sides, all, own, all.slice(0, 1), [area]]
      // A card may be sliding, so measure its destination zone instead.
      .map((nodes) => nodes.filter(Boolean).map((node) => (node.closest(".zone") ?? node).getBoundingClientRect()))
      .filter((boxes) => boxes.length)
      .map((boxes) => ({
        top: Math.min(...boxes.map((box) => box.top)),
        bottom: Math.max(...boxes.map((box) => box.bottom)),
      }));
    return choices.find(({ top, bottom }) => bottom - top <= height) ?? choices.at(-1);
  }
}

/** Animates each card from its likeliest origin: its own zone, another zone, or a face-down card. */
function slide(origins, targets) {
  const same = (from, to) => from.card.face.card === to.card.face.card;
  const matchers = [
    (from, to) => same(from, to) && from.zone === to.zone,
    same,
    (from, to) => !from.card.face.card || !to.card.face.card,
  ];
  for (const fits of matchers) {
    targets = targets.filter((to) => {
      const at = origins.findIndex((from) => fits(from, to));
      if (at < 0) return true;
      const [{ box }] = origins.splice(at, 1);
      const translate = [`${box.x - to.box.x}px ${box.y - to.box.y}px`, "0 0"];
      to.card.animate({ translate }, { duration: 220, easing: "ease-out" });
      return false;
    });
  }
  for (const { card } of targets) card.animate({ opacity: [0, 1] }, 220);
}

/** An enlarged copy of the card that is hovered over, tapped or focused. */
class CardPreview {
  constructor(node, table, words) {
    this.node = node;
    this.words = words;
    const follow = (event) => this.show(event.target.closest(".card"));
    table.addEventListener("pointerover", (event) => event.pointerType === "mouse" && follow(event));
    table.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.hide());
    table.addEventListener("focusin", follow);
    table.addEventListener("focusout", () => this.hide());
    document.addEventListener("click", follow);
    document.addEventListener("scroll", () => this.position(), true);
  }

  show(card) {
    if (!card?.face?.text) return this.hide();
    this.card = card;
    this.node.replaceChildren(drawCard(card.face, this.words));
    this.node.firstChild.tabIndex = -1;
    this.node.hidden = false;
    this.position();
  }

  position() {
    if (this.node.hidden) return;
    const gap = 8;
    const card = this.card.getBoundingClientRect();
    const { width, height } = this.node.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - width - gap;
    const left = Math.max(gap, Math.min(card.left + (card.width - width) / 2, rightmost));
    const above = card.top - height - gap;
    this.node.style.left = `${left}px`;
    this.node.style.top = `${above < gap ? card.bottom + gap : above}px`;
  }

  hide() {
    this.node.hidden = true;
  }
}
