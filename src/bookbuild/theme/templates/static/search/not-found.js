// The 404 page: where the reader may have meant to go. It never goes there unasked, since
// a citation must not lead silently to another result, or to another edition of it.
import { search } from "./engine.js";
import { element, item } from "./hits.js";

const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
const [, edition, rest] = path.match(/^(v\/[^/]+\/?)?(.*)/);
const page = async (address) => {
  const response = await fetch(`./${address}`);
  return response.ok && new DOMParser().parseFromString(await response.text(), "text/html");
};

if (edition) {
  const [front, current] = await Promise.all([page(edition), page(rest)]);
  const offers = [
    current && [rest + location.hash, "The same address in the current text"],
    // A withdrawn edition keeps one page, which gives the reason.
    front && [edition, front.title],
    ["v/", "The list of editions"],
  ];
  const links = offers.filter(Boolean).map(([address, text]) => element("a", { href: `./${address}` }, text));
  document.querySelector(".editions ul").append(...links.map((link) => element("li", {}, link)));
  document.querySelector(".editions").hidden = false;
}

const [folder, ...below] = rest.replace(/(index)?\.html?$/, "").split("/").filter(Boolean);
const query = new URLSearchParams(`q=${below.at(-1) ?? folder ?? ""}`).get("q");
const kind = { r: "result", eq: "equation", book: "page" }[folder];
// A name that begins as the address does comes first, the earliest in the book foremost.
const rank = (hit) => (hit.anchor.startsWith(query) ? hit.id : Number.MAX_SAFE_INTEGER);
const likeliest = search(query, kind).sort((a, b) => (kind ? rank(a) - rank(b) : 0));
const hits = (likeliest.length ? likeliest : search(query)).slice(0, 5);
document.querySelector(".search-form input").value = query.replaceAll("-", " ");
document.querySelector("ul.search").append(...hits.map(item));
document.querySelector(".nearest").hidden = !hits.length;
