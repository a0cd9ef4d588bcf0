/* global wholeTicks, element, aside, section, percent, distinct, records, picker, rowsOf, colours, shareAxis, halfLine, chart, sideBySide, isNarrow, labelLimit */
/* exported drawBalance, drawLoadouts, drawSweep, drawAudit, drawCheck */

const tooltip = { field: "tip" };
const amount = (field, title, more = {}) => ({ field, title, type: "quantitative", ...more });
const category = (field, more = {}) => ({ field, title: null, sort: null, axis: { labelLimit: labelLimit() }, ...more });
const legendIn = (columns) => ({ columns: isNarrow() ? columns : 0 });

function perSystem(rows, draw) {
  return sideBySide(distinct(rows, "system").sort().reverse().map((system) => draw(system, rows.filter((row) => row.system === system))));
}

function drawBalance(tables) {
  const worths = records(tables["balance.csv"]).map((row) => {
    const bound = row.worth_low === null ? `under ${row.worth_high}` : `over ${row.worth_low}`;
    return { ...row, worth: row.worth ?? row.worth_low ?? row.worth_high, tip: `${row.ancestry}, ${row.scenario}\nworth ${row.worth?.toFixed(2) ?? bound}, tier ${row.tier}: ${row.verdict}` };
  });
  const standard = worths.filter((row) => row.scenario === "standard").sort((x, y) => y.worth - x.worth);
  const byScenario = { field: "scenario", sort: null, legend: legendIn(2) };
  section("The ancestry ladder", "Each mark is what an ancestry is worth in one scenario. The black tick is the tier that it claims.", chart({
    height: rowsOf(standard, 32), data: { values: worths },
    encoding: { y: category("ancestry", { sort: standard.map((row) => row.ancestry), axis: { grid: true } }) },
    layer: [
      { mark: { type: "tick", color: colours.black, thickness: 2, size: 24 }, encoding: { x: amount("tier", "tiers") } },
      { mark: { type: "point", filled: true, size: 90 }, encoding: { x: amount("worth", "tiers", { scale: { zero: false, padding: 30 } }), color: byScenario, shape: byScenario, tooltip } },
    ],
  }));
  if (standard.length > 1) return;

  const rungs = records(tables["balance_ladder.csv"]).map((row) => ({ ...row, tip: `${row.scenario}, ${row.points} points: ${percent(row.score)}` }));
  const kits = records(tables["balance_kits.csv"]).map((row) => ({ ...row, tip: `${row.kit}, ${row.scenario}: ${percent(row.score_at_tier)}` }));
  section("Where the worth comes from", "Worth is where the score falls to 50% as the panel is given rating points.", sideBySide([
    chart({
      height: 220, data: { values: rungs },
      layer: [halfLine("y"), { mark: { type: "line", point: true }, encoding: { x: amount("points", "points given to the panel", { axis: wholeTicks }), y: shareAxis("score", "score"), color: byScenario, tooltip } }],
    }),
    chart({
      height: 220, data: { values: kits },
      layer: [halfLine("x"), { mark: { type: "point", filled: true, size: 80 }, encoding: { y: category("kit", { axis: { labelLimit: isNarrow() ? 120 : 190, grid: true } }), x: shareAxis("score_at_tier", "score at its own tier"), color: byScenario, shape: byScenario, tooltip } }],
    }),
  ]));
}

function drawArmies(rows) {
  const tipped = rows.filter((row) => row.score !== null).map((row) => ({
    ...row, kind: row.mixed === "true" ? "mixed" : "one build",
    tip: `${row.army}\nscore ${percent(row.score)}${row.against_best === null ? ", the best" : `; ${percent(row.against_best)} against the best`}`,
  }));
  if (tipped.length === 0) return;
  section("Few or many?", "Each dot is an army within the budget, scored against all the others.", perSystem(tipped, (system, values) => chart({
    title: system, height: 260, data: { values }, mark: { type: "circle", size: 70, opacity: 0.8 },
    encoding: { x: amount("units", "units in the army", { axis: wholeTicks }), y: shareAxis("score", "score"), color: { field: "kind" }, tooltip },
  })));
}

function drawLoadouts(tables) {
  if (tables["armies.csv"]) drawArmies(records(tables["armies.csv"]));
  const withTip = (row) => ({ ...row, price: Math.max(1, row.total_cost), tip: `${row.build}\n${row.total_cost.toLocaleString("en-US")} gp, score ${percent(row.score)}` });
  const builds = records(tables["loadouts.csv"]).map(withTip);
  const colour = { field: "type", scale: { domain: ["infantry", "ranged", "hybrid", "cavalry", "artillery"] }, legend: { ...legendIn(3), symbolOpacity: 1 } };
  const frontier = section("The cost frontier", "Each dot is a build. The line joins those that nothing as cheap beats.",
    perSystem(records(tables.frontier).map(withTip), (system, best) => chart({
      title: system, height: 320,
      encoding: { x: amount("price", "total cost in gp", { scale: { type: "log", nice: false, padding: 10 }, axis: { format: "~s", tickCount: 6 } }), y: shareAxis("score", "score") },
      layer: [
        { data: { values: builds.filter((row) => row.system === system) }, mark: { type: "circle", size: 22, opacity: 0.35 }, encoding: { color: colour, tooltip } },
        { data: { values: best }, mark: { type: "line", interpolate: "step-after", color: colours.black, strokeWidth: 1 } },
        { data: { values: best }, mark: { type: "circle", size: 60, opacity: 1, stroke: colours.black, strokeWidth: 1 }, encoding: { color: colour, tooltip } },
      ],
    })));
  if (builds.length < tables["loadouts.csv"].total) frontier.append(aside("The frontier is whole, but some builds below it are left out."));

  const options = records(tables["options.csv"]).filter((row) => row.regret > 0).sort((x, y) => y.regret - x.regret)
    .map((row) => ({ ...row, tip: `${row.option}: ${row.verdict}\nits best build is ${row.best_build}` }));
  if (options.length === 0) return;
  section("What is not worth its price", "How far each option's best build falls below the frontier.", perSystem(options, (system, values) => chart({
    title: system, height: rowsOf(values, 20), data: { values }, mark: { type: "bar", color: colours.orange },
    encoding: { y: category("option"), x: shareAxis("regret", "score given up", {}), tooltip },
  })));
}

