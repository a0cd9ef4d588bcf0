// Which changes are undone as one: those of a run of typing in one place. A menu, a button or a paste is a step of its own.

/** In milliseconds. A longer one ends the run. */
const pause = 1500;
const modifiers = ["Shift", "AltGraph", "CapsLock", "Dead", "Process", "Unidentified"];

let run: { isOver: boolean } | undefined;
let last: { run: typeof run; kind: string; at: number } | undefined;

/** It is told of every change. One with no `kind` is never part of a run. */
export function continuesTyping(kind: string): boolean {
  const continues =
    kind !== "" && run !== undefined && last?.run === run && last.kind === kind && Date.now() - last.at <= pause;
  last = { run, kind, at: Date.now() };
  return continues;
}

export function forgetTyping(): void {
  last = undefined;
}

export function watchTyping(): void {
  const type = () => {
    if (!run || run.isOver) run = { isOver: false };
  };
  // The run's last letters may still be on their way through the engine.
  const leave = () => {
    if (run) run.isOver = true;
  };
  const interrupt = () => {
    run = undefined;
  };
  const early = { capture: true };
  addEventListener(
    "beforeinput",
    ({ inputType }) => {
      if (/^insert(Composition)?Text$|^deleteContent/.test(inputType)) type();
    },
    early,
  );
  // The text editor deletes by itself, with no input event.
  addEventListener(
    "keydown",
    ({ key, ctrlKey, metaKey }) => {
      if (key === "Backspace" || key === "Delete") type();
      else if (key === "Tab" || key === "Enter") leave();
      else if (key.length === 1 ? ctrlKey || metaKey : !modifiers.includes(key)) interrupt();
    },
    early,
  );
  addEventListener("focusout", leave, early);
  addEventListener(
    "change",
    ({ target }) => {
      if (target instanceof HTMLSelectElement) interrupt();
    },
    early,
  );
  for (const name of ["click", "paste", "cut", "drop"]) addEventListener(name, interrupt, early);
}
