import { useMemo, useRef, useState } from "preact/hooks";
import { Matrix, type Square } from "../../charts/Matrix";
import { Fold, Section, Select, Switch, useChoice } from "../../ui/controls";
import { DataTable } from "../../ui/DataTable";
import { number, percent } from "../../ui/format";
import { chosenAmong, distinct, groupBy, sum } from "../../ui/lists";
import { type Answer, records, tableOf } from "../answer";
import { MatchupCard } from "./MatchupCard";
import { contenderOf, type Matchup } from "./matchups";

const mostInMatrix = 500;

/** A pair of contenders' numbers. */
type Pair = [number, number];
const keyOf = (x: number, y: number) => `${Math.min(x, y)} ${Math.max(x, y)}`;

/** One system's match-ups, as a grid with the strongest first. A pair may meet more than once, either way round. */
function standingsOf(answer: Answer, system: string | undefined) {
  const matchups = records(answer, "matchups").filter((row) => row.system === system);
  const fits = new Map(
    records(answer, "calibration.csv")
      .filter((row) => row.system === system)
      .map((row) => [row.unit, row]),
  );
  const nameOf = (contender: number) => contenderOf(answer, contender).name;
  const fitOf = (contender: number) => ({
    group: fits.get(nameOf(contender))?.group ?? 0,
    strength: fits.get(nameOf(contender))?.strength ?? 0,
  });
  const order = distinct(matchups.flatMap((row) => [row.a, row.b])).sort(
    (x, y) => fitOf(x).group - fitOf(y).group || fitOf(y).strength - fitOf(x).strength,
  );
  const byPair = groupBy(matchups, (row) => keyOf(row.a, row.b));
  const meetingsOf = ([own, enemy]: Pair) => byPair.get(keyOf(own, enemy)) ?? [];
  const pairAt = ({ row, column }: Square): Pair => [order[row] ?? 0, order[column] ?? 0];
  const scoreAt = (square: Square) => {
    const pair = pairAt(square);
    const meetings = meetingsOf(pair);
    return meetings.length === 0
      ? undefined
      : sum(meetings.map((row) => (row.a === pair[0] ? row.score : 1 - row.score))) / meetings.length;
  };
  const table = tableOf(
    [
      "match-up",
      "side",
      "enemy",
      "side wins",
      "enemy wins",
      "both fall",
      "stalemate",
      "rounds",
      "side's troops lost",
      "enemy's troops lost",
    ],
    3,
    matchups.map((row) => [
      row.matchup,
      nameOf(row.a),
      nameOf(row.b),
      ...[row.a_win, row.b_win, row.mutual, row.stalemate].map((share) => percent(share)),
      ...[row.mean_rounds, row.a_troops, row.b_troops].map((mean) => mean.toFixed(1)),
    ]),
  );
  return { matchups, order, nameOf, meetingsOf, pairAt, scoreAt, table };
}

/** The closest fight of the first few, which have their distributions. */
function closestOf(matchups: Matchup[]): Pair {
  const gap = (row: Matchup) => Math.abs(row.a_win - row.b_win) + row.stalemate + row.mutual;
  const [closest] = matchups.slice(0, 1000).sort((x, y) => gap(x) - gap(y));
  return [closest?.a ?? 0, closest?.b ?? 0];
}

