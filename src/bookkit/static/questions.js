// Reads a typed number, and looks it up among the answers that the build left beside its question.
(() => {
  const VERDICTS = { right: "Right.", wrong: "Not quite.", unread: "" };
  const UNREADABLE = "Type a single number, such as 0.5, −2 or 1/3.";

  class Unread extends Error {}

  // Ways to write digits, each with the mark that it puts between thousands. The book's come first.
  const NOTATIONS = [
    [/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ","],
    [/^(\d+[.,]?\d*|[.,]\d+)$/, ""],
    [/^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/, "."],
    [/^[1-9]\d{0,2}( \d{3})+([.,]\d*)?$/, " "],
    [/^[1-9]\d{0,2}('\d{3})+([.,]\d*)?$/, "'"],
  ];

  function readDecimal(text) {
    const [, sign, digits, exponent = ""] = /^([+-]?) ?([\d.,' ]+?) ?(e[+-]?\d+)?$/.exec(text.trim()) ?? [];
    const notation = NOTATIONS.find(([pattern]) => pattern.test(digits));
    if (!notation) throw new Unread(UNREADABLE);
    return Number(sign + digits.replaceAll(notation[1], "").replace(",", ".") + exponent);
  }

  function readNumber(text) {
    const mixed = /^(-?)(\d+) (\d+) ?\/ ?(\d+)$/.exec(text);
    const [top, bottom = "1", extra] = text.split("/");
    const value = mixed
      ? (mixed[1] ? -1 : 1) * (Number(mixed[2]) + mixed[3] / mixed[4])
      : readDecimal(top) / readDecimal(bottom);
    if (extra !== undefined || !Number.isFinite(value)) throw new Unread(UNREADABLE);
    return value;
  }

  const plain = (text) =>
    text
      .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2")
      .replace(/[²³¹⁰-₟]/g, "^$&") // Normalizing alone would turn 2² into 22.
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−‐-—]/g, "-")
      .replace(/[⁄∕÷]/g, "/")
      .replace(/’/g, "'")
      .replace(/\s+/g, " ")
      .trim();

  // Splits text into its number and what the unit beside it multiplies that by.
  function readQuantity(typed, { unit, units }) {
    const parts = /^([+-]?) ?(\$?) ?([-+\d.,'/ ]*\d(?:e[+-]?\d+)?) ?(.*?)\.?$/.exec(plain(typed));
    if (!parts) throw new Unread(UNREADABLE);
    const [, sign, before, digits, after] = parts;
    const factors = new Map(Object.entries(units).map(([name, factor]) => [plain(name), factor]));
    if (!factors.has(before) || !factors.has(after)) {
      throw new Unread(unit ? `Type a single number, in ${unit}.` : "Type a single number, with no unit.");
    }
    return [sign + digits, factors.get(after)];
  }

  function replyToNumber(input, replies) {
    const reading = JSON.parse(input.dataset.reading);
    const [text, factor] = readQuantity(input.value, reading);
    const find = (value) => {
      const near = ([center, halfWidth]) => Math.abs(value - center) <= halfWidth;
      return replies.find((reply) => JSON.parse(reply.dataset.answer).some(near));
    };
    const value = readNumber(text) * factor;
    const reply = find(value);
    if (reply) return reply;
    if (/^[+-]?\d+,\d{3}$/.test(text) && find(readNumber(text.replace(",", ".")) * factor)) {
      throw new Unread(`“${text}” reads as ${text.replace(",", "")}. Type a point before decimals.`);
    }
    // A final zero claims a decimal place: 6.1 is 6.086 rounded too far, but 6.10 is wrong.
    if (!/[.,]\d*0$/.test(text) && reading.short.some((short) => Math.abs(value - short) < 1e-9)) {
      throw new Unread("Type more decimal places.");
    }
  }

  function replyToChoice(radios, replies) {
    if (!radios.value) throw new Unread("Choose an answer first.");
    return replies.find((reply) => reply.dataset.answer === radios.value);
  }

  // Fires "checked", whose detail can be given back to `restore` on a later visit.
  class Question extends HTMLElement {
    #version = 0;
    #versions;

    connectedCallback() {
      this.onsubmit = (event) => {
        event.preventDefault();
        const detail = { version: this.#version, answer: this.#field.value, verdict: this.#check() };
        this.dispatchEvent(new CustomEvent("checked", { bubbles: true, detail }));
      };
      this.oninput = () => this.#say();
      this.onclick = async ({ target }) => {
        if (target.name !== "another" || !(await this.#show(this.#version + 1))) return;
        this.querySelector("[name=another]").focus();
        this.#say("unread", `Version ${this.#version + 1} of ${this.#versions.length}.`);
      };
      this.dataset.ready = "";
    }

    // Puts an answer back and marks it afresh. Returns the verdict.
    async restore({ version = 0, answer = "" }) {
      if (version !== this.#version && !(await this.#show(version))) return "unread";
      this.querySelector("form").reset();
      this.#field.value = answer;
      if (this.#field.value) return this.#check();
      this.#say();
      return "unread";
    }

    get #field() {
      return this.querySelector("form").elements.answer;
    }

    // The prompt, the form and the solution's text, which is absent if solutions are hidden.
    get #parts() {
      const next = this.closest(".exercise").nextElementSibling;
      return [
        this.parentElement.querySelector(".question-prompt"),
        this.querySelector("form"),
        next?.querySelector(":scope > .question-solution"),
      ];
    }

    async #show(version) {
      const address = this.querySelector("[data-versions]")?.dataset.versions;
      if (!address) return false;
      try {
        this.#versions ??= [this.#parts, ...(await fetchVersions(address))];
      } catch {
        this.#say("unread", "Another version could not be loaded. Check your connection and try again.");
        return false;
      }
      this.#version = version % this.#versions.length;
      const [prompt, form, solution] = this.#parts;
      const [newPrompt, newForm, newSolution] = this.#versions[this.#version];
      solution?.parentElement.removeAttribute("open");
      solution?.replaceWith(newSolution);
      form.replaceWith(newForm);
      prompt.replaceWith(newPrompt);
      newForm.reset();
      return true;
    }

    #check() {
      const replyTo = this.#field instanceof RadioNodeList ? replyToChoice : replyToNumber;
      try {
        const reply = replyTo(this.#field, [...this.querySelectorAll("template")]);
        if (reply) return this.#say(reply.dataset.verdict, reply.content.cloneNode(true));
        return this.#say("wrong", "Check your steps and your rounding, and try again.");
      } catch (error) {
        if (!(error instanceof Unread)) throw error;
        return this.#say("unread", error.message);
      }
    }

    #say(verdict = "", explanation = "") {
      const status = this.querySelector(".question-reply");
      const heading = document.createElement("strong");
      heading.textContent = VERDICTS[verdict];
      status.dataset.verdict = verdict;
      status.replaceChildren(...(VERDICTS[verdict] ? [heading, " "] : []), explanation);
      return verdict;
    }
  }

  async function fetchVersions(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    const file = document.createElement("template");
    file.innerHTML = await response.text();
    return [...file.content.children].map((version) => [...version.content.children]);
  }

  customElements.define("book-question", Question);
})();
