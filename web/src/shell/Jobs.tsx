// How a screen asks the engine, and shows the wait and the answer.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { beginWork } from "../engine/activity";
import { type Finished, isSameQuestion, type Job, jobNamed, type Question, type Running } from "../engine/job";
import type { ReportPart, Request } from "../engine/protocol";
import { unapplied } from "../forms/draft";
import { records } from "../report/answer";
import { OddsBar } from "../report/run/MatchupCard";
import { SmallPrint } from "../report/Summary";
import { problemText } from "../study/editing";
import { complaints, isSettled, watchInspections } from "../study/inspection";
import { download, downloadReports, downloadStudy } from "../study/saving";
import { fileName, files, study } from "../study/workspace";
import { Fold, Lines } from "../ui/controls";
import { compact, countOf, percent } from "../ui/format";
import { sum } from "../ui/lists";

/** A job with more seconds than this to go is better done by the program. */
const tooLong = 600;
const mostZipped = 2 ** 27;

export type Flags = Record<string, string | string[] | boolean | undefined>;

/** A request about the open study. `duel` alone takes that as a flag. */
export function requestOf(command: string, flags: Flags, operands = [fileName.value]): Request {
  const valuesOf = (given: Flags[string]) => (given === true ? [""] : [given].flat().flatMap((value) => value || []));
  const pairs = Object.entries(flags).flatMap(([name, given]) =>
    valuesOf(given).map((value): [string, string] => [name, value]),
  );
  return { command, operands, flags: pairs };
}

export interface Asker {
  job: Job;
  question?: Question;
  isAutomatic: boolean;
  ask: () => Promise<Finished | undefined>;
}

/** With a `delay` in milliseconds, it asks by itself whenever the question has changed. */
export function useJob(name: string | Job, request: Request | undefined, delay?: number): Asker {
  const job = typeof name === "string" ? jobNamed(name) : name;
  const question = request && { request, files: files.value };
  // Started again, it is the same request of the study as it then is.
  const start = (asked: Question): Promise<Finished | undefined> =>
    job.start(asked, () => start({ ...asked, files: files.peek() }));
  const isDue =
    delay !== undefined &&
    question !== undefined &&
    isSettled.value &&
    complaints.value.errors.length === 0 &&
    !isSameQuestion(job.question, question);
  useLayoutEffect(() => {
    if (!isDue) return;
    if (delay === 0 || !job.question) {
      void start(question);
      return;
    }
    const endWait = beginWork();
    const timer = setTimeout(() => {
      endWait();
      void start(question);
    }, delay);
    return () => {
      endWait();
      clearTimeout(timer);
    };
  });
  return {
    job,
    question,
    isAutomatic: delay !== undefined,
    ask: () => (question ? start(question) : Promise.resolve(undefined)),
  };
}

/** For an answer that must follow an edit at once: it is begun while the engine is still inspecting that edit. */
export function useHeadStart({ job, question }: Asker): void {
  useLayoutEffect(() => question && watchInspections((texts) => job.startEarly({ ...question, files: texts })));
}

function durationText(seconds: number): string {
  const [size, unit] = (
    [
      [172_800, "day"],
      [7200, "hour"],
      [120, "minute"],
    ] as const
  ).find(([least]) => seconds >= least) ?? [2, "second"];
  return countOf(Math.ceil(seconds / (size / 2)), unit);
}

export function CommandLine({ command, why }: { command: string; why: string }) {
  return (
    <div class="command">
      <p>
        {why}{" "}
        <button class="link" onClick={() => void downloadStudy(study.peek())}>
          Download the study
        </button>
        , and run:
      </p>
      <pre>{command}</pre>
    </div>
  );
}

function Progress({ job, running: { share, seconds, command, finds } }: { job: Job; running: Running }) {
  const toGo = share > 0 && seconds > 2 ? (seconds * (1 - share)) / share : undefined;
  return (
    <div class="progress">
      <div class="toolbar">
        <progress aria-label="Progress" max={1} {...(share > 0 && { value: share })} />
        <span class="aside">
          {share > 0 ? percent(share, 0) : "Working"}
          {toGo !== undefined && `, about ${durationText(toGo)} to go`}
        </span>
        <button onClick={() => job.cancel()}>Cancel</button>
      </div>
      {finds.length > 0 && <p class="aside finds">Found so far: {finds.join("; ")}.</p>}
      {toGo !== undefined && toGo > tooLong && (
        <div class="warning">
          <CommandLine
            command={command}
            why="This job is too large for a browser. The program uses every core, and can resume."
          />
        </div>
      )}
    </div>
  );
}

/** The wait, or why there is no answer. */
export function Status({ asker: { job } }: { asker: Asker }) {
  const { failure, command = "" } = job.failed.value ?? {};
  if (job.running.value) return <Progress job={job} running={job.running.value} />;
  if (job.wasCancelled.value)
    return (
      <p class="aside" role="status">
        Cancelled.{" "}
        <button class="link" onClick={() => job.startAgain?.()}>
          Start again
        </button>
      </p>
    );
  if (!failure) return null;
  if ("isTooLarge" in failure)
    return (
      <div class="warning" role="alert">
        <CommandLine command={command} why="This job needs more memory than a browser gives." />
      </div>
    );
  return (
    <div role="alert">
      <Lines tone="problem" texts={failure.errors.slice(0, 10).map(problemText)} />
    </div>
  );
}

