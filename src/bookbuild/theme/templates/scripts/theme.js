// The theme follows the system until the reader picks the other one.
const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const themeSwitch = document.querySelector(".theme-switch");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);
const show = (theme) => {
  if (theme) root.dataset.theme = theme;
  else delete root.dataset.theme;
  themeSwitch.ariaPressed = isDark();
  document.dispatchEvent(new Event("themechange"));
};
// Where storage is forbidden, a choice lasts as long as the page.
const withStorage = (use) => {
  try {
    use(localStorage);
  } catch {}
};
const catchUp = () => withStorage((storage) => show(storage.theme));

themeSwitch.ariaPressed = isDark();
themeSwitch.addEventListener("click", () => {
  const dark = !isDark();
  const theme = dark === systemDark.matches ? "" : dark ? "dark" : "light";
  show(theme);
  withStorage((storage) => (storage.theme = theme));
});
systemDark.addEventListener("change", () => show(root.dataset.theme));
// The choice may be made in another tab, or while this page waits in the back/forward cache.
addEventListener("storage", ({ key }) => (key === "theme" || key === null) && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
