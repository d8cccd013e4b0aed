// CodeMirror, which is fetched when the reader first steps into some code. Tab is left to the browser.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { pythonLanguage } from "@codemirror/lang-python";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' classes, which the theme colors.
const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
  { tag: tags.comment, class: "c" },
]);

window.bookEditor = ({ doc, selection, attributes, wraps, onchange }) => {
  const view = new EditorView({
    doc,
    selection,
    extensions: [
      lineNumbers(),
      wraps ? EditorView.lineWrapping : [],
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colors),
      EditorView.contentAttributes.of(attributes),
      // A phone's keyboard curls quotes, which Python would refuse.
      EditorView.inputHandler.of((view, from, to, text) => {
        const straight = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
        if (straight !== text) view.dispatch({ changes: { from, to, insert: straight }, selection: { anchor: from + text.length } });
        return straight !== text;
      }),
      EditorView.updateListener.of((update) => update.docChanged && onchange(update.state.doc.toString())),
    ],
  });
  return { view, indent: () => indentMore(view), outdent: () => indentLess(view) };
};
