import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem, TextFile } from "../engine/protocol";
import { redo, undo } from "../study/workspace";
import { clamp } from "../ui/lists";

interface Props {
  file: TextFile;
  errors: Problem[];
  /** Each new one moves the cursor there. */
  place?: { line: number };
  onText: (text: string) => void;
}

/** A change that came from the study, and so need not go back to it. */
const fromStudy = Annotation.define<boolean>();

const colouring = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--muted)" },
    { tag: tags.string, color: "var(--a-text)" },
    { tag: tags.number, color: "var(--b-text)" },
    { tag: tags.atom, fontWeight: "600" },
  ]),
);

// The study has one history, for the forms and the text alike.
const history = [
  ["Mod-z", undo],
  ["Mod-y", redo],
  ["Mod-Shift-z", redo],
] as const;
const lineAt = (text: Text, line: number) => text.line(clamp(line, 1, text.lines));

/** Give it a new key for another file. */
export function TextEditor({ file, errors, place, onText }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const latest = useRef({ file, onText });
  latest.current = { file, onText };

  useLayoutEffect(() => {
    const { name, text } = latest.current.file;
    view.current = new EditorView({
      parent: holder.current ?? undefined,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        EditorView.lineWrapping,
        name.endsWith(".toml") ? [StreamLanguage.define(toml), colouring] : [],
        keymap.of([
          ...history.map(([key, act]) => ({
            key,
            run: () => {
              act();
              return true;
            },
          })),
          ...defaultKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((step) => step.annotation(fromStudy)))
            latest.current.onText(update.state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const [shown, { text }] = [view.current?.state.doc.toString() ?? "", latest.current.file];
    if (shown === text) return;
    // Only what differs is replaced, which keeps the cursor and the scroll.
    let [from, tail] = [0, 0];
    while (from < shown.length && shown[from] === text[from]) ++from;
    while (tail < Math.min(shown.length, text.length) - from && shown.at(-1 - tail) === text.at(-1 - tail)) ++tail;
    view.current?.dispatch({
      changes: { from, to: shown.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: fromStudy.of(true),
    });
  }, [file.text]);

  useEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const marks = errors.flatMap(({ line, message }): Diagnostic[] =>
      line === null
        ? []
        : [{ from: lineAt(state.doc, line).from, to: lineAt(state.doc, line).to, severity: "error", message }],
    );
    view.current.dispatch(setDiagnostics(state, marks));
  }, [errors]);

  useEffect(() => {
    if (!view.current || !place) return;
    const { to } = lineAt(view.current.state.doc, place.line);
    view.current.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
    view.current.focus();
  }, [place]);

  return <div class="editor" ref={holder} />;
}
