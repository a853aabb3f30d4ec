import { defaultKeymap, history, historyKeymap, indentWithTab, insertNewlineKeepIndent } from "@codemirror/commands";
import { Compartment, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { Bands, indentOf, tintOf, visibleSpan, widthOf } from "../../explore/web/bands.js";
import { byId, html, leadsTo } from "../../explore/web/dom.js";

/** @import { Range, RangeValue } from "@codemirror/state" */
/** @import { Focus, Problem, Span } from "../../explore/web/data.js" */
/** @import { Model } from "../../explore/web/model.js" */

/** In columns. */
const MAX_HANGING = 20;

/** Ranges of the text that are replaced all at once, and that follow edits until then. @template {RangeValue} T */
class Layer {
  /** @type {import("@codemirror/state").StateEffectType<RangeSet<T>>} */
  effect = StateEffect.define();
  /** @type {StateField<RangeSet<T>>} */
  field = StateField.define({
    create: () => RangeSet.empty,
    update: (ranges, change) => change.effects.find((effect) => effect.is(this.effect))?.value ?? ranges.map(change.changes),
  });

  /** @param {Range<T>[]} ranges */
  set(ranges) {
    return this.effect.of(RangeSet.of(ranges, true));
  }
}

class ProblemMark extends GutterMarker {
  /** @param {Problem} problem @param {number} number */
  constructor(problem, number) {
    super();
    this.problem = problem;
    this.number = number;
  }

  toDOM() {
    const { severity, message } = this.problem;
    return leadsTo(
      "problem",
      this.number,
      Object.assign(html("span", `${severity}-mark`, severity === "error" ? "✕" : "!"), { title: message }),
    );
  }
}

/** @param {Span | undefined} at @param {string} className @param {string} [title] @returns {Range<Decoration>[]} */
function marked(at, className, title) {
  return at && at[0] < at[1] ? [Decoration.mark({ class: className, attributes: title ? { title } : undefined }).range(...at)] : [];
}

/** The source as the explorer shows it, but open to editing. */
export class Editor {
  /** @type {Layer<Decoration>} */
  analysis = new Layer();
  /** @type {Layer<Decoration>} */
  selection = new Layer();
  /** @type {Layer<GutterMarker>} */
  margin = new Layer();
  undoable = new Compartment();
  /** @type {Model | undefined} the analysis of the text as it is now, if that has arrived */
  model;
  /** Whether the focus is following the cursor, so that the text must not scroll. */
  following = false;

  /** @param {() => void} edited @param {() => void} moved is told when the reader moves the cursor */
  constructor(edited, moved) {
    const leave = () => {
      this.view.contentDOM.blur();
      return true;
    };
    const keys = [{ key: "Escape", run: leave }, { key: "Enter", run: insertNewlineKeepIndent }, indentWithTab];
    this.view = new EditorView({
      parent: byId("source"),
      extensions: [
        gutter({ class: "marks", markers: (view) => view.state.field(this.margin.field) }),
        lineNumbers(),
        EditorView.lineWrapping,
        highlightSpecialChars({ addSpecialChars: /[\u202a-\u202e\u2066-\u2069]/ }),
        this.undoable.of(history()),
        // Ctrl+Enter runs the program.
        keymap.of([...keys, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
        this.margin.field,
        [this.selection, this.analysis].map(({ field }) => [field, EditorView.decorations.from(field)]),
        EditorView.contentAttributes.of({ "aria-label": "Source" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) {
            this.model = undefined;
            edited();
          } else if (update.transactions.some((change) => change.isUserEvent("select"))) moved();
        }),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get cursor() {
    return this.view.state.selection.main.head;
  }

  /** Shows another program, which undoing does not leave. @param {string} text */
  open(text) {
    const cleared = [this.analysis.set([]), this.selection.set([]), this.margin.set([]), this.undoable.reconfigure([])];
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, selection: { anchor: 0 }, effects: cleared });
    this.view.dispatch({ effects: [this.undoable.reconfigure(history()), EditorView.scrollIntoView(0)] });
  }

  /** Paints the analysis of the present text. @param {Model} model */
  load(model) {
    this.model = model;
    const { text, syntax, scopes, problems } = model.data;
    const bands = new Bands(model);
    const lines = model.lineStarts.map((start, i) => {
      const scope = bands.scopeOfLine(start, (model.lineStarts[i + 1] ?? text.length + 1) - 1);
      // A line that wraps goes on a little to the right of its own indentation.
      const hanging = Math.min(widthOf(indentOf(text.slice(start, start + MAX_HANGING))), MAX_HANGING) + 2;
      const style = `background: ${bands.background(scope)}; padding-left: calc(6px + ${hanging}ch); text-indent: -${hanging}ch`;
      return Decoration.line({ attributes: { style } }).range(start);
    });
    const isOnOneLine = (/** @type {Span} */ at) => model.line(at[0]) === model.line(at[1]);
    const ranges = [
      ...lines,
      ...scopes.flatMap(({ at, parent }, i) => (at && parent && isOnOneLine(at) ? marked(at, `tinted ${tintOf(model, i + 1)}`) : [])),
      ...Object.entries(syntax).flatMap(([style, spans]) => spans.flatMap((at) => marked(at, style))),
      ...problems.flatMap((problem) => marked(this.spotOf(problem), problem.severity, problem.message)),
    ];
    /** @type {Map<number, GutterMarker>} the first problem of each line, by the line's start */
    const marks = new Map();
    problems.forEach((problem, i) => {
      const { from } = this.view.state.doc.lineAt(this.spotOf(problem)[0]);
      if (!marks.has(from)) marks.set(from, new ProblemMark(problem, i + 1));
    });
    this.view.dispatch({ effects: [this.analysis.set(ranges), this.margin.set(Array.from(marks, ([at, mark]) => mark.range(at)))] });
  }

  /** @param {Problem} problem @returns {Span} */
  spotOf({ at }) {
    const text = this.model?.data.text ?? "";
    const [start, end] = visibleSpan(text, at);
    return [Math.min(start, text.length), Math.min(end, text.length)];
  }

  /** @param {Focus} focus */
  show({ at, symbol = 0, scope, subject }) {
    const { model } = this;
    if (!model) return;
    const names = model.namesOf.get(symbol) ?? [];
    const selected = names.find((name) => name.at[0] === at?.[0]);
    const hidden = model.shadowed(symbol);
    const problem = subject?.[0] === "problem" ? model.data.problems[subject[1] - 1] : undefined;
    const ranges = (symbol ? names : []).flatMap((name) =>
      marked(name.at, `name ${name.declares ? "declaration" : "use"}${name === selected ? " selected" : ""}`),
    );
    if (hidden) ranges.push(...marked(model.symbol(hidden).at, "name shadowed"));
    if (problem) ranges.push(...marked(this.spotOf(problem), `framed ${problem.severity}`));
    else if (!symbol && selected) ranges.push(...marked(at, "name selected"));
    const extent = scope ? model.scope(scope).at : undefined;
    const [first, last] = extent ? model.lines(extent) : [1, 0];
    for (let line = first; line <= last; line++) ranges.push(Decoration.line({ class: "in-scope" }).range(model.lineStarts[line - 1]));
    this.mark(ranges, at ?? (symbol ? undefined : extent));
  }

  /** Frames a token or a node. @param {Span} at */
  point(at) {
    if (this.model) this.mark(marked(at, "name use"), at);
  }

  /** @param {Range<Decoration>[]} ranges @param {Span | undefined} target */
  mark(ranges, target) {
    const scrolling = target && !this.following ? [EditorView.scrollIntoView(target[0], { yMargin: 48, xMargin: 60 })] : [];
    this.view.dispatch({ effects: [this.selection.set(ranges), ...scrolling] });
  }
}
