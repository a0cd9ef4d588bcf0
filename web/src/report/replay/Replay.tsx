import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Board, boardOf, pieceAt } from "../../field/board";
import { Field } from "../../field/Field";
import { Roster } from "../../field/Roster";
import { Lines } from "../../ui/controls";
import { clamp, groupBy } from "../../ui/lists";
import { type Answer, records } from "../answer";
import type { Rows } from "../rows.generated";
import { linesOf } from "../Summary";

function Stepper({
  label,
  at,
  first,
  last,
  pace,
  onStep,
}: {
  label: string;
  at: number;
  first: number;
  last: number;
  pace: number;
  onStep: (to: number) => void;
}) {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying) return;
    if (at >= last) {
      setPlaying(false);
      return;
    }
    const timer = setTimeout(() => onStep(at + 1), pace);
    return () => clearTimeout(timer);
  }, [isPlaying, at, last, pace, onStep]);
  const stepTo = (to: number) => {
    setPlaying(false);
    onStep(clamp(to, first, last));
  };
  return (
    <div class="toolbar stepper">
      <button
        onClick={() => {
          if (!isPlaying) onStep(at >= last ? first : at + 1);
          setPlaying(!isPlaying);
        }}
      >
        {isPlaying ? "Pause" : "Play"}
      </button>
      <button data-repeats aria-disabled={at <= first} onClick={() => stepTo(at - 1)}>
        Back
      </button>
      <button data-repeats aria-disabled={at >= last} onClick={() => stepTo(at + 1)}>
        Next
      </button>
      <input
        type="range"
        aria-label={label}
        min={first}
        max={last}
        value={at}
        onInput={(event) => stepTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Events({ lines }: { lines: Rows["story"][] }) {
  return (
    <>
      {[...groupBy(lines, (line) => line.event)].map(([event, [lead, ...rest]]) => (
        <p key={event}>
          {lead?.text}
          {rest.map((line, i) => (
            <span key={i} class="sequel">
              {line.text}
            </span>
          ))}
        </p>
      ))}
    </>
  );
}

function Opening({ answer }: { answer: Answer }) {
  return <Lines tone="aside" texts={records(answer, "opening").map(({ text }) => text)} />;
}

function Ending({ answer }: { answer: Answer }) {
  return <p class="headline">{linesOf(answer, "heading")[0]}</p>;
}

/** A fight with no field, told one roll at a time. */
function RollByRoll({ answer }: { answer: Answer }) {
  const story = records(answer, "story");
  const last = story.at(-1)?.event ?? 0;
  const [at, setAt] = useState(0);
  const told = story.filter((line) => line.event <= at);
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    pane.current?.scrollTo(0, pane.current.scrollHeight);
  }, [at]);
  return (
    <div class="replay">
      <Stepper label="Roll" at={at} first={0} last={last} pace={1100} onStep={setAt} />
      {records(answer, "sides").map(({ side, name, full, left }) => {
        const now = told.findLast((line) => line[`${side}_left`] !== null)?.[`${side}_left`] ?? left;
        return (
          full !== null &&
          now !== null && (
            <div key={side} class={`gauge ${side}`}>
              <span>{name}</span>
              <span>
                <i style={{ width: `${(100 * now) / full}%` }} />
              </span>
              <span>
                {now} of {full}
              </span>
            </div>
          )
        );
      })}
      <div class="story" ref={pane} tabIndex={0} role="log" aria-label="What has happened">
        <Opening answer={answer} />
        {[...groupBy(told, (line) => line.round)].map(([round, lines]) => (
          <div key={round}>
            <h3>Round {round}</h3>
            <Events lines={lines} />
          </div>
        ))}
        {at === last && <Ending answer={answer} />}
      </div>
    </div>
  );
}

type RoundActions = (round: number, isLast: boolean) => ComponentChildren;

function RoundByRound({ answer, start, actions }: { answer: Answer; start: Board; actions?: RoundActions }) {
  const story = records(answer, "story");
  const pieces = records(answer, "units");
  const first = pieces[0]?.round ?? 0;
  const last = Math.max(pieces.at(-1)?.round ?? 0, story.at(-1)?.round ?? 0);
  const [round, setRound] = useState(first);
  const [chosen, setChosen] = useState<string>();
  const board = useMemo(() => boardOf(answer, round) ?? start, [answer, round, start]);
  return (
    <div class="replay">
      <Stepper label="Round" at={round} first={first} last={last} pace={1400} onStep={setRound} />
      <div class="toolbar">
        <h3 aria-live="polite">{round === 0 ? "Deployment" : `After round ${round} of ${last}`}</h3>
        {actions?.(round, round === last)}
      </div>
      <div class="beside">
        <Field board={board} chosen={chosen} onPick={(tile) => setChosen(pieceAt(board, tile)?.tag)} />
        <div class="story" key={round} tabIndex={0} role="group" aria-label="What happened in this round">
          {round === last && <Ending answer={answer} />}
          {round === first && <Opening answer={answer} />}
          <Events lines={story.filter((line) => line.round === round)} />
        </div>
      </div>
      <Roster board={board} chosen={chosen} onChoose={setChosen} />
    </div>
  );
}

/** Give it a new key for a new fight, which then begins at its start. */
export function Replay({ answer, actions }: { answer: Answer; actions?: RoundActions }) {
  const start = useMemo(() => boardOf(answer), [answer]);
  return start ? <RoundByRound answer={answer} start={start} actions={actions} /> : <RollByRoll answer={answer} />;
}
