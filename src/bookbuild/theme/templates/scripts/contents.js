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

// Back may bring this page out of the browser's cache just as it was left, so the menu is left closed.
addEventListener("pagehide", () => contents.togglePopover(false));
