/* global wholeTicks, element, aside, section, percent, distinct, records, picker, rowsOf, colours, shareAxis, halfLine, chart, sideBySide, isNarrow, labelLimit */
/* exported tooltip, amount, category, legendIn, drawEncounter, drawLoadouts, drawSweep, drawAudit, drawCheck */

const tooltip = { field: "tip" };
const amount = (field, title, more = {}) => ({ field, title, type: "quantitative", ...more });
const category = (field, more = {}) => ({ field, title: null, sort: null, axis: { labelLimit: labelLimit() }, ...more });
const legendIn = (columns) => ({ columns: isNarrow() ? columns : 0 });

function perSystem(rows, draw) {
  return sideBySide(distinct(rows, "system").sort().reverse().map((system) => draw(system, rows.filter((row) => row.system === system))));
}

function drawEncounter(tables) {
  const armies = records(tables["encounters.csv"]).map((row) => ({ ...row, tip: `${row.units}\n${row.cost.toLocaleString("en-US")} gp; the party scores ${percent(row.score)}` }));
  const target = records(tables.target).filter((row) => row.score !== null);
  const x = (field) => shareAxis(field, "the party's score");
  const y = category("units", { axis: { labelLimit: isNarrow() ? 150 : 360, grid: true } });
  section("The armies", `Each with its 95% interval.${target.length > 0 ? " The dashed line is the score that was asked for." : ""}`, chart({
    height: rowsOf(armies, 30), data: { values: armies },
    layer: [
      { data: { values: target }, mark: { type: "rule", color: colours.black, strokeDash: [4, 3] }, encoding: { x: x("score") } },
      { mark: { type: "rule", color: colours.blue, strokeWidth: 2 }, encoding: { y, x: x("score_low"), x2: { field: "score_high" } } },
      { mark: { type: "circle", size: 70, opacity: 1 }, encoding: { y, x: x("score"), tooltip } },
    ],
  }));
  const losses = records(tables["encounter_losses.csv"]).map((row) => ({ ...row, tip: `${row.unit}\nloses ${percent(row.share_lost)}; destroyed in ${percent(row.destroyed)}` }));
  const holder = element("div");
  const show = (index) => {
    const values = losses.filter((row) => row.rank === index + 1);
    holder.replaceChildren(chart({ height: rowsOf(values, 24), data: { values }, mark: { type: "bar", color: colours.orange }, encoding: { y: category("unit"), x: shareAxis("share_lost", "mean share lost"), tooltip } }));
  };
  section("What the party loses", "The mean over all battles, won or lost.", picker("Against", armies.map((row) => row.units), show), holder);
  show(0);
}

function drawArmies(rows) {
  const tipped = rows.filter((row) => row.score !== null).map((row) => ({
    ...row, kind: row.mixed === "true" ? "mixed" : "one build",
    tip: `${row.army}\nscore ${percent(row.score)}${row.against_best === null ? "" : `; ${percent(row.against_best)} against the best`}`,
  }));
  if (tipped.length === 0) return;
  section("Few or many?", "Each dot is an army within the budget, scored against the army that was named, or else against all the others.", perSystem(tipped, (system, values) => chart({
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

function drawGuarded(rows) {
  const worths = rows.filter((row) => row.kind === "worth" && row.metric === "worth").sort((x, y) => Math.abs(y.delta) - Math.abs(x.delta));
  const steps = rows.filter((row) => row.kind === "frontier");
  const both = (row, tips) => [["baseline", row.baseline], ["now", row.current]].map(([when, value], i) => ({ ...row, when, value, tip: tips[i] }));
  const when = { field: "when", sort: null };
  if (worths.length > 0) {
    section("The ancestries' worths", "Those that moved most come first.", perSystem(worths, (system, own) => chart({
      title: system, height: rowsOf(own, 22), mark: { type: "point", filled: true, size: 80 },
      data: { values: own.flatMap((row) => both(row, [row.was, row.is].map((verdict) => `${row.matchup}: ${verdict}`))) },
      encoding: { y: category("matchup", { axis: { grid: true } }), x: amount("value", "tiers"), color: when, shape: when, tooltip },
    })));
  }
  if (steps.length === 0) return;
  const priced = steps.map((row) => ({ ...row, price: Math.max(1, Number(row.matchup.replace(/[^-\d]/g, ""))) }));
  section("The cost frontier", "The best score that each price buys.", perSystem(priced, (system, own) => chart({
    title: system, height: 240, data: { values: own.flatMap((row) => both(row, [row.was, row.is])) }, mark: { type: "line", interpolate: "step-after", point: true },
    encoding: { x: amount("price", "total cost in gp", { scale: { type: "log", nice: false }, axis: { format: "~s", tickCount: 6 } }), y: shareAxis("value", "score"), color: when, tooltip },
  })));
}

function drawCheck(tables) {
  drawGuarded(records(tables["check.csv"]));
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
