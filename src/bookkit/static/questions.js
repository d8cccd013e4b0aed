// Checks an answer against the explanations that the build left beside its question.
(() => {
  const VERDICTS = { right: "Right.", wrong: "Not quite.", unread: "" };
  const UNREADABLE = "Type a single number, such as 0.5, −2 or 1/3.";

  class Unread extends Error {}

  // Ways to write digits, each with the mark that it puts between thousands.
  const NOTATIONS = [
    [/^(\d+[.,]?\d*|[.,]\d+)$/, ""],
    [/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ","],
    [/^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/, "."],
    [/^[1-9]\d{0,2}( \d{3})+([.,]\d*)?$/, " "],
  ];

  function readDecimal(text) {
    const parts = /^([+-]?) ?\$? ?([+-]?)([\d., ]+?) ?(e[+-]?\d+)?$/.exec(text.trim());
    if (!parts || (parts[1] && parts[2])) throw new Unread(UNREADABLE);
    const [, before, after, digits, exponent = ""] = parts;
    if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
      const readings = `${digits.replace(",", "")} or ${digits.replace(",", ".")}`;
      throw new Unread(`“${digits}” could mean ${readings}. Type the one that you mean.`);
    }
    const notation = NOTATIONS.find(([pattern]) => pattern.test(digits));
    if (!notation) throw new Unread(UNREADABLE);
    return Number(before + after + digits.replaceAll(notation[1], "").replace(",", ".") + exponent);
  }

  // Returns the values that the text may stand for: 25% is 25 in percent, and otherwise 0.25.
  function readNumber(typed, inPercent) {
    const text = typed
      .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2")
      .replace(/[²³¹⁰-₟]/g, "?") // Normalizing would turn 2² into 22.
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−‐-—]/g, "-")
      .replace(/[⁄∕÷]/g, "/")
      .replace(/\s+/g, " ")
      .trim();
    const bare = text.replace(/ ?%$/, "");
    const mixed = /^(-?)(\d+) (\d+) ?\/ ?(\d+)$/.exec(bare);
    const [top, bottom = "1", extra] = bare.split("/");
    const value = mixed
      ? (mixed[1] ? -1 : 1) * (Number(mixed[2]) + mixed[3] / mixed[4])
      : readDecimal(top) / readDecimal(bottom);
    if (extra !== undefined || !Number.isFinite(value)) throw new Unread(UNREADABLE);
    return bare === text || inPercent ? [value] : [value, value / 100];
  }

  function replyToNumber(input, replies) {
    const values = readNumber(input.value, /%|percent/i.test(input.labels[0].textContent));
    const tolerance = Number(input.dataset.tolerance);
    const gap = (reply) => Math.min(...values.map((value) => Math.abs(value - reply.dataset.answer)));
    const near = (reply) => gap(reply) <= tolerance + 1e-12 * Math.abs(reply.dataset.answer) + 1e-15;
    const [answer, ...mistakes] = replies;
    return [answer, ...mistakes.sort((one, other) => gap(one) - gap(other))].find(near);
  }

  function replyToChoice(radios, replies) {
    if (!radios.value) throw new Unread("Choose an answer first.");
    return replies.find((reply) => reply.dataset.answer === radios.value);
  }

  class Question extends HTMLElement {
    connectedCallback() {
      this.onsubmit = (event) => {
        event.preventDefault();
        this.#check(event.target.elements.answer);
      };
      this.oninput = () => this.#say();
      this.dataset.ready = "";
    }

    #check(field) {
      const replyTo = field instanceof RadioNodeList ? replyToChoice : replyToNumber;
      try {
        const reply = replyTo(field, [...this.querySelectorAll("template")]);
        if (reply) this.#say(reply.dataset.verdict, reply.content.cloneNode(true));
        else this.#say("wrong", "Check your steps and your rounding, and try again.");
      } catch (error) {
        if (!(error instanceof Unread)) throw error;
        this.#say("unread", error.message);
      }
    }

    #say(verdict = "", explanation = "") {
      const status = this.querySelector(".question-reply");
      const heading = document.createElement("strong");
      heading.textContent = VERDICTS[verdict];
      status.dataset.verdict = verdict;
      status.replaceChildren(...(VERDICTS[verdict] ? [heading, " "] : []), explanation);
    }
  }

  customElements.define("book-question", Question);
})();
