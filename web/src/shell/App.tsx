import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { vocabulary } from "../engine/vocabulary";
import { Battle } from "../screens/battle/Battle";
import { Duel } from "../screens/Duel";
import { GameScreen } from "../screens/game/Game";
import { isAtTheTable } from "../screens/game/playing";
import { LoadoutsScreen } from "../screens/Loadouts";
import { More } from "../screens/More";
import { StudyScreen } from "../screens/Study";
import { Workshop } from "../screens/Workshop";
import { problemText } from "../study/editing";
import { complaints, inspection, isInspected } from "../study/inspection";
import { titleOf } from "../study/study";
import { canRedo, canUndo, isVisiting, redo, study, studyId, undo } from "../study/workspace";
import { Fold, Lines } from "../ui/controls";
import { countOf } from "../ui/format";
import { Notices } from "../ui/Notices";
import { forgetRefusal, notice } from "./notice";
import { Offline } from "./Offline";
import { openPrompt } from "./prompts";
import { goTo, pointAt, screen } from "./screen";
import { StorageWarnings } from "./StorageWarnings";
import { StudiesDialog } from "./StudiesDialog";

const duel = { name: "duel", label: "Duel", title: "Who wins?", Screen: Duel };
const screens: { name: string; label: string; title: string; Screen: ComponentType }[] = [
  duel,
  { name: "workshop", label: "Workshop", title: "Is it fair?", Screen: Workshop },
  { name: "battle", label: "Battle", title: "How will the battle go?", Screen: Battle },
  { name: "game", label: "Game", title: "At the table", Screen: GameScreen },
  { name: "loadouts", label: "Load-outs", title: "What is worth its gold?", Screen: LoadoutsScreen },
  { name: "more", label: "More", title: "Other questions", Screen: More },
  { name: "study", label: "Study", title: "The whole study", Screen: StudyScreen },
];

const noticeLasts = 8000;
const mostDetails = 12;

function Toast() {
  const shown = notice.value;
  useEffect(() => {
    // On a busy page the next notice can come before this timer is cleared.
    const expire = () => {
      if (notice.peek() === shown) notice.value = undefined;
    };
    const timer = shown && !shown.isTrouble ? setTimeout(expire, noticeLasts) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  const details = shown?.details ?? [];
  return (
    <div role="status">
      {shown && (
        <div class={shown.isTrouble ? "toast trouble" : "toast"}>
          <div>
            <p>{shown.text}</p>
            <Lines tone="aside" texts={details.slice(0, mostDetails)} />
            {details.length > mostDetails && <p class="aside">And {details.length - mostDetails} more.</p>}
          </div>
          {shown.action && <button onClick={shown.action.act}>{shown.action.label}</button>}
          <button
            class="quiet"
            aria-label="Close this message"
            onClick={() => {
              notice.value = undefined;
            }}
          >
            ×
          </button>
        </div>
      )}
    </div>
  );
}

/** It is fixed to the foot of the window, so that an error does not move the field that is being typed in. */
function Errors() {
  const { errors } = complaints.value;
  const [first] = errors;
  if (!first) return null;
  const show = () => {
    pointAt(first);
    goTo("study");
  };
  return (
    <div class="toast trouble" id="errors">
      <div>
        <p>The study has {countOf(errors.length, "error")}, so the answers wait.</p>
        <p class="aside">{problemText(first)}</p>
      </div>
      <div class="actions">
        <button onClick={show}>Show the line</button>
        {canUndo.value && <button onClick={undo}>Undo</button>}
      </div>
    </div>
  );
}

/** A fault in one screen must leave the way to the study's text and its download open. */
function Guarded({ Screen }: { Screen: ComponentType }) {
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  if (!fault) return <Screen />;
  return (
    <p class="problem" role="alert">
      This screen has failed ({fault instanceof Error ? fault.message : "no reason given"}). Your study is safe.{" "}
      <button class="link" onClick={retry}>
        Try again
      </button>
    </p>
  );
}

export function App() {
  const [showsStudies, setShowsStudies] = useState(false);
  const { name, label, title, Screen } = screens.find((other) => other.name === screen.value) ?? duel;
  // Text that cannot be parsed has no forms, and can only be mended as text.
  const isUnreadable = isInspected.value && !inspection.value;
  const { notes } = complaints.value;
  const heading = useRef<HTMLHeadingElement>(null);
  const studyTitle = titleOf(study.value);
  useEffect(() => {
    document.title = `${label}: ${studyTitle} – sandtable`;
  }, [label, studyTitle]);
  useLayoutEffect(() => scrollTo(0, 0), [name]);

  return (
    <>
      <header>
        <button class="skip" onClick={() => heading.current?.focus()}>
          Skip to the content
        </button>
        <span class="brand">sandtable</span>
        <nav aria-label="Screens">
          {screens.map((other) => (
            <a
              key={other.name}
              href={`#${other.name}`}
              onClick={forgetRefusal}
              aria-current={other.name === name ? "page" : undefined}
            >
              {other.label}
            </a>
          ))}
        </nav>
        <div class="actions">
          {!isAtTheTable.value && (
            <>
              <button class="quiet" data-repeats disabled={!canUndo.value} onClick={undo}>
                Undo
              </button>
              <button class="quiet" data-repeats disabled={!canRedo.value} onClick={redo}>
                Redo
              </button>
            </>
          )}
          <button aria-haspopup="dialog" onClick={() => setShowsStudies(true)}>
            Open and save
          </button>
        </div>
      </header>
      <main>
        <StorageWarnings />
        <h1 ref={heading} tabIndex={-1}>
          {title}{" "}
          <span class="aside">
            {studyTitle}
            {isVisiting.value && ", from a link"}
          </span>
        </h1>
        {notes.length > 0 && (
          <Fold title={`${countOf(notes.length, "note")} on the study`}>
            <Lines tone="warning" texts={notes} />
          </Fold>
        )}
        {!isInspected.value && <p class="aside">Starting the engine…</p>}
        {isUnreadable && name !== "study" && (
          <p class="card">
            The study's text cannot be read, so this screen has nothing to show.{" "}
            <a href="#study">Mend it under Study</a>.
          </p>
        )}
        {isInspected.value && (!isUnreadable || name === "study") && (
          <Guarded key={`${studyId.value} ${name}`} Screen={Screen} />
        )}
        <div class="toasts">
          <Errors />
          <Toast />
        </div>
      </main>
      <footer>
        <p class="aside">
          sandtable {vocabulary.value?.version}. <Offline />
        </p>
        <Notices />
      </footer>
      {showsStudies && <StudiesDialog onClose={() => setShowsStudies(false)} />}
      {openPrompt.value}
    </>
  );
}
