"use strict";

// Draws the pictures of the reel. Text only ever enters the page as text nodes.

const HEAP = 20; // a zone of the middle that ever holds more cards than this shows only its top
const HEAP_TOP = 4;
const RARE = 0.05; // a zone of the middle that is in use for less of the game gives up its room

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const fill = (message, fields) => message.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

/** The reel with its numbers looked up. What was stored once is still one object. */
function unwind(reel) {
  const text = (number) => reel.texts[number];
  const faces = reel.faces.map(([card, symbol, name, spoken, tone, marks, printed, dimmed]) => (
    { card: text(card), symbol, name, spoken, tone, marks, text: text(printed), dimmed }
  ));
  const zones = [];
  for (const [title, base, kept, added] of reel.zones) {
    const older = kept ? zones[base].faces.slice(0, kept) : [];
    zones.push({ title: text(title), faces: older.concat(added.map((number) => faces[number])) });
  }
  const places = reel.places.map(([figures, held]) => ({
    figures: new Map(figures.map(([name, value]) => [text(name), value])),
    zones: new Map(held.map((number) => [zones[number].title, zones[number].faces])),
  }));
  const frames = reel.frames.map(([heading, shown, seat, toMove, winners, lit, changes, causes]) => ({
    heading: text(heading),
    places: shown.map((number) => places[number]),
    seat,
    toMove,
    winners,
    lit,
    changes: changes.map(text),
    causes,
  }));
  return { ...reel, faces, frames };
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

/** A hand, a row or a pile. It keeps room for its fullest moment, so the table holds still. */
class Zone {
  constructor(title, history, inMiddle, words) {
    const room = history.reduce((most, faces) => Math.max(most, faces.length), 0);
    const used = history.filter((faces) => faces.length).length;
    this.title = title;
    this.words = words;
    this.isHeap = inMiddle && room > HEAP;
    this.isRare = inMiddle && !this.isHeap && used < RARE * history.length;
    this.cards = element("div", "cards");
    this.node = element("div", "zone", element("span", "title", title), this.cards);
    this.node.setAttribute("role", "group");
    this.node.setAttribute("aria-label", title);
    this.node.style.setProperty("--room", Math.max(room, 1));
    this.spread = false;
    this.toggle = element("button", "card more");
    this.toggle.addEventListener("click", () => {
      this.spread = !this.spread;
      this.draw(this.faces);
      this.toggle.focus();
      this.node.dispatchEvent(new Event("spread", { bubbles: true }));
    });
  }

  draw(faces) {
    const folds = this.isHeap && faces.length > HEAP_TOP + 1;
    const shown = folds && !this.spread ? faces.slice(-HEAP_TOP) : faces;
    this.faces = faces;
    this.node.hidden = this.isRare && !faces.length;
    this.cards.style.setProperty("--count", shown.length);
    this.cards.replaceChildren(...shown.map((face) => drawCard(face, this.words)));
    // A card for each face, but for those that lie under the top of a heap.
    this.drawn = [...Array(faces.length - shown.length), ...this.cards.children];
    if (folds) {
      const label = this.spread ? this.words.showFewer : this.words.showAll;
      this.toggle.textContent = this.spread ? "−" : `+${faces.length - HEAP_TOP}`;
      this.toggle.title = this.toggle.ariaLabel = fill(label, { count: faces.length });
      this.cards.prepend(this.toggle);
    }
  }
}

/** One player's side of the table, or its middle. */
class Place {
  constructor([title, seat], history, words) {
    const titles = new Set(history.flatMap((place) => [...place.zones.keys()]));
    this.seat = seat;
    this.words = words;
    this.zones = [...titles].map((name) => {
      const held = history.map((place) => place.zones.get(name) ?? []);
      return new Zone(name, held, seat === null, words);
    });
    this.badge = element("span", "badge");
    this.figures = element("dl", "figures");
    this.node = element(
      "section",
      seat === null ? "place middle" : `place seat-${seat}`,
      element("div", "plate", element("h2", "", title), this.badge, this.figures),
      element("div", "zones", ...this.zones.map((zone) => zone.node)),
    );
  }

  drawPlate(frame, place, before) {
    const toMove = this.seat !== null && frame.toMove === this.seat;
    const won = frame.winners.includes(this.seat);
    this.node.classList.toggle("active", toMove || won);
    this.badge.textContent = won ? this.words.winner : toMove ? this.words.toMove : "";
    this.figures.replaceChildren(...[...place.figures].map(([name, value]) => {
      const changed = before.figures.get(name) !== value;
      return element("div", changed && "changed", element("dt", "", name), element("dd", "", value));
    }));
  }
}

class Table {
  constructor(node, { frames, faces, seating, viewer, words }) {
    this.node = node;
    this.frames = frames;
    this.places = seating.map((sitter, at) => (
      new Place(sitter, frames.map((frame) => frame.places[at]), words)
    ));
    const nodes = this.places.map((place) => place.node);
    const seats = this.places.map((place) => place.seat);
    // Across a table, one's own cards lie nearest.
    if (viewer !== null && seats[0] === viewer && seats.at(-1) !== null) nodes.reverse();
    node.append(...nodes);
    node.addEventListener("spread", () => this.light());
    // Cards with something to read lie side by side; the others are fanned.
    node.className = faces.some((face) => face.text) ? "laid" : "fanned";
    node.classList.toggle("crowded", seats.filter((seat) => seat !== null).length > 2);
  }

  show(step, animated) {
    const frame = (this.frame = this.frames[step]);
    const before = this.frames[Math.max(step - 1, 0)];
    const stale = this.places.flatMap((place, at) => place.zones
      .map((zone) => [zone, frame.places[at].zones.get(zone.title) ?? []])
      .filter(([zone, faces]) => zone.faces !== faces));
    const spots = () => stale.flatMap(([zone]) => [...zone.cards.children]
      .filter((card) => card.face)
      .map((card) => ({ zone, card, box: card.getBoundingClientRect() })));

    const origins = animated ? spots() : [];
    this.places.forEach((place, at) => place.drawPlate(frame, frame.places[at], before.places[at]));
    for (const [zone, faces] of stale) zone.draw(faces);
    this.light();
    if (animated) slide(origins, spots());
  }

  light() {
    const cards = this.places.flatMap((place, at) => [...this.frame.places[at].zones.keys()]
      .flatMap((title) => place.zones.find((zone) => zone.title === title).drawn));
    const concerned = new Set(this.frame.lit.map((at) => cards[at]));
    const inSight = [...this.node.querySelectorAll("[data-card]")];
    // A deal concerns every card in sight, and lighting them all would point at nothing.
    const telling = !inSight.every((card) => concerned.has(card));
    for (const card of inSight) card.classList.toggle("lit", telling && concerned.has(card));
  }

  /** What to keep in sight: as much as fits in that height, around what the step concerns. */
  subject(height) {
    const place = this.places.find(({ seat }) => seat !== null && seat === this.frame.seat)?.node;
    const all = [...this.node.querySelectorAll(".lit")];
    const own = all.filter((card) => place?.contains(card));
    const sides = all.map((card) => card.closest(".place"));
    const choices = [[this.node], [place, ...sides], [place, ...all], sides, all, own, all.slice(0, 1), [place]]
      // A card may be sliding, so it is measured by the zone that it is bound for.
      .map((nodes) => nodes.filter(Boolean).map((node) => (node.closest(".zone") ?? node).getBoundingClientRect()))
      .filter((boxes) => boxes.length)
      .map((boxes) => ({
        top: Math.min(...boxes.map((box) => box.top)),
        bottom: Math.max(...boxes.map((box) => box.bottom)),
      }));
    return choices.find(({ top, bottom }) => bottom - top <= height) ?? choices.at(-1);
  }
}

/** Slides each card from where it lay: in its own zone, in another, or face down. */
function slide(origins, targets) {
  const same = (from, to) => from.card.face.card === to.card.face.card;
  const likelihoods = [
    (from, to) => same(from, to) && from.zone === to.zone,
    same,
    (from, to) => !from.card.face.card || !to.card.face.card,
  ];
  for (const fits of likelihoods) {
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

/** A card held up to be read: under the pointer, tapped, or reached by keyboard. */
class Loupe {
  constructor(node, table, words) {
    this.node = node;
    this.words = words;
    const follow = (event) => this.show(event.target.closest(".card"));
    table.addEventListener("pointerover", (event) => event.pointerType === "mouse" && follow(event));
    table.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.hide());
    table.addEventListener("focusin", follow);
    table.addEventListener("focusout", () => this.hide());
    document.addEventListener("click", follow);
    document.addEventListener("scroll", () => this.place(), true);
  }

  show(card) {
    if (!card?.face?.text) return this.hide();
    this.card = card;
    this.node.replaceChildren(drawCard(card.face, this.words));
    this.node.firstChild.tabIndex = -1;
    this.node.hidden = false;
    this.place();
  }

  place() {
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
