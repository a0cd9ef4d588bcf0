// The study that is open, and keeping it safe.
import { batch, computed, signal } from "@preact/signals";
import { clearJobs } from "../engine/job";
import type { TextFile } from "../engine/protocol";
import { forgetAction, forgetRefusal, notice, tell } from "../shell/notice";
import { goTo, screen } from "../shell/screen";
import { type Choice, choiceOf, type Option } from "../ui/controls";
import { firstStudy } from "./examples";
import { History, type Step, type Way } from "./History";
import { discard, idOfKey, idOfTab, load, loadAll, newId, save, setIdOfTab, type Stored } from "./storage";
import { areSameFiles, freeName, haveSameTexts, mainFile, retitled, type Study, titleOf } from "./study";
import { continuesTyping, forgetTyping } from "./typing";

const byRecency = (x: Stored, y: Stored) => y.savedAt - x.savedAt;
const entryOf = (study: Study): Stored => ({ id: newId(), study, revision: "", savedAt: Date.now() });

const open = signal(load(idOfTab() ?? "") ?? loadAll().sort(byRecency)[0] ?? entryOf(firstStudy));
/** The studies that this tab has shown, as it left them. */
const left = new Map<string, Stored>();
const histories = new Map<string, History>();

function historyOf(id: string): History {
  const history = histories.get(id) ?? new History();
  histories.set(id, history);
  return history;
}

/** Studies that the storage would not take. They last only as long as the tab. */
export const unsaved = signal<Stored[]>([]);
export const study = computed(() => open.value.study);
export const studyId = computed(() => open.value.id);
export const isVisiting = computed(() => open.value.isVisit === true);
export const files = computed(() => study.value.files);
export const fileName = computed(() => mainFile(study.value).name);
export const canUndo = computed(() => historyOf(studyId.value).steps.undo.value.length > 0);
export const canRedo = computed(() => historyOf(studyId.value).steps.redo.value.length > 0);

export function allStudies(): Stored[] {
  return [...new Map([...loadAll(), ...unsaved.value, open.value].map((entry) => [entry.id, entry])).values()].sort(
    byRecency,
  );
}

/** Those of the other studies, and of this one's companions, which its own file would hide. */
export function titlesTaken(wanted: Study, ownId?: string): string[] {
  const others = allStudies()
    .filter(({ id, isVisit }) => id !== ownId && !isVisit)
    .map((other) => other.study);
  return [...others, ...wanted.files.slice(1).map((file) => ({ files: [file], choices: {} }))].map(titleOf);
}

function withFreeTitle(wanted: Study, ownId?: string): Study {
  const title = freeName(titleOf(wanted), titlesTaken(wanted, ownId), "-");
  return title === titleOf(wanted) ? wanted : retitled(wanted, title);
}

const isUnsaved = (id: string) => unsaved.peek().some((entry) => entry.id === id);
const forgetUnsaved = (id: string) => {
  unsaved.value = unsaved.peek().filter((entry) => entry.id !== id);
};

/** An entry's revision is always the one that this tab last saw in the storage. */
function keep(entry: Stored, isChanged: boolean) {
  const saved = { ...entry, revision: isChanged ? newId() : entry.revision, savedAt: Date.now() };
  const isSaved = save(saved);
  forgetUnsaved(entry.id);
  // A visit holds no work of the reader's.
  if (!isSaved && !entry.isVisit) unsaved.value = [...unsaved.peek(), entry];
  open.value = isSaved ? saved : entry;
  setIdOfTab(entry.id);
}

/** The open study goes on under this id, as one of the user's own. */
function adopt(id: string, next: Study) {
  const history = historyOf(studyId.peek());
  const titled = withFreeTitle(next, id);
  if (titled !== next) history.retitle(titleOf(titled));
  histories.delete(studyId.peek());
  histories.set(id, history);
  keep({ ...entryOf(titled), id }, true);
}

function remember(choices: Step["choices"] = []) {
  historyOf(studyId.peek()).add({ files: files.peek(), choices, madeOn: screen.peek() });
  forgetAction();
}

/** What another tab has changed is a step of its own, so that no Undo takes it back unseen. */
function follow(stored: Stored, choices: Study["choices"]) {
  if (!areSameFiles(stored.study.files, files.peek())) remember();
  forgetTyping();
  open.value = { ...stored, study: { ...stored.study, choices } };
}

function replaceStudy(next: Study) {
  const before = open.peek();
  const isChanged = next.files !== before.study.files || isUnsaved(before.id);
  const stored = load(before.id);
  if (!stored || stored.revision === before.revision) {
    if (before.isVisit && isChanged) adopt(before.id, next);
    else keep({ ...before, study: next }, isChanged);
  } else if (isChanged) {
    forgetUnsaved(before.id);
    adopt(newId(), next);
    const [from, to] = [titleOf(before.study), titleOf(open.peek().study)];
    tell(`Another tab has changed ${from} too, so this one goes on as ${to}. Both are kept.`, { isTrouble: true });
  } else {
    follow(stored, next.choices);
  }
}

