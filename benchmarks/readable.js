// Runs before the page's own scripts. window.readable resolves to the time, in milliseconds, of the
// first frame painted with every formula typeset and no font still loading.
window.readable = new Promise((resolve) => {
  const typeset = () =>
    document.readyState !== "loading" &&
    document.querySelector(".math") &&
    !document.querySelector(".math:not(:has(.katex, mjx-container))");
  const check = () => {
    // Asking for the height lays the page out, which is what starts a font's download.
    if (typeset() && document.body.offsetHeight && document.fonts.status === "loaded") {
      setTimeout(() => resolve(performance.now())); // after this frame's paint
    } else {
      requestAnimationFrame(check);
    }
  };
  requestAnimationFrame(check);
});
