/** The code editor. Each file keeps its own selection and its own history of changes. */

import { indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { tr } from "../language/translate.js";
import { byId } from "../shared/dom.js";
import { completePygame } from "./completion.js";

const TAB_LEAVES_MS = 5000;
/** The colours are fixed, as a site's own might not be readable here. */
const LOOK = [
  EditorView.theme(
    {
      "&": { height: "100%", backgroundColor: "#17112a", color: "#fff8ec", fontSize: "15px" },
      "&.cm-focused": { outline: "2px solid #7c62b8", outlineOffset: "-2px" },
      ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace" },
      ".cm-gutters": { backgroundColor: "#17112a", color: "#aeb4cc", border: "none" },
      ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#ffffff0d" },
      "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#4b3d7a" },
      ".cm-lintRange-error": { backgroundColor: "#7a1c36" },
      ".cm-button, .cm-panel.cm-search [name=close]": { minHeight: "0", boxShadow: "none", color: "inherit" },
    },
    { dark: true },
  ),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "#ff9ec6" },
      { tag: tags.string, color: "#a8e565" },
      { tag: [tags.number, tags.bool, tags.null], color: "#f5cb98" },
      { tag: tags.comment, color: "#aeb4cc", fontStyle: "italic" },
      { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#7cc0ff" },
      { tag: tags.className, color: "#ffd447" },
    ]),
  ),
];
const PHRASES = {
  Find: tr("Find"),
  Replace: tr("Replace"),
  replace: tr("Replace"),
  "replace all": tr("Replace all"),
  next: tr("Next"),
  previous: tr("Previous"),
  all: tr("All"),
  "match case": tr("Match case"),
  regexp: tr("Regular expression"),
  "by word": tr("Whole words"),
  close: tr("Close"),
  Completions: tr("Suggestions"),
};
const COMMON = [
  basicSetup,
  LOOK,
  lintGutter(),
  EditorView.lineWrapping,
  indentUnit.of("    "),
  keymap.of([indentWithTab]),
  // The editor lets Tab leave after Esc, but by itself not if that Esc has also closed or unselected something.
  Prec.highest(keymap.of([{ key: "Escape", run: (view) => view.setTabFocusMode(TAB_LEAVES_MS) ?? false }])),
  EditorState.phrases.of(PHRASES),
  EditorView.contentAttributes.of({ tabindex: "0", "aria-label": tr("Code"), "aria-describedby": "editor-help" }),
];
const PYTHON = [python(), pythonLanguage.data.of({ autocomplete: completePygame })];

export class Editor {
  #view = new EditorView({ parent: byId("editor") });
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #name = "";
  #onType;

  /** @param {(name: string, text: string) => void} onType */
  constructor(onType) {
    this.#onType = onType;
  }

  /** Shows a file. If it has changed elsewhere, its history starts again. @param {string} name @param {string} text */
  show(name, text) {
    if (this.#name) this.#states.set(this.#name, this.#view.state);
    const known = this.#states.get(name);
    const isCurrent = known?.doc.eq(known.toText(text));
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.#onType(this.#name, state.doc.toString());
    });
    const state =
      known && isCurrent
        ? known
        : EditorState.create({ doc: text, extensions: [COMMON, listener, /\.pyw?$/.test(name) ? PYTHON : []] });
    this.#name = name;
    if (state !== this.#view.state) this.#view.setState(state);
  }

  /** Forgets the files of the last project. */
  reset() {
    this.#states.clear();
    this.#name = "";
  }

  /** Marks a line of the file on show, and goes there. @param {number} number @param {string} message */
  mark(number, message) {
    const { state } = this.#view;
    const line = state.doc.line(Math.max(1, Math.min(number, state.doc.lines)));
    const from = line.from + Math.max(0, line.text.search(/\S/));
    const diagnostics = setDiagnostics(state, [{ from, to: line.to, severity: "error", message }]);
    this.#view.dispatch(diagnostics, {
      selection: { anchor: line.to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
  }

  clearMarks() {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
    for (const [name, state] of this.#states) this.#states.set(name, state.update(setDiagnostics(state, [])).state);
  }

  focus() {
    this.#view.focus();
  }
}