export const choice = (key: string): string | undefined =>
  Object.hasOwn(study.value.choices, key) ? study.value.choices[key] : undefined;

/** One step of the history, but for changes of one `kind` that are typed in one run. */
export function changeFiles(changed: readonly TextFile[], choices: Study["choices"] = {}, kind = ""): void {
  batch(() => {
    if (!continuesTyping(kind))
      remember(Object.entries(choices).map(([key, value]) => ({ key, from: value, to: choice(key) })));
    if (historyOf(studyId.peek()).dropIfBackAt(changed)) forgetTyping();
    forgetRefusal();
    replaceStudy({ files: changed, choices: { ...study.peek().choices, ...choices } });
  });
}

export const withFile = (list: readonly TextFile[], file: TextFile): TextFile[] =>
  list.some(({ name }) => name === file.name)
    ? list.map((other) => (other.name === file.name ? file : other))
    : [...list, file];

function step(way: Way) {
  batch(() => {
    const restored = historyOf(studyId.peek()).take(way, study.peek());
    if (!restored) return;
    forgetTyping();
    notice.value = undefined;
    const showIt = {
      label: "Show it",
      act: () => {
        notice.value = undefined;
        goTo(restored.madeOn);
      },
    };
    if (restored.madeOn !== screen.peek()) tell("That change was made on another screen.", { action: showIt });
    replaceStudy(restored.study);
  });
}

let editsUnderWay: Promise<unknown> | undefined;

/** Undo waits for this edit, which is the last change though the engine has yet to see it. */
export function expectEdit(made: Promise<unknown>): void {
  editsUnderWay = made;
  void made.then(() => {
    if (editsUnderWay === made) editsUnderWay = undefined;
  });
}

function stepAfterEdits(way: Way) {
  const id = studyId.peek();
  if (editsUnderWay)
    void editsUnderWay.then(() => {
      if (studyId.peek() === id) step(way);
    });
  else step(way);
}

export const undo = (): void => stepAfterEdits("undo");
export const redo = (): void => stepAfterEdits("redo");
export const undoable = { action: { label: "Undo", act: undo } };

export function choose(key: string, value: string | undefined): void {
  batch(() => replaceStudy({ ...study.peek(), choices: { ...study.peek().choices, [key]: value } }));
}

/** A choice that is kept with the study, under `key`. */
export const keptChoice = <Value extends string>(
  key: string,
  options: readonly Option<Value>[],
  usual?: string,
): Choice<Value> => choiceOf(options, choice(key) ?? usual, (chosen) => choose(key, chosen));

/** It saves nothing. */
function show(entry: Stored) {
  if (entry.id === studyId.peek()) return;
  left.set(studyId.peek(), open.peek());
  clearJobs();
  forgetAction();
  const latest = isUnsaved(entry.id) ? entry : (load(entry.id) ?? entry);
  open.value = left.get(entry.id) ?? latest;
  follow(latest, latest.study.choices);
  setIdOfTab(entry.id);
}

export function switchTo(entry: Stored): void {
  batch(() => {
    show(entry);
    replaceStudy(study.peek());
  });
}

/** For Back and Forward. It does nothing if that study has been deleted. */
export function returnTo(id: string): void {
  const entry = left.get(id) ?? load(id);
  if (entry) batch(() => show(entry));
}

/** It never replaces another study. One with the same files is simply opened again. */
export function openStudy(wanted: Study): void {
  const twin = allStudies().find((other) => !other.isVisit && haveSameTexts(other.study.files, wanted.files));
  batch(() => {
    switchTo(twin ?? entryOf(withFreeTitle(wanted)));
    if (twin) replaceStudy({ ...study.peek(), choices: { ...study.peek().choices, ...wanted.choices } });
  });
}

/** Shows a link's study, apart from all that the reader has. It becomes theirs once they change or keep it. */
export function visit(wanted: Study): void {
  switchTo({ ...entryOf(withFreeTitle(wanted)), isVisit: true });
}

export function keepVisited(): void {
  batch(() => {
    adopt(studyId.peek(), study.peek());
    tell(`${titleOf(study.peek())} is among your studies.`);
  });
}

export function deleteStudy(entry: Stored): void {
  const next = allStudies().find(({ id }) => id !== entry.id);
  discard(entry.id);
  forgetUnsaved(entry.id);
  if (entry.id === open.peek().id) switchTo(next ?? entryOf(firstStudy));
  else if (unsaved.peek().length > 0) replaceStudy(study.peek());
  left.delete(entry.id);
  tell(`Deleted ${titleOf(entry.study)}.`, { action: { label: "Undo", act: () => switchTo(entry) } });
}

export function watchOtherTabs(): void {
  addEventListener("storage", ({ key }) => {
    const current = open.peek();
    const stored = idOfKey(key) === current.id ? load(current.id) : undefined;
    if (stored && stored.revision !== current.revision && !isUnsaved(current.id))
      batch(() => follow(stored, current.study.choices));
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.peek().length > 0) event.preventDefault();
  });
}
