// The search page. Its address holds the query, as ?q=, so that Back and reload return to the hits.
const [input, status, list, more] = [".search-form input", ".search-summary", "ul.search", ".search-more"].map((selector) => document.querySelector(selector));
const AT_ONCE = 20;

input.value = new URLSearchParams(location.search).get("q") ?? "";
if (input.value) status.textContent = "Searching…";
else input.focus();

try {
  const [{ search }, { item }] = await Promise.all([import("./engine.js"), import("./hits.js")]);
  let hits;
  const showMore = () => {
    list.append(...hits.slice(list.children.length, list.children.length + AT_ONCE).map(item));
    more.hidden = list.children.length === hits.length;
  };
  const show = () => {
    const query = input.value.trim();
    hits = search(query);
    list.replaceChildren();
    showMore();
    const count = ["Nothing", "One place"][hits.length] ?? `${hits.length} places`;
    status.textContent = query && `${count} found for “${query}”.`;
  };
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    show();
  });
  more.addEventListener("click", () => {
    const last = list.lastElementChild;
    showMore();
    last.nextElementSibling.firstElementChild.focus();
  });
  show();
} catch (error) {
  status.textContent = "Search could not be loaded. Check your connection, and reload the page.";
  throw error;
}
