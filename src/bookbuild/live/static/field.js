// Code that can be edited. At first it is the printed block itself, so that nothing is downloaded
// for a reader who only reads. CodeMirror takes its place once she steps in, if it can be fetched.
import { make } from "./dom.js";
import { STATIC } from "./store.js";

const fields = [];
let script;

export function fetchEditor() {
  if (script) return;
  script = make("script", {
    src: new URL("editor.js", STATIC),
    onload: () => fields.forEach((field) => field.upgrade()),
    onerror: () => (script = script.remove()),
  });
  document.head.append(script);
}

export class Field {
  #pre;
  #attributes;
  #onedit;
  #code;
  editor;

  constructor(pre, attributes, onedit) {
    this.#pre = pre;
    this.#onedit = onedit;
    this.#code = pre.textContent.trimEnd();
    this.#attributes = { ...attributes, spellcheck: "false", autocorrect: "off", autocapitalize: "off", translate: "no" };
    const editable = { contenteditable: "plaintext-only", role: "textbox", "aria-multiline": "true" };
    for (const entry of Object.entries({ ...this.#attributes, ...editable })) pre.setAttribute(...entry);
    for (const type of ["focus", "click"]) pre.addEventListener(type, fetchEditor);
    pre.addEventListener("input", () => this.#edited(pre.innerText));
    fields.push(this);
  }

  get code() {
    return this.#code;
  }

  set code(code) {
    if (code === this.#code) return;
    this.#code = this.#pre.textContent = code;
    const view = this.editor?.view;
    view?.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
    fetchEditor();
  }

  #edited(code) {
    if (code === this.#code) return;
    this.#code = code;
    // The block is still what is printed and copied.
    if (this.editor) this.#pre.textContent = code;
    this.#onedit();
  }

  // The place in the code of one end of the selection.
  #offset(node, offset) {
    if (!this.#pre.contains(node)) return 0;
    const before = new Range();
    before.setStart(this.#pre, 0);
    before.setEnd(node, offset);
    return Math.min(before.toString().length, this.#code.length);
  }

  upgrade() {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
    const focused = document.activeElement === this.#pre;
    this.editor = bookEditor({
      doc: this.#code,
      selection: { anchor: this.#offset(anchorNode, anchorOffset), head: this.#offset(focusNode, focusOffset) },
      attributes: this.#attributes,
      wraps: getComputedStyle(this.#pre).whiteSpace === "pre-wrap",
      onchange: (code) => this.#edited(code),
    });
    const { view } = this.editor;
    const { scrollLeft, childNodes } = this.#pre;
    const printed = make("pre", { className: "printed" }, ...childNodes);
    this.#pre.replaceWith(printed, view.dom);
    this.#pre = printed;
    view.scrollDOM.scrollLeft = scrollLeft;
    if (focused) view.focus();
  }
}
