// Gives each live cell and coding exercise its controls.
import { button, make } from "./dom.js";
import { nameCells } from "./drafts.js";
import { fetchEditor, Field } from "./field.js";
import { show } from "./output.js";
import * as python from "./python.js";
import * as store from "./store.js";

const LARGEST_FILE = 20e6;
const SLOW = 3000;
const STATES = {
  downloading: "Downloading Python (# MB), this once…",
  starting: "Starting Python…",
  waiting: "Waiting for other code on this page, which is still running.",
  running: "Running…",
  stopped: "Stopped. Your code is as you left it.",
  offline: "Python could not be downloaded. Check your connection, and run again to retry.",
  unable: "Python could not start in this browser. Try a newer one, or the chapter’s notebook.",
  crashed: "Python crashed, perhaps for lack of memory. Your code is as you left it, and can be run again.",
};
const KEYS = "Shift+Enter runs. Ctrl+] and Ctrl+[ indent. Tab leaves the editor.".replaceAll("Ctrl+", /Mac/.test(navigator.platform) ? "⌘" : "Ctrl+");

const inView = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && python.warm());

class Block {
  #run = button("Run", () => this.#start(), { className: "live-run" });
  #stop = button("Stop", python.stop, { hidden: true });
  #reset = button("Reset", () => this.#toggleReset());
  #status = make("span", { role: "status" });
  #progress = make("progress", { hidden: true, ariaLabel: "Download" });
  #output = make("div", { className: "live-output", ariaLive: "polite" });
  #discarded;
  #picker;

