// One control of a figure: a range input, its value as text, and a button for a step each way.
// In Jupyter this script comes with each slider, so it may run more than once.
if (!customElements.get("book-range")) {
  const SLOP = 8; // pixels that a finger may wander in a tap

  customElements.define(
    "book-range",
    class extends HTMLElement {
      #touch; // a finger on the track, until it proves not to be scrolling the page

      connectedCallback() {
        this.onclick = (event) => this.#step(event.target.dataset.step);
        this.oninput = (event) => this.#changed(event);
        // The arrows belong to the input, and not to a notebook or a deck around it.
        this.onkeydown = (event) => {
          if (/^(Arrow|Home|End)/.test(event.key)) event.stopPropagation();
        };
        for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
          this.addEventListener(type, this, { capture: true, passive: true });
        }
      }

      get input() {
        return this.querySelector("input");
      }

      get shown() {
        return JSON.parse(this.input.dataset.shown);
      }

      // Moves to a place among the values, and tells nobody.
      set(place) {
        this.input.value = place;
        const text = this.shown[this.input.value];
        this.input.setAttribute("aria-valuetext", text);
        this.querySelector(".figure-value > span").textContent = text;
      }

      #pick(place) {
        this.input.value = place;
        this.input.dispatchEvent(new Event("input", { bubbles: true }));
      }

      #step(by) {
        if (by) this.#pick(this.input.valueAsNumber + Number(by));
      }

      #changed(event) {
        if (!this.#touch) return this.set(this.input.value);
        this.#touch.wanted = this.input.value;
        this.input.value = this.#touch.from;
        event.stopPropagation();
      }

      // A browser moves the thumb to a finger as soon as it lands. That waits here for a tap to
      // end, or for a drag to go sideways.
      handleEvent({ type, target, changedTouches: [{ screenX: x, screenY: y }] }) {
        if (target !== this.input) return;
        if (type === "touchstart") this.#touch = { x, y, from: this.input.value };
        const touch = this.#touch;
        if (!touch) return;
        touch.scrolls ||= type === "touchcancel" || Math.abs(y - touch.y) > SLOP;
        const ended = type === "touchend" || type === "touchcancel";
        if (touch.scrolls) {
          // The input may still change as the finger lifts.
          if (ended) setTimeout(() => this.#touch === touch && (this.#touch = undefined));
        } else if (ended || Math.abs(x - touch.x) > SLOP) {
          this.#touch = undefined;
          if (touch.wanted) this.#pick(touch.wanted);
        }
      }
    },
  );
}