export function AskButton({ asker, children }: { asker: Asker; children: ComponentChildren }) {
  return (
    <button
      class="primary"
      disabled={!asker.question || complaints.value.errors.length > 0}
      onClick={() => void asker.ask()}
    >
      {children}
    </button>
  );
}

/** What it rests on, and how to take it away. */
export function MethodAndDownloads({ finished: { answer, reports, command, question } }: { finished: Finished }) {
  const sizeOf = (parts: ReportPart[]) => sum(parts.map((part) => (part instanceof Blob ? part.size : part.length)));
  // Without a byte-order mark, Excel on Windows garbles accents.
  const blobOf = (parts: ReportPart[]) => new Blob(["\uFEFF", ...parts], { type: "text/csv" });
  const downloadZip = () =>
    void downloadReports(
      reports.map(([name, parts]) => [name, blobOf(parts)]),
      question.files,
    );
  return (
    <>
      <SmallPrint answer={answer} />
      <Fold title="Download the reports, or get the same from the command line">
        {reports.length > 0 && (
          <div class="actions">
            {sizeOf(reports.flatMap(([, parts]) => parts)) < mostZipped && (
              <button onClick={downloadZip}>All, as a zip</button>
            )}
            {reports.map(([name, parts]) => (
              <button key={name} class="quiet" onClick={() => download(name, blobOf(parts))}>
                {name}
                {sizeOf(parts) > 1e6 && ` (${compact(sizeOf(parts))}B)`}
              </button>
            ))}
          </div>
        )}
        <CommandLine command={command} why="The program gives the same numbers." />
      </Fold>
    </>
  );
}

/** The engine's notes on this question. Those on the study as a whole are at the top of the page. */
export function Notes({ finished }: { finished: Finished }) {
  return (
    <Lines tone="warning" texts={finished.answer.notes.filter((note) => !complaints.value.notes.includes(note))} />
  );
}

interface OutcomeProps {
  asker: Asker;
  /** Another part of the screen shows the job's state. */
  isQuiet?: boolean;
  /** The next answer comes in a moment, and the last keeps its place until then. */
  keepsPlace?: boolean;
  children: (finished: Finished, isCurrent: boolean) => ComponentChildren;
}

/** What is asked, however hard it is to be worked at. */
const subjectOf = ({ request: { command, operands, flags } }: Question) =>
  JSON.stringify([command, operands, flags.filter(([name]) => name !== "trials" && name !== "method")]);

/** The last answer. It is marked as such if the study has changed since, and goes if another question is put. */
export function Outcome({ asker, isQuiet = false, keepsPlace = false, children }: OutcomeProps) {
  const { job, question, ask, isAutomatic } = asker;
  const last = job.finished.value;
  const isOfAnother = last && question && subjectOf(last.question) !== subjectOf(question);
  const finished = isOfAnother && !(keepsPlace && job.failed.value === undefined) ? undefined : last;
  const isCurrent = isSameQuestion(finished?.question, question) && unapplied.value === 0;
  const canAsk = question !== undefined && complaints.value.errors.length === 0 && unapplied.value === 0;
  const isOnItsWay =
    canAsk && isAutomatic && (job.running.value !== undefined || !isSameQuestion(job.question, question));
  const isOutdated = finished && !isCurrent && !isOnItsWay;
  return (
    <div
      class={isOutdated ? "outcome is-outdated" : "outcome"}
      aria-busy={job.running.value !== undefined}
      data-answer={isCurrent ? finished?.number : undefined}
    >
      {!isQuiet && <Status asker={asker} />}
      {isOutdated && !isQuiet && (
        <p class="warning outdated" role="status">
          <b>Out of date.</b> This answer is from before your last change.{" "}
          {canAsk && !isAutomatic && !job.running.value && (
            <button class="link" onClick={() => void ask()}>
              Ask again
            </button>
          )}
        </p>
      )}
      {finished && <div class={isCurrent ? undefined : "stale"}>{children(finished, isCurrent)}</div>}
    </div>
  );
}

/** An answer with all that goes with it. */
export function FullOutcome({ children, ...props }: OutcomeProps) {
  return (
    <Outcome {...props}>
      {(finished, isCurrent) => (
        <>
          <Notes finished={finished} />
          {children(finished, isCurrent)}
          <MethodAndDownloads finished={finished} />
        </>
      )}
    </Outcome>
  );
}

export function Scoreboard({ asker, caption }: { asker: Asker; caption?: string }) {
  return (
    <div class="card scoreboard">
      <Outcome asker={asker} keepsPlace>
        {({ answer }) => (
          <div class="side-by-side">
            {records(answer, "matchups").map((matchup) => (
              <OddsBar key={matchup.system} answer={answer} matchup={matchup} />
            ))}
          </div>
        )}
      </Outcome>
      {caption !== undefined && <p class="aside caption">{caption}</p>}
    </div>
  );
}
