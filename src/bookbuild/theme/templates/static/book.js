// Comforts for the reader. The pages can be read and navigated without them.
{
  const root = document.documentElement;
  const main = document.querySelector("main");
  const all = (selector) => [...document.querySelectorAll(selector)];

  // The theme follows the system until the reader picks the other one.
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const themeSwitch = document.querySelector(".theme-switch");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);
  const announceTheme = () => {
    themeSwitch.ariaPressed = isDark();
    document.dispatchEvent(new Event("themechange"));
  };
  themeSwitch.ariaPressed = isDark();
  systemDark.addEventListener("change", announceTheme);
  themeSwitch.addEventListener("click", () => {
    const dark = !isDark();
    if (dark === systemDark.matches) delete root.dataset.theme;
    else root.dataset.theme = dark ? "dark" : "light";
    announceTheme();
    localStorage.theme = root.dataset.theme ?? "";
  });

  // From a Python session only the commands are copied, without their prompts and answers.
  const commands = (code) => (code.startsWith(">>> ") ? code.match(/(?<=^(>>>|\.{3}) ).*/gm).join("\n") : code.trimEnd());
  for (const block of navigator.clipboard ? all("div.highlight") : []) {
    if (block.closest(".output")) continue;
    const button = block.appendChild(document.createElement("button"));
    Object.assign(button, { className: "copy-code", textContent: "Copy", ariaLive: "polite" });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(commands(block.querySelector("pre").textContent));
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
  }

  // A link to something folded unfolds it. Paper gets everything.
  const unfoldTarget = () => {
    const target = document.querySelector(":target");
    if (!target?.closest("details")) return;
    for (const fold of all("details")) fold.open ||= fold.contains(target);
    target.scrollIntoView();
  };
  addEventListener("hashchange", unfoldTarget);
  addEventListener("load", unfoldTarget);
  addEventListener("beforeprint", () => {
    const closed = all("details.dropdown:not([open])");
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
  });

  // Whatever is too wide for its place scrolls, and takes focus so that the keyboard can scroll it.
  const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
  const markScrollers = () => {
    const right = (element) => element.getBoundingClientRect().right;
    for (const formula of all("span.math.wide")) formula.classList.remove("wide");
    const tooWide = shown("main span.math .base").filter((piece) => right(piece) > right(piece.closest("p, td, th, div, main")) + 1);
    for (const piece of tooWide) piece.closest(".math").classList.add("wide");
    const scrollers = shown(".katex-display, span.math.wide, .table-scroll, .output.text_html, main pre");
    const overflows = scrollers.map((element) => element.scrollWidth > element.clientWidth);
    scrollers.forEach((element, i) => {
      if (overflows[i]) element.tabIndex = 0;
      else element.removeAttribute("tabindex");
    });
  };
  const markSoon = () => requestAnimationFrame(markScrollers);
  new ResizeObserver(markSoon).observe(main);
  document.fonts.addEventListener("loadingdone", markSoon);

  // Both lists of contents show where the reader is.
  const sectionLinks = all(".on-page li li a");
  const markSection = () => {
    const passed = (link) => document.getElementById(link.hash.slice(1))?.getBoundingClientRect().top < innerHeight / 3;
    const current = sectionLinks.findLast((link) => link.offsetParent && passed(link));
    for (const link of sectionLinks) link.ariaCurrent = link === current ? "location" : null;
  };
  addEventListener("scroll", markSection, { passive: true });
  const contents = document.getElementById("book-contents");
  const showCurrentPage = () => {
    const link = contents.querySelector("[aria-current]");
    if (link?.offsetTop > contents.clientHeight - 60) contents.scrollTop = link.offsetTop - contents.clientHeight / 2;
  };
  contents.addEventListener("toggle", showCurrentPage);
  requestAnimationFrame(showCurrentPage);
}
