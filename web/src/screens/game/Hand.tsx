// The unit that is in hand: where it can go, and what it can strike.
import { useState } from "preact/hooks";
import { isSameQuestion } from "../../engine/job";
import { type Mark, tileNamed } from "../../field/board";
import { type Answer, records } from "../../report/answer";
import type { Rows } from "../../report/rows.generated";
import { useJob } from "../../shell/Jobs";
import { Fold, Switch } from "../../ui/controls";
import { useEnclosingMark } from "../../ui/enclosing";
import { capitalised } from "../../ui/format";
import { extent, groupBy } from "../../ui/lists";
import { ChoiceButton, useAdvice } from "./Advice";
import { UnitByHand } from "./ByHand";
import { gameRequest } from "./playing";

export type Force = Rows["forces.csv"];
export type Rated = Rows["choices.csv"] & { score?: number };

/** What has been picked for a unit so far. */
export interface Picked {
  tag: string;
  to?: string;
  target?: string;
}

const keyOf = ({ action, to, target }: Pick<Rated, "action" | "to" | "target">) =>
  `${action} ${to ?? ""} ${target ?? ""}`;
const byScore = (x: Rated, y: Rated) => (y.score ?? 0) - (x.score ?? 0);
const mostForATarget = 4;

/** All that the unit may do, with scores once those have come. Undefined until the engine has said. */
export function useChoices(unit: Force | undefined, to: string | undefined): Rated[] | undefined {
  const tag = unit?.may_act ? unit.tag : undefined;
  const { job, question } = useJob(
    "game.choices",
    tag === undefined ? undefined : gameRequest({ unit: tag, at: to }),
    0,
  );
  const { answer: advice } = useAdvice("game.scores", tag === undefined ? undefined : { unit: tag }, 0);
  const finished = job.finished.value;
  if (tag === undefined) return [];
  const isOfUnit =
    finished?.question.files === question?.files && finished?.question.request.flags.some(([, value]) => value === tag);
  if (!finished || !isOfUnit) return undefined;
  const scores = new Map(
    advice &&
      records(advice, "advice.csv")
        .toReversed()
        .map((row) => [keyOf(row), row.score]),
  );
  const isWeighed = isSameQuestion(finished.question, question);
  return records(finished.answer, "choices.csv").map((row) => ({
    ...row,
    prospect: isWeighed ? row.prospect : null,
    score: scores.get(keyOf(row)),
  }));
}

export function marksOf(choices: Rated[], forces: Force[], { to, target }: Picked): Mark[] {
  const best = [...groupBy(choices, (row) => row.to)].flatMap(([tile, rows]) =>
    tile === null ? [] : [{ ...tileNamed(tile), score: rows.toSorted(byScore)[0]?.score }],
  );
  const [least, most] = extent(best.flatMap(({ score }) => score ?? []));
  const tileOf = (name: string) => tileNamed(forces.find(({ tag }) => tag === name)?.at ?? name);
  const targets = groupBy(
    choices.filter((row) => to === undefined || row.to === to),
    (row) => row.target,
  );
  // Scores that hardly differ must not look far apart.
  const spread = Math.max(0.04, most - least);
  return [
    ...best.map(
      (mark): Mark => ({
        ...mark,
        kind: "reach",
        merit: mark.score === undefined ? 0 : (1 - (most - mark.score) / spread) ** 2,
      }),
    ),
    ...[...targets.keys()].flatMap((name): Mark[] => (name === null ? [] : [{ ...tileOf(name), kind: "target" }])),
    ...[to, target].flatMap((name): Mark[] => (name === undefined ? [] : [{ ...tileOf(name), kind: "picked" }])),
  ];
}

function fitting(choices: Rated[], unit: Force, { to, target }: Picked): Rated[] {
  if (to !== undefined)
    return choices.filter((row) => row.to === to && (target === undefined || row.target === target));
  if (target === undefined)
    return choices.filter((row) => row.prospect !== null || (row.to === unit.at && row.target === null));
  const all = choices.filter((row) => row.target === target);
  const nearest = all.filter(({ prospect }) => prospect !== null);
  return [...nearest, ...all.filter((row) => !nearest.includes(row)).toSorted(byScore)].slice(0, mostForATarget);
}

const facings = [
  { value: "", label: "Toward the enemy" },
  ...["north", "east", "south", "west"].map((value) => ({ value, label: capitalised(value).charAt(0) })),
];
const mayTurn = ({ action }: Rated) =>
  !["attack", "shoot", "batter", "ram", "dock", "step", "pursue", "hold back"].includes(action);

export function forceText({ tag, unit, left, full, state, engaged, conditions }: Force): string {
  const facts = [
    `${left} of ${full}`,
    state !== "standing" && state,
    engaged !== null && `engaged with ${engaged}`,
    conditions,
  ];
  return `${tag} ${unit}: ${facts.filter(Boolean).join(", ")}`;
}

interface Props {
  table: Answer;
  unit: Force;
  picked: Picked;
  choices: Rated[] | undefined;
  onClose: () => void;
}

export function Hand({ table, unit, picked, choices, onClose }: Props) {
  const [facing, setFacing] = useState("");
  const sheet = useEnclosingMark("sheet");
  const hasTiles = records(table, "ground").length > 0;
  const shown = fitting(choices ?? [], unit, picked);
  const turns = hasTiles && shown.some(mayTurn) && !unit.conditions?.includes("acted");
  const wordsOf = (row: Rated) =>
    facing !== "" && turns && mayTurn(row) ? `${row.words.replace(/ facing \w+$/, "")} facing ${facing}` : row.words;
  const named = (words: string) =>
    words.replace(
      /\b[ab]\d+\b/g,
      (tag) => `${tag} ${records(table, "forces.csv").find((other) => other.tag === tag)?.unit ?? ""}`,
    );
  return (
    <section class="card hand sheet" aria-label="The chosen unit" ref={sheet}>
      <div class="toolbar">
        <h2>{forceText(unit)}</h2>
        <button class="quiet" onClick={onClose}>
          Done
        </button>
      </div>
      {unit.may_act && hasTiles && picked.to === undefined && picked.target === undefined && (
        <p class="hint">Pick a tile or an enemy. A number is the side's score if it ends there.</p>
      )}
      <ul class="choices">
        {shown.map((row) => (
          <ChoiceButton
            key={keyOf(row)}
            words={wordsOf(row)}
            text={capitalised(named(wordsOf(row).slice(unit.tag.length + 1)))}
            reason={row.prospect}
            score={row.score}
          />
        ))}
      </ul>
      {turns && <Switch label="Facing" value={facing} options={facings} onChange={setFacing} />}
      <Fold title="Set by hand">
        <UnitByHand unit={unit} hasTiles={hasTiles} />
      </Fold>
    </section>
  );
}
