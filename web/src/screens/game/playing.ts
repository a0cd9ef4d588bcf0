// Every change to the open game. The game is the text of its study, which the engine rewrites.
import { computed, signal } from "@preact/signals";
import { jobNamed } from "../../engine/job";
import { call } from "../../engine/pool";
import { isFailure, type Request } from "../../engine/protocol";
import { type Answer, records, type Side, sides } from "../../report/answer";
import { type Flags, requestOf } from "../../shell/Jobs";
import { complain, tell } from "../../shell/notice";
import { screen } from "../../shell/screen";
import { complaintsIn } from "../../study/inspection";
import { isGame } from "../../study/study";
import { changeFiles, choice, choose, fileName, files, keptChoice, study, withFile } from "../../study/workspace";
import type { Choice } from "../../ui/controls";
import { capitalised } from "../../ui/format";

export const isAtTheTable = computed(() => screen.value === "game" && isGame(study.value));
export const tableJob = jobNamed("game");
/** After an Undo in which no person has a turn to stop at. */
export const isPaused = signal(false);
export const isActing = signal(false);

export const playerOf = (side: Side): Choice<"person" | "engine" | "strong"> =>
  keptChoice(
    `game.${side}`,
    [
      { value: "person", label: "A person" },
      { value: "engine", label: "The engine" },
      { value: "strong", label: "The engine, looking ahead" },
    ],
    side === "a" ? "person" : "engine",
  );
export const roller = (): Choice<"app" | "table"> =>
  keptChoice("game.dice", [
    { value: "app", label: "The app rolls" },
    { value: "table", label: "Typed from the table" },
  ]);
export const isPerson = (side: Side | null): boolean =>
  side === null ? sides.some(isPerson) : playerOf(side).value === "person";

export const gameRequest = (flags: Flags = {}): Request => requestOf("game", { odds: "0", ...flags });

/** The game as it is, unless the engine has yet to see its last change. */
export const tableNow = (): Answer | undefined => {
  const finished = tableJob.finished.value;
  return finished?.question.files === files.value ? finished.answer : undefined;
};

/** For Redo: runs of actions with their dice, the last one first. */
const undone = (): string[] => choice("game.undone")?.split("\n\n") ?? [];
const setUndone = (runs: string[]) => choose("game.undone", runs.join("\n\n") || undefined);

/** Gives the engine's reasons if it refuses. A second change is dropped while one is under way. */
async function change(flags: Flags, runsUndone: string[] = []): Promise<string[] | undefined> {
  if (isActing.peek()) return undefined;
  isActing.value = true;
  const [name, before] = [fileName.peek(), files.peek()];
  const reply = await call("ask", gameRequest({ ...flags, save: name }), before);
  isActing.value = false;
  if (files.peek() !== before) return undefined;
  if (isFailure(reply)) return complaintsIn(reply).errors.map(({ message }) => message);
  changeFiles(withFile(before, { name, text: reply.written[name] ?? "" }));
  setUndone(runsUndone);
  return undefined;
}

const reasonIn = ([message = ""]: string[]) =>
  `${capitalised(message.replace(/^("[^"]*"|action \d+): /, ""))}${/[.?]$/.test(message) ? "" : "."}`;

/** False if it is refused. */
export async function play(words: string, isStrong = false): Promise<boolean> {
  if (!tableNow()) return false;
  isPaused.value = false;
  const reasons = await change({ do: words, roll: roller().value === "app", strong: isStrong });
  if (!reasons) return true;
  const [action = "", ...dice] = words.split(":");
  const mayBeOverruled = /^[ab]\d+ (move|run|attack|shoot)/i.test(action) && !action.endsWith("anyway");
  const overrule = { label: "Allow it anyway", act: () => void play([`${action} anyway`, ...dice].join(":")) };
  tell(`Not allowed: ${reasons[0] ?? ""}`, {
    isTrouble: true,
    isRefusal: true,
    ...(mayBeOverruled && { action: overrule }),
  });
  return false;
}

/** Without any, the app rolls them. False if they are refused. */
export async function giveDice(dice?: string): Promise<boolean> {
  const reasons = tableNow() && (await change({ dice, roll: dice === undefined }));
  if (reasons) complain(reasonIn(reasons));
  return !reasons;
}

export const canTakeBack = (): boolean => {
  const table = tableNow();
  return table !== undefined && records(table, "actions.csv").length > 1;
};
export const canPlayAgain = (): boolean => tableNow() !== undefined && undone().length > 0;

/** Back to before the last action of a person, since the engine would only play its own again. */
export function takeBack(): void {
  const table = tableNow();
  if (!table || !canTakeBack()) return;
  const actions = records(table, "actions.csv");
  const byPerson = actions.findLastIndex(({ side, number }) => number > 1 && isPerson(side));
  const kept = byPerson > 0 ? byPerson : actions.length - 1;
  const run = actions.slice(kept).map(({ action, dice }) => (dice === null ? action : `${action}: ${dice}`));
  isPaused.value = true;
  void change({ upto: String(kept) }, [run.join("\n"), ...undone()]);
}

export function playAgain(): void {
  const [run, ...rest] = undone();
  if (run === undefined || !canPlayAgain()) return;
  isPaused.value = rest.length > 0;
  void change({ do: run.split("\n") }, rest).then((reasons) => {
    if (reasons) complain("That cannot be played again.", reasons);
  });
}

/** Of a game that is damaged after so many actions. */
export const keepOnly = (actions: number): void => void change({ upto: String(actions) });
