import { Plot } from "../../charts/Plot";
import { colours } from "../../charts/series";
import { Lines } from "../../ui/controls";
import { gold, number, percent } from "../../ui/format";
import { type Answer, type Side, sides } from "../answer";
import type { Rows } from "../rows.generated";
import { Aims } from "./Aims";
import { BattleUnits } from "./BattleUnits";
import { contenderOf, type Matchup, rowsAbout, sideName, whatIsLost } from "./matchups";

interface Props {
  answer: Answer;
  matchup: Matchup;
}

export function Shares({
  system,
  names,
  wins,
  decimals = 1,
}: {
  system: string;
  names: Record<Side, string>;
  wins: Record<Side, number>;
  decimals?: number;
}) {
  return (
    <>
      <div class="ends">
        <span class="a">
          <b>{percent(wins.a, decimals)}</b> {names.a}
        </span>
        <span class="system">{system}</span>
        <span class="b">
          {names.b} <b>{percent(wins.b, decimals)}</b>
        </span>
      </div>
      <div class="shares" aria-hidden="true">
        {sides.map((side) => (
          <i key={side} class={side} style={{ width: `${100 * wins[side]}%` }} />
        ))}
      </div>
    </>
  );
}

export function OddsBar({ answer, matchup }: Props) {
  const draws = (
    [
      ["both are destroyed", matchup.mutual],
      ["stalemate", matchup.stalemate],
    ] as const
  ).flatMap(([name, chance]) => (chance > 1e-12 ? [`${name} ${percent(chance)}`] : []));
  return (
    <div class="odds">
      <Shares
        system={matchup.system}
        names={{ a: sideName(answer, matchup, "a"), b: sideName(answer, matchup, "b") }}
        wins={{ a: matchup.a_win, b: matchup.b_win }}
      />
      <p class="aside">
        <span class="rounds">
          {number(matchup.mean_rounds)} rounds on average{draws.length > 0 && "; "}
        </span>
        {draws.join("; ")}
      </p>
    </div>
  );
}

/** `packed` is "WIDTH VALUE:CHANCE VALUE:CHANCE ...". */
function Histogram({
  title,
  unit,
  packed,
  colour,
  most,
}: {
  title: string;
  unit: string;
  packed: string;
  colour: string;
  most?: number;
}) {
  const [first, ...pairs] = packed.split(" ");
  const width = Number(first);
  const points = pairs.map((pair) => {
    const [from = 0, chance = 0] = pair.split(":").map(Number);
    return {
      x: from + (width - 1) / 2,
      y: chance,
      tip: `${width === 1 ? from : `${from} to ${from + width - 1}`} ${unit}: ${percent(chance)}`,
    };
  });
  const end = Math.max(most ?? 0, ...points.map((bar) => bar.x + (width - 1) / 2)) + 0.5;
  return (
    <Plot
      title={title}
      height={130}
      x={{ isWhole: true, domain: [most === undefined ? 0.5 - Number(width > 1) : -0.5, end] }}
      y={{ isShare: true, includesZero: true }}
      series={[{ name: title, kind: "bars", colour, barWidth: width, points }]}
    />
  );
}

function Losses({ answer, matchup, details }: Props & { details: Rows["details"][] }) {
  const lost = whatIsLost(matchup.system);
  const { kind } = contenderOf(answer, matchup.a);
  const detail = (text: (of: Rows["details"]) => string | false) => (side: Side) => {
    const own = details.find((row) => row.side === side);
    return own && text(own);
  };
  const fate = (name: "withdrew" | "shattered" | "destroyed") =>
    detail((of) => kind === "units" && details.some((row) => row[name] > 0) && percent(of[name]));
  const lines: [string, (side: Side) => string | false | undefined][] = [
    ["Wins, 95% interval", detail((of) => matchup.trials > 0 && `${percent(of.win_low)} to ${percent(of.win_high)}`)],
    [
      `Mean ${lost} lost`,
      (side) => `${number(matchup[`${side}_lost`])}${detail((of) => ` of ${of.full}`)(side) || ""}`,
    ],
    ["… if it wins", detail((of) => of.if_won !== null && number(of.if_won))],
    ["… if it is beaten", detail((of) => of.if_beaten !== null && number(of.if_beaten))],
    ["Troops lost", (side) => kind !== "fighters" && number(matchup[`${side}_troops`])],
    ["Gold lost", detail((of) => kind !== "fighters" && gold(of.gold))],
    ["Withdraws", fate("withdrew")],
    ["Shatters", fate("shattered")],
    ["Is destroyed", fate("destroyed")],
  ];
  return (
    <table class="losses">
      <thead>
        <tr>
          <th scope="col">{matchup.system}</th>
          {sides.map((side) => (
            <th key={side} scope="col" class={`number ${side}`}>
              {sideName(answer, matchup, side)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines
          .filter(([, text]) => sides.some(text))
          .map(([name, text]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {sides.map((side) => (
                <td key={side} class="number">
                  {text(side) || "–"}
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** All that the answer has of one match-up in one system, but for its odds. */
export function MatchupDetails({ answer, matchup }: Props) {
  const details = rowsAbout(answer, "details", matchup);
  const rounds = details[0]?.rounds;
  const lost = whatIsLost(matchup.system);
  return (
    <div class="matchup-details">
      <Lines tone="plan" texts={rowsAbout(answer, "advice", matchup).map(({ text }) => text)} />
      <div class="side-by-side">
        <Losses answer={answer} matchup={matchup} details={details} />
        {rounds && <Histogram title="How many rounds it lasts" unit="rounds" packed={rounds} colour={colours.good} />}
        {details.map(({ side, losses, full }) => (
          <Histogram
            key={side}
            title={`${sideName(answer, matchup, side)}: ${lost} lost`}
            unit={lost}
            packed={losses}
            colour={colours[side]}
            most={full}
          />
        ))}
      </div>
      {details.length === 0 && (
        <p class="warning">
          To keep the page small, this match-up's distributions are left out. They are in casualties.csv and rounds.csv.
        </p>
      )}
      {contenderOf(answer, matchup.a).kind === "armies" && <BattleUnits answer={answer} matchup={matchup} />}
      {contenderOf(answer, matchup.a).kind === "fighters" && <Aims answer={answer} matchup={matchup} />}
    </div>
  );
}

export function MatchupCard(props: Props) {
  return (
    <div class="matchup">
      <h3>
        {props.matchup.system}: {props.matchup.matchup}
      </h3>
      <OddsBar {...props} />
      <MatchupDetails {...props} />
    </div>
  );
}
