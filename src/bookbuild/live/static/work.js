// On every page: keeps the answers to questions, and shows progress in the contents.
import { button, make } from "./dom.js";
import * as store from "./store.js";

for (const question of document.querySelectorAll("book-question[data-work]")) {
  const name = question.dataset.work;
  const restore = async () => {
    await customElements.whenDefined("book-question");
    question.restore(store.load(name).answer ?? {});
  };
  question.addEventListener("checked", ({ detail: { verdict, ...answer } }) => {
    store.save(name, { answer, ...(verdict === "right" && { done: true }) });
  });
  store.onOutsideChange((changed = name) => changed === name && restore());
  if (store.load(name).answer) restore();
}

const clearing = button(
  "Clear my work",
  () => {
    if (!confirm("Delete all the code and answers that this browser has saved for the book?")) return;
    store.clear();
    document.querySelector("#book-contents .pages a")?.focus();
  },
  { className: "quiet", hidden: true },
);
document.getElementById("book-contents")?.append(clearing);

let exercises;
async function showProgress() {
  clearing.hidden = !store.names().length;
  if (clearing.hidden && !exercises) return;
  exercises ??= fetch(new URL("exercises.json", store.STATIC)).then((response) => response.json());
  const byPage = await exercises.catch(() => ({}));
  for (const link of document.querySelectorAll(".pages a[data-page]")) {
    const all = byPage[link.dataset.page] ?? [];
    const done = all.filter((name) => store.load(name).done).length;
    link.querySelector(".progress")?.remove();
    if (!done) continue;
    const words = `${done} of ${all.length} exercises done`;
    const className = done === all.length ? "progress done" : "progress";
    link.append(make("small", { className, role: "img", ariaLabel: words, title: words }, `${done}/${all.length}`));
  }
}
addEventListener("workchange", showProgress);
store.onOutsideChange(showProgress);
showProgress();
