import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { beginWork } from "../../engine/activity";
import { isSameQuestion } from "../../engine/job";
import { boardOf, pieceAt, type Tile, tileName } from "../../field/board";
import { Field } from "../../field/Field";
import { type Answer, records, type Side, sides } from "../../report/answer";
import { Report } from "../../report/Report";
import { Shares } from "../../report/run/MatchupCard";
import { AskButton, CommandLine, FullOutcome, requestOf, Status, useJob } from "../../shell/Jobs";
import { problemText } from "../../study/editing";
import { isGame } from "../../study/study";
import { choice, choose, files, study } from "../../study/workspace";
import { Fold, Lines, Section } from "../../ui/controls";
import { countOf } from "../../ui/format";
import { groupBy } from "../../ui/lists";
import { Advice } from "./Advice";
import { BattleByHand } from "./ByHand";
import { DiceTray, TypedLine } from "./DiceTray";
import { type Force, forceText, Hand, marksOf, type Picked, useChoices } from "./Hand";
import { NewGame, Seats } from "./NewGame";
import {
  canPlayAgain,
  canTakeBack,
  gameRequest,
  isPaused,
  isPerson,
  keepOnly,
  play,
  playAgain,
  playerOf,
  tableJob,
  tableNow,
  takeBack,
} from "./playing";

/** In milliseconds, so that each of the engine's actions can be seen. */
const pace = 450;
const mostTold = 60;

const turnIn = (table: Answer) => records(table, "turn.csv")[0];

function namesIn(table: Answer): Record<Side, string> {
  const [a, b] = records(table, "sides");
  return { a: a?.name ?? "", b: b?.name ?? "" };
}

/** True while it is the engine's turn. */
function useEngine(): boolean {
  const table = tableNow();
  const turn = table && turnIn(table);
  const side = (turn?.to_act ?? null) as Side | null;
  const isDue = turn?.outcome === null && turn.roll === null && !isPerson(side);
  const [isStrong, waits] = [side !== null && playerOf(side).value === "strong", isPaused.value];
  useLayoutEffect(() => {
    if (!isDue || waits) return;
    const endWait = beginWork();
    const timer = setTimeout(
      () => void play("engine", isStrong).then(endWait),
      matchMedia("(prefers-reduced-motion)").matches ? 0 : pace,
    );
    return () => {
      clearTimeout(timer);
      endWait();
    };
  }, [table, isDue, isStrong, waits]);
  return isDue;
}

function Scoreboard({ table, isEngines }: { table: Answer; isEngines: boolean }) {
  const { job, question } = useJob("game.odds", gameRequest({ odds: "1000" }), 120);
  const finished = job.finished.value;
  const odds = finished && turnIn(finished.answer);
  const turn = turnIn(table);
  const isCurrent = isSameQuestion(finished?.question, question);
  const isOpen = turn?.outcome === null && turn.roll === null;
  return (
    <div class="card scoreboard">
      <div class={isCurrent ? "outcome" : "outcome stale"} data-answer={isCurrent ? finished?.number : undefined}>
        {odds && odds.a_wins !== null && odds.b_wins !== null && (
          <div class="odds">
            <Shares
              system={odds.system}
              names={namesIn(table)}
              wins={{ a: odds.a_wins, b: odds.b_wins }}
              decimals={0}
            />
          </div>
        )}
      </div>
      <div class="game-bar">
        <h2 role="status">{turn?.text}</h2>
        <div class="actions">
          <button class="quiet" data-repeats disabled={!canTakeBack()} onClick={takeBack}>
            Undo
          </button>
          <button class="quiet" data-repeats disabled={!canPlayAgain()} onClick={playAgain}>
            Redo
          </button>
          {isEngines && (
            <button
              onClick={() => {
                isPaused.value = !isPaused.value;
              }}
            >
              {isPaused.value ? "Go on" : "Pause"}
            </button>
          )}
          {isOpen && !isEngines && turn.to_act === null && (
            <button class="primary" onClick={() => void play("fight")}>
              Fight the round
            </button>
          )}
          {isOpen && !isEngines && turn.system === "d20" && (
            <button onClick={() => void play("end")}>End the turn</button>
          )}
        </div>
      </div>
    </div>
  );
}

