// A reference to a result, an equation or a term shows its target in place: on hover, on focus, or
// on a first tap. A click, Enter or a second tap follows it. Another page is fetched only when needed.
const DELAY = 250; // ms that the mouse rests on a link, or may take to cross from it to the preview
const GAP = 8; // px
const box = Object.assign(document.createElement("div"), { id: "reference-preview", className: "preview", popover: "manual", role: "note" });
main.append(box);
const reference = (event) => event.target.closest?.("a.previewed:not(.preview a)");
let current; // the link whose preview is showing, or on its way
let timer;

const pages = new Map([[location.pathname, document]]);
const page = async ({ pathname }) => {
  if (!pages.has(pathname)) {
    const response = await fetch(pathname);
    pages.set(pathname, new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  return pages.get(pathname);
};

// A term's entry is all its names, and the definition after them.
const entry = (name) => {
  const list = name.parentElement.cloneNode();
  while (name.previousElementSibling?.matches("dt")) name = name.previousElementSibling;
  for (let part = name; !list.querySelector("dd"); part = part.nextElementSibling) list.append(part.cloneNode(true), " ");
  return list;
};

async function content(link) {
  const source = await page(link);
  const target = source.getElementById(decodeURIComponent(link.hash.slice(1)));
  const copy = target.matches("dt") ? entry(target) : target.closest("div").cloneNode(true);
  for (const part of copy.querySelectorAll(".cite, .headerlink, .cell")) part.remove();
  for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
  for (const part of copy.querySelectorAll("a[href]")) part.href = new URL(part.getAttribute("href"), link.href);
  const mathStyles = 'link[href*="katex.css"]';
  if (copy.querySelector(".katex") && !document.querySelector(mathStyles)) {
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    sheet.href = new URL(source.querySelector(mathStyles).getAttribute("href"), link.href);
    await new Promise((resolve) => (document.head.appendChild(sheet).onload = sheet.onerror = resolve));
  }
  const where = source === document ? "Go to it" : `Go to it, in “${source.title.replace(/ · [^·]*$/, "")}”`;
  return [copy, Object.assign(document.createElement("a"), { href: link.href, textContent: where })];
}

// Below the link if there is room, or else on the roomier side, and never over the link.
function place(link) {
  const { top, bottom, left } = link.getBoundingClientRect();
  const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
  box.style.maxHeight = "";
  const goesBelow = box.offsetHeight <= below || below >= above;
  box.style.maxHeight = `${goesBelow ? below : above}px`;
  box.style.top = `${scrollY + (goesBelow ? bottom + GAP : top - GAP - box.offsetHeight)}px`;
  const rightmost = document.documentElement.clientWidth - box.offsetWidth - GAP;
  const leftmost = main.getBoundingClientRect().left + GAP;
  box.style.left = `${Math.max(leftmost, Math.min(left - box.offsetWidth / 4, rightmost))}px`;
}

function hide() {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  current = null;
  box.togglePopover(false);
  box.replaceChildren();
}

// Resolves to false if the target could not be had.
async function show(link) {
  clearTimeout(timer);
  if (link === current) return true;
  hide();
  current = link;
  const parts = await content(link).catch(() => null);
  if (link !== current) return true;
  if (!parts) return hide(), false;
  box.replaceChildren(...parts);
  box.showPopover();
  box.dispatchEvent(new Event("previewshown", { bubbles: true }));
  place(link);
  link.setAttribute("aria-describedby", box.id);
  return true;
}

const soon = (action) => {
  clearTimeout(timer);
  timer = setTimeout(action, DELAY);
};
document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  const link = reference(event);
  if (box.contains(event.target)) clearTimeout(timer);
  else if (link) soon(() => show(link));
  else if (current?.matches(":focus-visible")) clearTimeout(timer);
  else soon(hide);
});
document.addEventListener("focusin", (event) => {
  if (reference(event)?.matches(":focus-visible")) show(reference(event));
  else if (!box.contains(event.target) && event.target !== current) hide();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
addEventListener("pagehide", hide);
// A font that arrives late changes the preview's height.
document.fonts.addEventListener("loadingdone", () => box.matches(":popover-open") && place(current));

// Safari reports a tap's click as a mouse's, so the press is asked instead.
let touched = false;
document.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
document.addEventListener("click", async (event) => {
  const link = reference(event);
  if (link && touched && event.detail && link !== current) {
    event.preventDefault();
    if (!(await show(link))) location.assign(link.href);
  } else if (!box.contains(event.target) || event.target.closest("a")) hide();
});
