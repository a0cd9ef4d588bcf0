// What Undo and Redo can do to one study.
import { signal } from "@preact/signals";
import { sum } from "../ui/lists";
import { areSameFiles, retitled, type Study } from "./study";

/** The way to the other side of one change. */
export interface Step {
  files: Study["files"];
  /** Only the choices that the change itself made, each with its value on this side and on the other. */
  choices: { key: string; from: string | undefined; to: string | undefined }[];
  /** The screen that made the change. */
  madeOn: string;
}

export type Way = "undo" | "redo";

const mostSteps = 200;
const mostLetters = 50e6;

export class History {
  readonly steps = { undo: signal<Step[]>([]), redo: signal<Step[]>([]) };

  add(step: Step): void {
    const letters = sum(step.files.map(({ text }) => text.length)) + 1;
    this.steps.undo.value = [...this.steps.undo.peek(), step].slice(
      -Math.max(2, Math.min(mostSteps, Math.floor(mostLetters / letters))),
    );
    this.steps.redo.value = [];
  }

  /** A run of typing may end where it began, and is then no step. True if it was. */
  dropIfBackAt(files: Study["files"]): boolean {
    const step = this.steps.undo.peek().at(-1);
    const isBack = step !== undefined && step.choices.length === 0 && areSameFiles(step.files, files);
    if (isBack) this.steps.undo.value = this.steps.undo.peek().slice(0, -1);
    return isBack;
  }

  /** The study one step that way, if there is one. What has been chosen since that change stays chosen. */
  take(way: Way, study: Study): { study: Study; madeOn: string } | undefined {
    const [ahead, behind] = [this.steps[way], this.steps[way === "undo" ? "redo" : "undo"]];
    const step = ahead.peek().at(-1);
    if (!step) return undefined;
    const choices = step.choices.filter(({ key, from }) => study.choices[key] === from);
    const back = choices.map(({ key, from, to }) => ({ key, from: to, to: from }));
    ahead.value = ahead.peek().slice(0, -1);
    behind.value = [...behind.peek(), { ...step, files: study.files, choices: back }];
    const restored = Object.fromEntries(choices.map(({ key, to }) => [key, to]));
    return { study: { files: step.files, choices: { ...study.choices, ...restored } }, madeOn: step.madeOn };
  }

  /** For a study that goes on under another title, which no Undo should take back. */
  retitle(title: string): void {
    for (const steps of Object.values(this.steps)) {
      steps.value = steps
        .peek()
        .map((step) => ({ ...step, files: retitled({ files: step.files, choices: {} }, title).files }));
    }
  }
}
