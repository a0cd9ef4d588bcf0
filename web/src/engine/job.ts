import { signal } from "@preact/signals";
import { areSameFiles } from "../study/study";
import { call } from "./pool";
import { type Failure, isFailure, type Request, type Result, type TextFile } from "./protocol";

export interface Question {
  request: Request;
  files: readonly TextFile[];
}

export interface Running {
  question: Question;
  command: string;
  share: number;
  seconds: number;
  /** What a search has found so far. */
  finds: string[];
}
export interface Finished extends Result {
  question: Question;
  command: string;
  number: number;
}

export const isSameQuestion = (x: Question | undefined, y: Question | undefined): boolean =>
  x?.files === y?.files && JSON.stringify(x?.request) === JSON.stringify(y?.request);

let finishedSoFar = 0;

/** One question on its way through the engine. */
class Attempt {
  readonly aborter = new AbortController();
  readonly reply: Promise<Result | Failure>;
  command = "";
  onProgress?: (share: number) => void;
  readonly finds: string[] = [];

  constructor(readonly question: Question) {
    this.reply = call("ask", question.request, question.files, {
      signal: this.aborter.signal,
      onCommand: (command) => {
        this.command = command;
      },
      onProgress: (share) => this.onProgress?.(share),
      onFind: (text) => {
        if (!this.finds.includes(text)) this.finds.push(text);
      },
    });
  }

  answers({ request, files }: Question): boolean {
    return (
      JSON.stringify(request) === JSON.stringify(this.question.request) && areSameFiles(files, this.question.files)
    );
  }
}

/** The place of one question on a screen. It goes on while another screen is shown. */
export class Job {
  readonly running = signal<Running | undefined>(undefined);
  /** The last answer. It stays while the next is being worked out, and after a failure. */
  readonly finished = signal<Finished | undefined>(undefined);
  readonly failed = signal<{ failure: Failure; command: string } | undefined>(undefined);
  readonly wasCancelled = signal(false);
  /** The last that was started. */
  question?: Question;
  /** Does again all that the last start was part of, such as keeping its answer. */
  startAgain?: () => unknown;
  #attempt?: Attempt;
  #early?: Attempt;

  /** Begins, unseen, on a question that is likely to be the next. */
  startEarly(question: Question): void {
    if (this.#attempt?.answers(question) || this.#early?.answers(question)) return;
    this.#early?.aborter.abort();
    this.#early = new Attempt(question);
  }

  /** Never settles if it is cancelled or replaced. */
  async start(question: Question, again: () => unknown = () => this.start(question)): Promise<Finished | undefined> {
    this.startAgain = again;
    const early = this.#early?.answers(question) ? this.#early : undefined;
    if (early) this.#early = undefined;
    this.#abort();
    const attempt = (this.#attempt = early ?? new Attempt(question));
    this.question = question;
    this.wasCancelled.value = false;
    const began = performance.now();
    this.running.value = { question, command: "", share: 0, seconds: 0, finds: [] };
    attempt.onProgress = (share) => {
      if (share > 0)
        this.running.value = {
          question,
          command: attempt.command,
          share,
          seconds: (performance.now() - began) / 1000,
          finds: [...attempt.finds],
        };
    };
    const reply = await attempt.reply;
    const { command } = attempt;
    this.running.value = undefined;
    this.failed.value = isFailure(reply) ? { failure: reply, command } : undefined;
    return isFailure(reply)
      ? undefined
      : (this.finished.value = { ...reply, question, command, number: ++finishedSoFar });
  }

  #abort(): void {
    for (const attempt of [this.#attempt, this.#early]) attempt?.aborter.abort();
    this.#early = undefined;
  }

  cancel(): void {
    this.#abort();
    this.wasCancelled.value = this.running.peek() !== undefined;
    this.running.value = undefined;
  }

  clear(): void {
    this.cancel();
    this.question = this.finished.value = this.failed.value = undefined;
    this.wasCancelled.value = false;
  }
}

const jobs = new Map<string, Job>();

export function jobNamed(name: string): Job {
  const job = jobs.get(name) ?? new Job();
  jobs.set(name, job);
  return job;
}

export function clearJobs(): void {
  for (const job of jobs.values()) job.clear();
}
