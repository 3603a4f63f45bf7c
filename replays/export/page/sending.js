
// What a reader can send on: a step of this page, and a reply. Neither makes a request.

/** Copies a text. Where there is no clipboard, as on a page served without TLS, shows it. */
async function copyText(text, words) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt(words.copyByHand, text);
    return false;
  }
}

function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(element("a"), { href, download: name }).click();
}

/** Sends a step: as a link if the page has an address, and otherwise as a page or in words. */
class StepSender {
  /** `source` is the page's head and body, before the script changed them. */
  constructor(viewer, source) {
    this.viewer = viewer;
    this.source = source;
    this.words = viewer.data.words;
    const isOnline = location.protocol.startsWith("http");
    if (!isOnline) byId("copy").textContent = this.words.sendStep;
    on("copy", "click", () => (isOnline ? this.copyLink() : this.open()));
    on("step-save", "click", () => this.savePage());
    on("step-copy", "click", () => this.copyWords());
  }

  async copyLink() {
    const link = new URL(`#${this.viewer.step}`, location.href).href;
    if (await copyText(link, this.words)) byId("copy").textContent = this.words.linkCopied;
  }

  open() {
    byId("step-words").textContent = `${byId("title").textContent}\n${this.viewer.place()}`;
    byId("step-status").textContent = "";
    byId("step-dialog").showModal();
  }

  async copyWords() {
    const copied = await copyText(byId("step-words").textContent, this.words);
    byId("step-status").textContent = copied ? this.words.copied : "";
  }

  savePage() {
    const { step, data } = this.viewer;
    const name = `${data.reply.game}-${data.reply.fingerprint.slice(0, 4)}-${step}.html`;
    const root = `<html lang="${document.documentElement.lang}" data-step="${step}">`;
    saveFile(name, "text/html", `<!doctype html>\n${root}${this.source}</html>`);
    byId("step-status").textContent = format(this.words.saved, { name });
  }
}

/** The reader's notes, one for each step. They are written as export/replies.py reads them. */
class ReplyBox {
  constructor(viewer) {
    this.viewer = viewer;
    this.blank = viewer.data.reply;
    this.words = viewer.data.words;
    this.texts = {};
    this.restore();
    on("reply", "click", () => this.open());
    on("reply-text", "input", ({ target }) => {
      this.texts[viewer.step] = target.value;
      this.changed();
    });
    on("reply-author", "input", () => this.changed());
    on("reply-save", "click", () => this.isComplete() && this.save());
    on("reply-copy", "click", () => this.isComplete() && this.copy());
  }

  get author() {
    return byId("reply-author").value.trim();
  }

  get notes() {
    return Object.entries(this.texts)
      .map(([step, text]) => ({ type: "note", step: Number(step), author: this.author, text: text.trim() }))
      .filter(({ text }) => text);
  }

  // The draft is kept for this tab, because a phone may reload it at any time.
  restore() {
    try {
      [byId("reply-author").value, this.texts] = JSON.parse(sessionStorage[this.blank.fingerprint]);
    } catch {
      // There is no draft, or the browser keeps none.
    }
  }

  changed() {
    const steps = this.notes.map(({ step }) => step).join(", ");
    byId("reply-status").textContent = steps && format(this.words.notesOn, { steps });
    try {
      sessionStorage[this.blank.fingerprint] = JSON.stringify([this.author, this.texts]);
    } catch {
      // The draft then lasts as long as the page.
    }
  }

  open() {
    byId("reply-place").textContent = this.viewer.place();
    byId("reply-text").value = this.texts[this.viewer.step] ?? "";
    this.changed();
    byId("reply-dialog").showModal();
    byId("reply-text").focus();
  }

  isComplete() {
    const missing = !this.notes.length ? "reply-text" : !this.author && "reply-author";
    if (missing) {
      byId("reply-status").textContent = this.words.incomplete;
      byId(missing).focus();
    }
    return !missing;
  }

  /** One line of JSON, in ASCII so that no mail program can change its encoding or its quotes. */
  toText() {
    const { notes, blank } = this;
    const outlineOf = ({ step }) => blank.outlines.findLast((each) => each.first_step <= step);
    const outlines = blank.outlines.filter((each) => notes.some((note) => outlineOf(note) === each));
    const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify({ format: blank.format, notes, ...blank, outlines }).replace(/[^ -~]/g, escaped);
  }

  save() {
    const name = `reply-${this.author.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 30)}.json`;
    saveFile(name, "application/json", `${this.toText()}\n`);
    byId("reply-status").textContent = format(this.words.saved, { name });
  }

  async copy() {
    if (await copyText(this.toText(), this.words)) byId("reply-status").textContent = this.words.copied;
  }
}
