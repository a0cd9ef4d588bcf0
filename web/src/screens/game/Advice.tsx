import { useLayoutEffect, useState } from "preact/hooks";
import { isSameQuestion } from "../../engine/job";
import { type Answer, records } from "../../report/answer";
import { linesOf } from "../../report/Summary";
import { type Asker, type Flags, requestOf, Status, useJob } from "../../shell/Jobs";
import { files } from "../../study/workspace";
import { Fold, Lines } from "../../ui/controls";
import { capitalised, percent } from "../../ui/format";
import { play } from "./playing";

/** In battles. The first comes in about a second, and each later one takes its place. */
const efforts = [2000, 8000, 32_000];
const mostRows = 30;

/** Advice for the game as it is, which sharpens so many times. */
export function useAdvice(
  name: string,
  flags: Flags | undefined,
  times = efforts.length - 1,
): { asker: Asker; answer?: Answer } {
  const subject = JSON.stringify(flags);
  const texts = files.value;
  const [last, setLast] = useState<{ subject: string; texts: unknown; answer: Answer; next: number }>();
  const known = last?.texts === texts && last.subject === subject ? last : undefined;
  const step = Math.min(times, known?.next ?? 0);
  const asker = useJob(name, flags && requestOf("advise", { ...flags, trials: String(efforts[step]) }), 0);
  const { job, question } = asker;
  const finished = job.finished.value;
  const answer = question && isSameQuestion(finished?.question, question) ? finished?.answer : undefined;
  useLayoutEffect(() => {
    if (answer) setLast({ subject, texts, answer, next: step + 1 });
  }, [answer, subject, texts, step]);
  const isWanted = flags !== undefined;
  useLayoutEffect(() => (isWanted ? () => job.clear() : undefined), [job, isWanted]);
  return { asker, answer: answer ?? known?.answer };
}

export function ChoiceButton({
  words,
  text,
  reason,
  score,
}: {
  words: string;
  text: string;
  reason?: string | null;
  score?: number;
}) {
  return (
    <li>
      <button onClick={() => void play(words)}>
        <span>
          {text}
          {reason && <span class="aside">{capitalised(reason)}.</span>}
        </span>
        {score !== undefined && <b>{percent(score, 0)}</b>}
      </button>
    </li>
  );
}

export function Advice() {
  const { asker, answer } = useAdvice("game.advice", {});
  const rows = answer ? records(answer, "advice.csv") : [];
  const [first, ...later] = answer ? records(answer, "best_turn.csv") : [];
  return (
    <section class="card advice" aria-label="Advice">
      {answer && (
        <>
          <ul class="choices">{first && <ChoiceButton {...first} score={rows[0]?.score} />}</ul>
          {later.map(({ step, text, reason }) => (
            <p key={step} class="aside">
              Then {text}
              {reason && `: ${reason}`}.
            </p>
          ))}
          {linesOf(answer, "plain").map((text) => (
            <p key={text}>{text}</p>
          ))}
          <Fold
            title={
              rows.length > mostRows ? `The best ${mostRows} of ${rows.length} first actions` : "Every first action"
            }
          >
            <ul class="choices">
              {rows.slice(0, mostRows).map(({ words, score, score_low, score_high }) => (
                <ChoiceButton
                  key={words}
                  words={words}
                  text={words}
                  score={score}
                  reason={`from ${percent(score_low, 0)} to ${percent(score_high, 0)}`}
                />
              ))}
            </ul>
            <Lines tone="aside" texts={linesOf(answer, "aside")} />
          </Fold>
        </>
      )}
      <Status asker={asker} />
    </section>
  );
}
