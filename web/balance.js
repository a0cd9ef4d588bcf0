/* global wholeTicks, section, percent, distinct, records, rowsOf, colours, shareAxis, halfLine, chart, sideBySide, isNarrow, tooltip, amount, category, legendIn */
/* exported drawBalance */

const byScenario = () => ({ field: "scenario", sort: null, legend: legendIn(2) });
const worthAxis = (title) => amount("worth", title, { scale: { zero: false, padding: 30 } });

/** A worth that is off the scale is drawn at its bound. */
function withWorth(row, subject, more = "") {
  const bound = row.worth_low === null ? `under ${row.worth_high?.toFixed(2)}` : `over ${row.worth_low.toFixed(2)}`;
  return { ...row, worth: row.worth ?? row.worth_low ?? row.worth_high, tip: `${subject}\nworth ${row.worth?.toFixed(2) ?? bound}${more}` };
}

/** A row of marks for each of `field`, with a colour and a shape for each of `kind`. */
function marksChart(values, field, kind, title) {
  return chart({
    height: rowsOf(distinct(values, field), 28), data: { values }, mark: { type: "point", filled: true, size: 90 },
    encoding: { y: category(field, { axis: { grid: true } }), x: worthAxis(title), color: kind, shape: kind, tooltip },
  });
}

function drawWorths(tables) {
  const worths = records(tables["balance.csv"]).map((row) => withWorth(row, `${row.ancestry}, ${row.scenario}`, `, tier ${row.tier}: ${row.verdict}`));
  const standard = worths.filter((row) => row.decides === "true").sort((x, y) => y.worth - x.worth);
  section("The ancestry ladder", "Each mark is what an ancestry is worth in one scenario. The black tick is the tier that it claims.", chart({
    height: rowsOf(standard, 32), data: { values: worths },
    encoding: { y: category("ancestry", { sort: standard.map((row) => row.ancestry), axis: { grid: true } }) },
    layer: [
      { mark: { type: "tick", color: colours.black, thickness: 2, size: 24 }, encoding: { x: amount("tier", "tiers") } },
      { mark: { type: "point", filled: true, size: 90 }, encoding: { x: amount("worth", "tiers", { scale: { zero: false, padding: 30 } }), color: byScenario(), shape: byScenario(), tooltip } },
    ],
  }));
  if (standard.length > 1) return;

  const rungs = records(tables["balance_ladder.csv"]).map((row) => ({ ...row, tip: `${row.scenario}, ${row.points} points: ${percent(row.score)}` }));
  const kits = records(tables["balance_kits.csv"]).map((row) => ({ ...row, tip: `${row.kit}, ${row.scenario}: ${percent(row.score_at_tier)}` }));
  section("Where the worth comes from", "Worth is where the score falls to 50% as the panel is given rating points.", sideBySide([
    chart({
      height: 220, data: { values: rungs },
      layer: [halfLine("y"), { mark: { type: "line", point: true }, encoding: { x: amount("points", "points given to the panel", { axis: wholeTicks }), y: shareAxis("score", "score"), color: byScenario(), tooltip } }],
    }),
    chart({
      height: 220, data: { values: kits },
      layer: [halfLine("x"), { mark: { type: "point", filled: true, size: 80 }, encoding: { y: category("kit", { axis: { labelLimit: isNarrow() ? 120 : 190, grid: true } }), x: shareAxis("score_at_tier", "score at its own tier"), color: byScenario(), shape: byScenario(), tooltip } }],
    }),
  ]));
}

function drawYardsticks(tables) {
  const worths = records(tables["balance_yardsticks.csv"]).filter((row) => (row.worth_low ?? row.worth_high) !== null)
    .map((row) => withWorth(row, `${row.ancestry}, in ${row.yardstick}`));
  const matchups = records(tables["balance_matchups.csv"]).map((row) => ({
    ...row, kind: row.lopsided === "true" ? "lopsided" : "close", tip: `${row.ancestry} as ${row.as}\nagainst ${row.peers_as}: ${percent(row.score)}`,
  }));
  const kind = { field: "kind", scale: { domain: ["close", "lopsided"] } };
  section("Veterancy or gear?", "In d20 a point of gear is weaker than one of veterancy, so match-ups at equal rating can be far from even.", sideBySide([
    marksChart(worths, "ancestry", { field: "yardstick", sort: null, legend: legendIn(3) }, "worth, in points of that kind"),
    ...(matchups.length === 0 ? [] : [chart({
      height: rowsOf(distinct(matchups, "ancestry"), 28), data: { values: matchups },
      layer: [halfLine("x"), { mark: { type: "point", filled: true, size: 80 }, encoding: { y: category("ancestry", { axis: { grid: true } }), x: shareAxis("score", "score at equal rating"), color: kind, shape: kind, tooltip } }],
    })]),
  ]));
}

function drawRivals(rows) {
  const values = rows.flatMap((row) => [["as they stand", row.score], ["with the fixes", row.fixed_score]].filter(([, score]) => score !== null)
    .map(([when, score]) => ({ pair: `${row.a} vs ${row.b}`, when, score, tip: `${row.a} against ${row.b}\n${when}: ${percent(score)}` })));
  if (values.length === 0) return;
  const when = { field: "when", sort: null };
  section("Each against each", "The first one's d20 score at equal rating.", chart({
    height: rowsOf(distinct(values, "pair"), 24), data: { values },
    layer: [halfLine("x"), { mark: { type: "point", filled: true, size: 80 }, encoding: { y: category("pair", { axis: { grid: true } }), x: shareAxis("score", "score"), color: when, shape: when, tooltip } }],
  }));
}

function drawSystems(tables) {
  const inD20 = records(tables["balance.csv"]).filter((row) => row.decides === "true");
  const in3d6 = records(tables["balance_3d6.csv"]);
  if (in3d6.length === 0) return;
  const values = [["d20", inD20], ["3d6", in3d6]].flatMap(([system, rows]) => rows.map((row) => withWorth({ ...row, system }, `${row.ancestry} in ${system}`, `, tier ${row.tier}: ${row.verdict}`)));
  section("In both systems", "Marks that are far apart mean a creature that is one thing in d20 and another in 3d6.",
    marksChart(values, "ancestry", { field: "system", sort: null }, "tiers"));
}

function drawBalance(tables) {
  if (tables["balance.csv"].total > 0) {
    drawWorths(tables);
    drawYardsticks(tables);
    drawRivals(records(tables["balance_rivals.csv"]));
    drawSystems(tables);
  }
  const qualities = records(tables["balance_qualities.csv"]).map((row) => withWorth(row, `${row.quality}, ${row.scenario}`));
  if (qualities.length > 0) section("What each trait is worth", "What it adds to a human in d20.", marksChart(qualities, "quality", byScenario(), "tiers"));
}
