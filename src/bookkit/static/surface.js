// Shows a 3-D view in place of the still picture of a surface, while the reader asks for it.
(() => {
  const LIBRARY = new URL("plotly-gl3d.min.js", document.currentScript.src);
  const DEGREE = Math.PI / 180;
  const DEGREES_PER_PIXEL = 0.5;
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

  const anglesOf = (range) => range.shown.map((text) => parseFloat(text.replace("−", "-")));

  function moveNear(range, angle) {
    const gaps = anglesOf(range).map((each) => Math.abs(each - angle));
    range.set(gaps.indexOf(Math.min(...gaps)));
  }

  // Plotly only draws. Turn and Tilt place its camera, and a drag moves them, so the two cannot
  // disagree, and the wheel and an upward swipe are left to scroll the page.
  class Surface extends HTMLElement {
    #view = Object.assign(document.createElement("div"), { className: "figure-view" });
    #plot = this.#view.appendChild(document.createElement("div"));
    #camera;

    connectedCallback() {
      this.#button.onclick = () => (this.#view.isConnected ? this.#close() : this.#open());
      this.onkeydown = (event) => {
        if (event.key === "Escape" && this.#view.isConnected) this.#close();
      };
      this.oninput = () => this.#look(...this.#angles);
      this.#view.onpointerdown = (event) => this.#drag(event);
      document.addEventListener("themechange", () => this.#view.isConnected && this.#draw());
      this.dataset.ready = "";
    }

    get #button() {
      return this.querySelector(".figure-open button");
    }

    get #ranges() {
      return [...this.querySelectorAll("book-range")];
    }

    get #angles() {
      return this.#ranges.map((range) => anglesOf(range)[range.input.value]);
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
      status.textContent = "";
      this.querySelector(".figure-panels").append(this.#view);
      this.#showControls(true);
      await this.#draw();
      this.#ranges[0].input.focus({ preventScroll: true });
    }

    #close() {
      Plotly.purge(this.#plot);
      this.#view.remove();
      this.#showControls(false);
      this.#button.focus();
    }

    #showControls(open) {
      this.toggleAttribute("data-open", open);
      this.#button.textContent = open ? "Close the 3-D view" : "Turn it in 3-D";
    }

    // WebGL knows nothing of CSS variables, so they are looked up for each theme.
    #draw() {
      const resolve = (variable) => {
        this.#plot.style.color = variable;
        return getComputedStyle(this.#plot).color;
      };
      const json = this.querySelector("script").textContent;
      const plot = JSON.parse(json.replace(/var\(.+?\)/g, resolve));
      plot.layout.font.family = getComputedStyle(this).getPropertyValue("--sans");
      this.#camera = plot.layout.scene.camera;
      plot.layout.scene.camera = this.#cameraAt(...this.#angles);
      return Plotly.react(this.#plot, plot);
    }

    #cameraAt(turn, tilt) {
      const distance = Math.hypot(...Object.values(this.#camera.eye));
      const eye = {
        x: distance * Math.sin(turn * DEGREE) * Math.cos(tilt * DEGREE),
        y: -distance * Math.cos(turn * DEGREE) * Math.cos(tilt * DEGREE),
        z: distance * Math.sin(tilt * DEGREE),
      };
      return { ...this.#camera, eye };
    }

    #look(turn, tilt) {
      Plotly.relayout(this.#plot, { "scene.camera": this.#cameraAt(turn, tilt) });
    }

    #drag(start) {
      if (start.button !== 0) return;
      const [turn, tilt] = this.#angles;
      const tilts = anglesOf(this.#ranges[1]);
      this.#view.setPointerCapture(start.pointerId);
      this.#view.onpointermove = ({ clientX, clientY }) => {
        const turned = turn - (clientX - start.clientX) * DEGREES_PER_PIXEL;
        const tilted = tilt + (clientY - start.clientY) * DEGREES_PER_PIXEL;
        const angles = [
          turned - 360 * Math.round(turned / 360),
          Math.min(Math.max(tilted, tilts[0]), tilts.at(-1)),
        ];
        this.#ranges.forEach((range, index) => moveNear(range, angles[index]));
        this.#look(...angles);
      };
      // The browser cancels a touch that turns out to be a scroll, which should change nothing.
      this.#view.onpointercancel = () => {
        this.#ranges.forEach((range, index) => moveNear(range, [turn, tilt][index]));
      };
      this.#view.onlostpointercapture = () => {
        this.#view.onpointermove = null;
        this.#look(...this.#angles);
      };
    }
  }

  customElements.define("book-surface", Surface);
})();