function curvesChart(rows) {
  const values = rows.map((row) => ({ ...row, tip: `${row.matchup}\n${row.key} = ${row.value}: ${percent(row.score)}` }));
  const isNumeric = rows.every((row) => typeof row.value === "number");
  const x = isNumeric ? amount("value", rows[0].key, { scale: { zero: false, nice: false, padding: 12 } }) : { field: "value", title: rows[0].key, sort: null, axis: { labelAngle: 0 } };
  const color = { field: "matchup", sort: null, legend: { columns: isNarrow() ? 1 : 3 } };
  return chart({
    height: 320, data: { values },
    layer: [
      halfLine("y"),
      { mark: "rule", encoding: { x, y: shareAxis("low", "side a's score"), y2: { field: "high" }, color } },
      { mark: { type: "line", point: true }, encoding: { x, y: shareAxis("score", "side a's score"), color, tooltip } },
    ],
  });
}

function drawSweep(tables) {
  if (!tables.curves) {
    const values = records(tables["sweep_effects.csv"]).map((row) => ({ ...row, label: row.settings.split(".").pop(), tip: `${row.settings}\n${row.matchup ?? "changes nothing"}` }));
    section("Which rulings matter", "The most that any match-up's score moves when one switch is flipped.", chart({
      height: rowsOf(values, 26), data: { values }, mark: "bar", encoding: { y: category("label"), x: shareAxis("largest_shift", "largest shift in score", {}), tooltip },
    }));
    return;
  }
  const rows = records(tables.curves);
  const settings = distinct(rows, "others");
  const holder = element("div");
  const show = (index) => holder.replaceChildren(curvesChart(rows.filter((row) => row.others === settings[index])));
  const shown = distinct(rows, "matchup").length;
  section("Sweep curves", "Only the dots were fought. The lines between them just guide the eye.",
    settings.length > 1 ? picker("Other keys", settings, show) : "", holder,
    shown < rows[0].matchups ? aside(`These are the ${shown} of ${rows[0].matchups} that move most. sweep.csv has them all.`) : "");
  show(0);
}

function drawAudit(tables) {
  const terms = records(tables["audit.csv"]).map((row) => ({ ...row, tip: `${row.term}\nmeasured ${row.fitted_weight.toFixed(2)} (${row.low.toFixed(2)} to ${row.high.toFixed(2)}), book ${row.book_weight}` }));
  const title = "worth, in veterancy tiers";
  section("What each part of a build is worth", "The dot is measured, with its 95% interval. The black tick is the book's weight.", perSystem(terms, (system, values) => chart({
    title: system, height: rowsOf(values, 20), data: { values }, encoding: { y: category("term", { axis: { grid: true } }), tooltip },
    layer: [
      { mark: { type: "tick", color: colours.black, thickness: 2 }, encoding: { x: amount("book_weight", title) } },
      { mark: { type: "rule", color: colours.blue, strokeWidth: 2 }, encoding: { x: amount("low", title), x2: { field: "high" } } },
      { mark: { type: "circle", size: 55, opacity: 1 }, encoding: { x: amount("fitted_weight", title) } },
    ],
  })));
  const tests = records(tables["audit_formulas.csv"]).map((row) => ({ ...row, tip: `${row.formula}: off by ${percent(row.error)}, picks the winner in ${percent(row.picks_winner)}` }));
  section("Which formula predicts best", "On builds left out of the fit. Shorter is better.", perSystem(tests, (system, values) => chart({
    title: system, height: rowsOf(values, 24), data: { values }, mark: "bar", encoding: { y: category("formula"), x: shareAxis("error", "error of the predicted score", { domain: [0, 0.5] }), tooltip },
  })));
}

function drawCheck(tables) {
  const values = records(tables["check.csv"]).filter((row) => row.kind === "share")
    .sort((x, y) => Math.abs(y.delta) - Math.abs(x.delta)).slice(0, 15)
    .map((row) => ({ ...row, label: `${row.matchup}: ${row.system} ${row.metric}`, least: -row.allowed, tip: `${row.system} ${row.matchup}\n${row.metric}: ${percent(row.baseline)} to ${percent(row.current)}` }));
  if (values.length === 0) return;
  const x = (field) => shareAxis(field, "change from the baseline", {});
  const isCut = tables["check.csv"].rows.length < tables["check.csv"].total;
  section("The largest shifts", `The grey band is the move that is allowed.${isCut ? " Only the first rows of check.csv are drawn from." : ""}`, chart({
    height: rowsOf(values, 22), data: { values }, encoding: { y: category("label", { axis: { labelLimit: isNarrow() ? 150 : 400 } }), tooltip },
    layer: [
      { mark: { type: "bar", color: "#dde2e7" }, encoding: { x: x("least"), x2: { field: "allowed" } } },
      { mark: { type: "point", filled: true, size: 80, opacity: 1 }, encoding: { x: x("delta"), color: { field: "status", scale: { domain: ["pass", "fail"] } }, shape: { field: "status", scale: { domain: ["pass", "fail"] } } } },
    ],
  }));
}
