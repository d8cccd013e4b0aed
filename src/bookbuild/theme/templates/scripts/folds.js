// A link to something folded unfolds it.
const unfoldTarget = () => {
  const target = document.querySelector(":target");
  if (!target?.closest("details")) return;
  for (const fold of all("details")) fold.open ||= fold.contains(target);
  target.scrollIntoView();
};
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);

// Paper gets everything. print.css sees to that with no script, in browsers that know ::details-content.
addEventListener("beforeprint", () => {
  const closed = all("details.dropdown:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
