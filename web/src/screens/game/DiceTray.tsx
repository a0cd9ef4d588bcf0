import { useLayoutEffect, useState } from "preact/hooks";
import { type Answer, records } from "../../report/answer";
import { useEnclosingMark } from "../../ui/enclosing";
import { capitalised } from "../../ui/format";
import { range } from "../../ui/lists";
import { giveDice } from "./playing";

const mostFaces = 20;

/** A form of one line, which is emptied once what it holds has been taken. */
export function TypedLine({
  label,
  example,
  onLine,
}: {
  label: string;
  example: string;
  onLine: (text: string) => Promise<boolean>;
}) {
  const [typed, setTyped] = useState("");
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (typed.trim() !== "")
      void onLine(typed.trim()).then((isTaken) => {
        if (isTaken) setTyped("");
      });
  };
  return (
    <form class="toolbar" onSubmit={onSubmit}>
      <input
        type="text"
        aria-label={label}
        placeholder={example}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit">OK</button>
    </form>
  );
}

/** Asks for the roll that the last action waits for. */
export function DiceTray({ table }: { table: Answer }) {
  const { roll, roll_for, least, most } = records(table, "turn.csv")[0] ?? {};
  const action = records(table, "actions.csv").at(-1);
  const latest = records(table, "happenings.csv").findLast(({ number }) => number === action?.number);
  const faces = range((most ?? 0) - (least ?? 0) + 1, least ?? 0);
  const tray = useEnclosingMark("sheet");
  // The button that began the action has gone, and a keyboard would be left nowhere.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) tray.current?.focus({ preventScroll: true });
  });
  return (
    <section class="card hand sheet" aria-label="The dice" tabIndex={-1} ref={tray}>
      <div class="toolbar">
        <h2 role="status">
          Roll {roll} for {roll_for}
        </h2>
        <button class="quiet" onClick={() => void giveDice()}>
          Roll for me
        </button>
      </div>
      <p class="aside">{action?.text}.</p>
      {faces.length <= mostFaces && (
        <div class="faces" role="group" aria-label="What it shows">
          {faces.map((face) => (
            <button key={face} onClick={() => void giveDice(String(face))}>
              {face}
            </button>
          ))}
        </div>
      )}
      <div class="actions" role="group" aria-label="Or just its result">
        {records(table, "results.csv").map(({ result, least: from, most: to }) => (
          <button key={result} onClick={() => void giveDice(result)}>
            {capitalised(result)} <span class="aside">{from === to ? from : `${from}–${to}`}</span>
          </button>
        ))}
      </div>
      <TypedLine label="The roll" example="Or type it, and any that follow" onLine={giveDice} />
      {latest && <p class="aside">{latest.text}</p>}
    </section>
  );
}