  constructor(element, data, name, label) {
    Object.assign(this, { element, data, name });
    const pre = element.querySelector("pre");
    const keys = make("span", { className: "live-keys", id: `keys-${label.replace(/\W+/g, "-")}` }, KEYS);
    this.field = new Field(pre, { "aria-label": label, "aria-describedby": keys.id }, () => this.#save());
    this.original = this.field.code;
    if (data.checker) this.#run.textContent = "Run and check";

    const indenting = [["⇤", "outdent"], ["⇥", "indent"]].map(([sign, command]) =>
      button(sign, () => this.field.editor?.[command](), {
        className: "live-indent",
        ariaLabel: command[0].toUpperCase() + command.slice(1),
        onmousedown: (event) => event.preventDefault(), // The keyboard of a phone stays open.
      }),
    );
    const bar = make("div", { className: "live-bar" }, this.#run, this.#stop, this.#reset, ...indenting);
    bar.append(this.#status, this.#progress, keys);
    const box = pre.closest(".highlight");
    box.parentElement.after(...this.#filePicker(), bar, this.#output);
    box.parentElement.before(...this.#earlierCode());
    inView.observe(element);
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#start();
    }, { capture: true });
    this.#load();
    store.onOutsideChange((changed = name) => changed === name && this.#load());
  }

  #earlierCode() {
    const { earlier = [], statements } = this.data;
    if (!earlier.length) return [];
    const code = make("pre", { translate: false }, earlier.map((number) => statements[number]).join("\n"));
    return [make("details", { className: "live-earlier" }, make("summary", {}, "Earlier code that runs first"), code)];
  }

  #filePicker() {
    if (!this.data.file) return [];
    this.#picker = make("input", { type: "file", accept: ".csv,text/csv,text/plain", onchange: () => this.#start() });
    return [make("label", { className: "live-file" }, "Your own CSV file, which stays in this browser: ", this.#picker)];
  }

  #load() {
    const { code, done } = store.load(this.name);
    const wanted = typeof code === "string" ? code : this.original;
    if (wanted !== this.field.code || !done) this.#clearOutput();
    this.field.code = wanted;
    this.#showEdits();
    if (this.#busy) return;
    if (this.data.checker) this.#say(done ? "You have solved this one." : "");
    else this.#say(wanted === this.original ? "You can edit this code." : "This is your edit. Run it to see its output.");
  }

  #save() {
    const edited = this.field.code !== this.original;
    const fields = { code: edited ? this.field.code : undefined, original: edited ? this.original : undefined };
    const saved = store.save(this.name, fields);
    if (!this.#busy) this.#say(saved ? "" : "This browser is not saving your work.");
    this.#discarded = undefined;
    this.#showEdits();
  }

  #showEdits() {
    this.element.classList.toggle("edited", this.field.code !== this.original);
    this.#reset.textContent = this.#discarded === undefined ? "Reset" : "Undo reset";
  }

  #toggleReset() {
    if (this.#busy) python.stop();
    const [code, undone] = [this.field.code, this.#discarded];
    this.field.code = undone ?? this.original;
    if (this.#picker) this.#picker.value = "";
    this.#clearOutput();
    this.#save();
    if (undone === undefined && code !== this.original) this.#discarded = code;
    this.#showEdits();
  }

  #clearOutput() {
    this.#output.replaceChildren();
    this.element.classList.remove("ran");
    this.#say("");
  }

  #say(text) {
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  get #busy() {
    return !this.#stop.hidden;
  }

  set #busy(busy) {
    if (document.activeElement === this.#stop) this.#run.focus();
    this.#stop.hidden = !busy;
    // Not `disabled`, which would take the focus from a reader at the keyboard.
    this.#run.ariaDisabled = this.#output.ariaBusy = busy;
    this.#progress.hidden = true;
  }

  async #start() {
    if (this.#busy) return;
    const chosen = this.#picker?.files[0];
    if (chosen?.size > LARGEST_FILE) return this.#say(`That file is too large. The limit is ${LARGEST_FILE / 1e6} MB.`);
    const file = chosen && (await chosen.arrayBuffer().catch(() => null));
    if (file === null) return this.#say("That file has changed or moved. Choose it again.");

    fetchEditor(); // for its line numbers, which errors refer to
    this.#busy = true;
    let timer;
    const hear = (message) => {
      if (!STATES[message.kind]) {
        if (message.passed) store.save(this.name, { done: true });
        return show(this.#output, message);
      }
      if (timer) return;
      this.#progress.hidden = message.kind !== "downloading";
      if (message.total) Object.assign(this.#progress, { max: message.total, value: message.loaded });
      if (message.kind === "running") {
        // The old output's room is held, so that the page does not jump.
        const old = this.element.querySelector(":scope > .cell_output");
        this.#output.style.minHeight = `${this.#output.offsetHeight + (old?.offsetHeight ?? 0)}px`;
        this.#output.replaceChildren();
        this.element.classList.add("ran");
        timer = setTimeout(() => this.#say("Still running. If a loop never ends, press Stop."), SLOW);
      }
      this.#say(STATES[message.kind].replace("#", Math.ceil(message.total / 1e6)));
    };
    const { kind } = await python.run({ request: { ...this.data, code: this.field.code }, file }, hear);
    clearTimeout(timer);
    this.#output.style.minHeight = "";
    for (const pre of this.#output.querySelectorAll("pre")) {
      if (pre.scrollHeight > pre.clientHeight || pre.scrollWidth > pre.clientWidth) pre.tabIndex = 0;
    }
    this.#busy = false;
    this.#say(STATES[kind] ?? this.#ending);
  }

  get #ending() {
    if (this.#output.querySelector(".live-error")) return "Ended with an error.";
    return this.#output.firstChild ? "Finished." : "Finished, with nothing to show.";
  }
}

const blocks = [...document.querySelectorAll(".live")].map((element) => ({
  element,
  data: JSON.parse(element.querySelector(":scope > script").textContent),
}));
for (const { element, data } of blocks.filter(({ data }) => data.checker)) {
  const heading = element.closest(".exercise").querySelector(".caption-number")?.textContent ?? data.work;
  new Block(element, data, data.work, `Python code for ${heading}`);
}
const cells = blocks.filter(({ data }) => !data.checker);
const originals = cells.map(({ element }) => element.querySelector("pre").textContent.trimEnd());
const names = nameCells(cells[0]?.data.page, originals);
cells.forEach(({ element, data }, place) => new Block(element, data, names[place], `Python code, example ${place + 1}`));
