// Shows the frame that a slider's range inputs pick. Every frame was drawn at build time.
// In Jupyter this script comes with each slider, so it may run more than once.
if (!customElements.get("book-slider")) {
  customElements.define(
    "book-slider",
    class extends HTMLElement {
      #film;

      connectedCallback() {
        this.oninput = () => this.#show();
        this.dataset.ready = "";
      }

      #show() {
        this.#film ??= JSON.parse(this.querySelector("script").textContent);
        const { pieces, panels, texts } = this.#film;
        let frame = 0;
        for (const { input, shown } of this.querySelectorAll("book-range")) {
          frame = frame * shown.length + input.valueAsNumber;
        }
        this.querySelectorAll(".figure-panels > svg").forEach((svg, panel) => {
          svg.innerHTML = panels[panel][frame].map((number) => pieces[number]).join("");
        });
        this.querySelector(".figure-readout > span").textContent = texts[frame];
      }
    },
  );
}
