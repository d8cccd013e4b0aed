// Runs the polls, and starts reveal.js.
function choose(button) {
  const replies = button.closest(".ballot").querySelector(".replies").children;
  const wanted = button.getAttribute("aria-pressed") === "false";
  [...button.parentElement.children].forEach((each, index) => {
    each.setAttribute("aria-pressed", wanted && each === button);
    replies[index].classList.toggle("shown", wanted && each === button);
  });
}

// The answer has a slide of its own, so that a printed deck can still ask the question.
function addAnswers() {
  for (const poll of document.querySelectorAll("section:has(.ballot)")) {
    const answer = poll.cloneNode(true);
    choose(answer.querySelector("button.right"));
    poll.after(answer);
  }
}

addEventListener("click", (event) => {
  const button = event.target.closest(".choices > button");
  if (button) choose(button);
});

// reveal.js ignores the keys while an input has the focus. So a slider gives the focus up after a
// drag, and to the keys that a presenter's remote sends.
addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));
addEventListener(
  "keydown",
  (event) => {
    if (!event.target.matches("input") || !/^(Page|Escape$| $)/.test(event.key)) return;
    event.target.blur();
    if (event.key === "Escape") event.stopPropagation();
  },
  { capture: true },
);

if (location.protocol === "file:") document.querySelector("[download]").parentElement.remove();

layOut().then(() => {
  addAnswers();
  document.querySelectorAll("book-range").forEach((range) => (range.dataset.preventSwipe = ""));
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    minScale: 0.1,
    display: "flex",
    center: false,
    hash: true,
    slideNumber: "c/t",
    controls: matchMedia("(pointer: coarse)").matches,
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
  });
});
