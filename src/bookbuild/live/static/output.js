// Shows what a run sent. All of it is built as text or as listed shapes, and none is parsed as markup.
import { make } from "./dom.js";

const SHAPES = ["path", "text"];
const ATTRIBUTES = /^(d|x|y|fill|font-size|text-anchor|transform|stroke(-width|-dasharray|-linecap)?)$/;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const entry of attributes) element.setAttribute(...entry);
  element.append(...children);
  return element;
}

function sketch({ box, shapes, alt }) {
  const parts = shapes
    .filter(([tag]) => SHAPES.includes(tag))
    .map(([tag, attributes, text]) => shape(tag, Object.entries(attributes).filter(([name]) => ATTRIBUTES.test(name)), text));
  const picture = shape("svg", Object.entries({ viewBox: box, fill: "none", "stroke-linejoin": "round" }), ...parts);
  const panels = make("div", { className: "figure-panels", role: "img", ariaLabel: alt }, picture);
  panels.dataset.count = 1;
  return make("div", { className: "book-figure sketch" }, panels);
}

const block = (className, text) => make("pre", { className, translate: false }, text);

function verdict({ passed, message, details }) {
  const words = message.split("`").map((part, place) => (place % 2 ? make("code", {}, part) : part));
  const sentence = make("p", {}, make("strong", {}, passed ? "Right." : "Not yet."), " ", ...words);
  const box = make("div", { className: "live-verdict" }, sentence, ...(details ? [block("", details)] : []));
  box.dataset.passed = passed;
  return box;
}

const BUILDERS = {
  sketch,
  verdict,
  text: ({ text }) => block("live-text", text),
  error: ({ text }) => block("live-error", text),
  note: ({ text }) => make("p", { className: "live-note" }, text),
};

export function show(output, message) {
  const last = output.lastElementChild;
  if (message.kind === "text" && last?.className === "live-text") last.firstChild.appendData(message.text);
  else output.append(BUILDERS[message.kind](message));
}
