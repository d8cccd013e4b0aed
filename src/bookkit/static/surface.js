// Replaces the still picture of a surface by a 3-D view, when the reader asks for it.
(() => {
  const LIBRARY = new URL("plotly-gl3d.min.js", document.currentScript.src);
  const DEGREE = Math.PI / 180;
  let loading;

  const loadLibrary = () =>
    (loading ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: LIBRARY });
      script.onload = resolve;
      script.onerror = () => {
        loading = undefined;
        reject(new Error("The 3-D view did not load. Check your connection and try again."));
      };
      document.head.append(script);
    }));

  const angles = (input) =>
    JSON.parse(input.dataset.shown).map((text) => parseFloat(text.replace("−", "-")));

  function showValue(input) {
    const text = JSON.parse(input.dataset.shown)[input.value];
    input.setAttribute("aria-valuetext", text);
    input.nextElementSibling.firstChild.textContent = text;
  }

  class Surface extends HTMLElement {
    #view = Object.assign(document.createElement("div"), { className: "figure-view" });
    #inputs;
    #camera;

    connectedCallback() {
      this.#inputs = [...this.querySelectorAll("input")];
      this.querySelector("button").onclick = () => this.#open();
      this.oninput = () => this.#followInputs();
      this.dataset.ready = "";
    }

    async #open() {
      const status = this.querySelector(".figure-open [role=status]");
      status.textContent = "Loading…";
      try {
        if (!document.createElement("canvas").getContext("webgl")) {
          throw new Error("The 3-D view needs WebGL, which this browser has turned off.");
        }
        await loadLibrary();
      } catch (error) {
        status.textContent = error.message;
        return;
      }
      if (this.#view.isConnected) return;
      this.querySelector(".figure-panels").replaceChildren(this.#view);
      await this.#draw();
      this.#view.on("plotly_relayouting", (change) => this.#followCamera(change["scene.camera"]));
      this.#view.on("plotly_relayout", (change) => this.#followCamera(change["scene.camera"]));
      document.addEventListener("themechange", () => this.#draw());
      this.querySelector(".figure-open").hidden = true;
      this.querySelector(".figure-controls").hidden = false;
      this.#inputs[0].focus({ preventScroll: true });
    }

    // WebGL knows nothing of CSS variables, so they are looked up for each theme.
    #draw() {
      const resolve = (variable) => {
        this.#view.style.color = variable;
        return getComputedStyle(this.#view).color;
      };
      const json = this.querySelector("script").textContent;
      const plot = JSON.parse(json.replace(/var\(.+?\)/g, resolve));
      plot.layout.font.family = getComputedStyle(this).getPropertyValue("--sans");
      plot.layout.scene.camera = this.#camera ??= plot.layout.scene.camera;
      return Plotly.react(this.#view, plot);
    }

    #followInputs() {
      this.#inputs.forEach(showValue);
      const [turn, tilt] = this.#inputs.map((input) => angles(input)[input.value] * DEGREE);
      const distance = Math.hypot(...Object.values(this.#camera.eye));
      const eye = {
        x: distance * Math.sin(turn) * Math.cos(tilt),
        y: -distance * Math.cos(turn) * Math.cos(tilt),
        z: distance * Math.sin(tilt),
      };
      Plotly.relayout(this.#view, { "scene.camera": { ...this.#camera, eye } });
    }

    #followCamera(camera) {
      if (!camera) return;
      this.#camera = camera;
      const { x, y, z } = camera.eye;
      [Math.atan2(x, -y), Math.atan2(z, Math.hypot(x, y))].forEach((angle, index) => {
        const input = this.#inputs[index];
        const gaps = angles(input).map((each) => Math.abs(each - angle / DEGREE));
        // Both ends of the turn are one view, so stay at the end that the reader chose.
        if (Math.abs(gaps[input.value] - 360) > 1) input.value = gaps.indexOf(Math.min(...gaps));
        showValue(input);
      });
    }
  }

  customElements.define("book-surface", Surface);
})();