function Forces({ table, chosen, onChoose }: { table: Answer; chosen?: string; onChoose: (unit: Force) => void }) {
  return (
    <div class="roster">
      {sides.map((side) => (
        <ul key={side} class={side} aria-label={namesIn(table)[side]}>
          {records(table, "forces.csv")
            .filter((unit) => unit.side === side)
            .map((unit) => (
              <li key={unit.tag} class={unit.may_act ? "may-act" : undefined}>
                <button
                  aria-pressed={unit.tag === chosen}
                  aria-label={`${forceText(unit)}${unit.may_act ? "; may act" : ""}`}
                  onClick={() => onChoose(unit)}
                >
                  <span>
                    <b>{unit.tag}</b> {unit.unit}
                  </span>
                  <span class="aside">{forceText(unit).slice(`${unit.tag} ${unit.unit}: `.length)}</span>
                </button>
              </li>
            ))}
        </ul>
      ))}
    </div>
  );
}

function Chronicle({ table }: { table: Answer }) {
  const [most, setMost] = useState(mostTold);
  const actions = records(table, "actions.csv");
  const happenings = groupBy(records(table, "happenings.csv"), (row) => row.number);
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    pane.current?.scrollTo(0, pane.current.scrollHeight);
  }, [table]);
  return (
    <div class="story chronicle" ref={pane} tabIndex={0} role="log" aria-label="What has happened">
      <Lines tone="aside" texts={records(table, "opening").map(({ text }) => text)} />
      {actions.length > most && (
        <button class="link" onClick={() => setMost(Infinity)}>
          Show the {countOf(actions.length - most, "action")} before these
        </button>
      )}
      {actions.slice(-most).map(({ number, text }) => (
        <p key={number}>
          {number}. {text}.
          {happenings.get(number)?.map((line, i) => (
            <span key={i} class="sequel">
              {line.text}
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}

function Reviewing({ isOver }: { isOver: boolean }) {
  const asker = useJob("game.review", requestOf("review", {}));
  return (
    <Section title="Review" about="The odds as they went, the choices that cost most, and how much was dice.">
      <p>
        <AskButton asker={asker}>{isOver ? "Review the game" : "Review it so far"}</AskButton>
      </p>
      <FullOutcome asker={asker}>{({ answer }) => <Report answer={answer} />}</FullOutcome>
    </Section>
  );
}

function Table({ table }: { table: Answer }) {
  const turn = turnIn(table);
  const forces = records(table, "forces.csv");
  const board = useMemo(() => boardOf(table), [table]);
  const isEngines = useEngine();
  const [pick, setPick] = useState<Picked & { at: Answer }>();
  // After an action, only a unit that has more of its turn stays in hand.
  const unit = forces.find(({ tag, may_act }) => tag === pick?.tag && (pick.at === table || may_act));
  const picked: Picked = pick?.at === table ? pick : { tag: unit?.tag ?? "" };
  const isCurrent = tableNow() === table;
  const choices = useChoices(isCurrent ? unit : undefined, picked.to);
  const setPicked = (next: Picked | undefined) => setPick(next && { ...next, at: table });

  // What is not on offer is tried all the same, so that the referee names the rule.
  const aimAt = (aim: Pick<Picked, "to" | "target">, tried: string) => {
    const next = { tag: picked.tag, to: aim.to ?? picked.to, target: aim.target };
    const offers = ({ to, target }: Picked) =>
      choices?.some((row) => (to ?? row.to) === row.to && (target ?? row.target) === row.target) ?? true;
    const found = [next, { ...next, to: aim.to }].find(offers);
    if (found) setPicked(found);
    else void play(`${picked.tag} ${tried}`);
  };
  const onChoose = (other: Force) => {
    const isTarget = unit?.may_act && (other.side !== unit.side || choices?.some(({ target }) => target === other.tag));
    const shoots = board?.pieces.some(
      ({ tag, type }) => tag === picked.tag && type !== "infantry" && type !== "cavalry" && unit?.engaged === null,
    );
    if (other.tag === unit?.tag)
      setPicked(picked.to === undefined && picked.target === undefined ? undefined : { tag: other.tag });
    else if (isTarget && other.state !== "destroyed" && picked.target !== other.tag)
      aimAt(
        { target: other.tag },
        `${shoots ? "shoot" : "attack"} ${other.tag}${picked.to === undefined ? "" : ` from ${picked.to}`}`,
      );
    else setPicked({ tag: other.tag });
  };
  const onPick = (tile: Tile) => {
    const name = tileName(tile);
    const other = forces.find(({ tag }) => board && tag === pieceAt(board, tile)?.tag);
    if (other) onChoose(other);
    else if (choices?.some(({ target }) => target === name)) aimAt({ target: name }, "");
    else if (unit) aimAt({ to: name }, `move to ${name}`);
  };

  if (!turn) return null;
  const isOver = turn.outcome !== null;
  const wantsAdvice = choice("game.advice") === "shown";
  const isChoosing = !isOver && turn.roll === null && turn.to_act !== null && isPerson(turn.to_act as Side);

  return (
    <>
      <Scoreboard table={table} isEngines={isEngines} />
      {isOver && <Reviewing isOver />}
      <div class="beside replay">
        {board ? (
          <Field
            board={board}
            chosen={unit?.tag}
            marks={unit && marksOf(choices ?? [], forces, picked)}
            onPick={onPick}
          />
        ) : (
          <Forces table={table} chosen={unit?.tag} onChoose={onChoose} />
        )}
        <div>
          {turn.roll !== null && <DiceTray table={table} />}
          {turn.roll === null && unit && (
            <Hand key={unit.tag} {...{ table, unit, picked, choices }} onClose={() => setPicked(undefined)} />
          )}
          {isChoosing && (
            <div class="actions">
              {!unit && <p class="hint">Pick a unit. In the list, a dot marks those that may act.</p>}
              <button
                aria-pressed={wantsAdvice}
                onClick={() => choose("game.advice", wantsAdvice ? undefined : "shown")}
              >
                {wantsAdvice ? "Hide the advice" : "Show advice"}
              </button>
              <button onClick={() => void play("engine")}>Let the engine make this move</button>
            </div>
          )}
          {isChoosing && isCurrent && wantsAdvice && <Advice />}
          <Chronicle table={table} />
          {board && <Forces table={table} chosen={unit?.tag} onChoose={onChoose} />}
          <Fold title="Players and dice">
            <div class="ask">
              <Seats names={namesIn(table)} />
            </div>
          </Fold>
          <Fold title="For the game master">
            <div class="hand">
              <TypedLine label="An action" example="Such as: a1 attack b2 from C4 anyway" onLine={play} />
            </div>
            <BattleByHand key={turn.text} turn={turn} hasTiles={board !== undefined} />
            <CommandLine
              command={tableJob.finished.value?.command.replace(" --odds 0", "") ?? ""}
              why="The program opens the same game."
            />
          </Fold>
        </div>
      </div>
      {!isOver && records(table, "actions.csv").length > 2 && <Reviewing isOver={false} />}
    </>
  );
}

function OpenGame() {
  const asker = useJob(tableJob, gameRequest(), 0);
  const failed = tableJob.failed.value;
  const failure = tableJob.question?.files === files.value ? failed?.failure : undefined;
  const damage =
    failure && "errors" in failure ? failure.errors.find(({ key }) => key?.startsWith("game.actions.")) : undefined;
  const table = tableJob.finished.value?.answer;
  if (damage) {
    const whole = Number(damage.key?.split(".").at(-1)) - 1;
    return (
      <div class="card" role="alert">
        <p class="problem">{problemText(damage)}</p>
        <p>
          The {countOf(whole, "action")} before it still {whole === 1 ? "stands" : "stand"}.{" "}
          <a href="#study">Mend the line under Study</a>, or go on without it and those after it.
        </p>
        <button onClick={() => keepOnly(whole)}>Go on from action {whole}</button>
      </div>
    );
  }
  return table && !failure ? <Table table={table} /> : <Status asker={asker} />;
}

export function GameScreen() {
  return isGame(study.value) ? <OpenGame /> : <NewGame />;
}