export function Explorer({ answer }: { answer: Answer }) {
  const all = records(answer, "matchups");
  const systems = useChoice(useMemo(() => distinct(all.map((row) => row.system)), [all]));
  const system = systems.value;
  const { matchups, order, nameOf, meetingsOf, pairAt, scoreAt, table } = useMemo(
    () => standingsOf(answer, system),
    [answer, system],
  );
  // The enemy comes back after a contender that it does not meet, such as itself.
  const [{ wanted, keptEnemy }, setChoice] = useState<{ wanted?: Pair; keptEnemy?: number }>({});
  const setPair = (chosen: Pair) => setChoice({ wanted: chosen });
  const pair = wanted && meetingsOf(wanted).length > 0 ? wanted : closestOf(matchups);
  const [own, enemy] = pair;

  const card = useRef<HTMLDivElement>(null);
  const show = (chosen: Pair) => {
    if (meetingsOf(chosen).length === 0) return;
    setPair(chosen);
    // On a phone it lies above the matrix, and its head would stay out of sight.
    card.current?.scrollIntoView({ block: card.current.getBoundingClientRect().top < 0 ? "start" : "nearest" });
  };
  const total = records(answer, "size")[0]?.matchups ?? 0;
  const held = useMemo(() => distinct(all.map((row) => row.matchup)).length, [all]);
  const tipAt = (square: Square) => {
    const [row, column] = pairAt(square).map(nameOf);
    const score = scoreAt(square);
    const times = meetingsOf(pairAt(square)).length;
    if (score === undefined) return `${row} and ${column} do not meet${held < total ? " on this page" : ""}.`;
    return `${row} scores ${percent(score)} against ${column} in ${system}${times > 1 ? `, as the mean of ${times} match-ups` : ""}.`;
  };
  const enemiesOf = (contender: number) => order.filter((other) => meetingsOf([contender, other]).length > 0);
  const optionsOf = (contenders: number[]) =>
    contenders
      .map((one) => ({ value: String(one), label: nameOf(one) }))
      .sort((x, y) => x.label.localeCompare(y.label, "en", { numeric: true }));
  const chooseOwn = (chosen: number) => {
    const kept = keptEnemy ?? enemy;
    setChoice({ wanted: [chosen, chosenAmong(enemiesOf(chosen), kept === chosen ? own : kept) ?? 0], keptEnemy: kept });
  };
  const hasMatrix = order.length > 2 && order.length <= mostInMatrix;

  return (
    <Section
      title="Who beats whom"
      about={
        hasMatrix && "Strongest first. Blue is a win for the row, and orange a loss. Choose a square to see that fight."
      }
    >
      {held < total && (
        <p class="warning">
          This page has only the first {number(held)} of {number(total)} match-ups, though the ranking rests on all.
          win_rates.csv has them all.
        </p>
      )}
      {systems.options.length > 1 && <Switch label="System" {...systems} />}
      <div class="look-up">
        {hasMatrix && (
          <Matrix
            label={`Scores in ${system}`}
            names={order.map(nameOf)}
            scoreAt={scoreAt}
            tipAt={tipAt}
            chosen={{ row: order.indexOf(own), column: order.indexOf(enemy) }}
            onChoose={(square) => show(pairAt(square))}
          />
        )}
        <div id="matchup" ref={card}>
          {order.length > 2 && (
            <div class="fields">
              <Select
                label="Show"
                value={String(own)}
                options={optionsOf(order)}
                onChange={(value) => chooseOwn(Number(value))}
              />
              <Select
                label="Against"
                value={String(enemy)}
                options={optionsOf(enemiesOf(own))}
                onChange={(value) => setPair([own, Number(value)])}
              />
            </div>
          )}
          {meetingsOf(pair)
            .slice(0, 20)
            .flatMap((matchup) => [
              matchup,
              ...all.filter((other) => other.matchup === matchup.matchup && other !== matchup),
            ])
            .map((matchup) => (
              <MatchupCard key={`${matchup.system} ${matchup.matchup}`} answer={answer} matchup={matchup} />
            ))}
          {meetingsOf(pair).length > 20 && (
            <p class="warning">
              These are the first 20 of their {meetingsOf(pair).length} match-ups. The table below has the rest.
            </p>
          )}
        </div>
      </div>
      {matchups.length > 1 && (
        <Fold title={`Every match-up in ${system}`} isOpen={matchups.length <= 12}>
          <DataTable
            table={table}
            label={`match-ups in ${system}`}
            action={{ label: "Show", onRow: (i) => show([matchups[i]?.a ?? 0, matchups[i]?.b ?? 0]) }}
          />
        </Fold>
      )}
    </Section>
  );
}
