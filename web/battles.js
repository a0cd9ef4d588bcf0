/* global sectionByChoice, percent, distinct, records, colours, shareAxis, chart, sideBySide, rowsOf, labelLimit */
/* exported drawBattles, drawAims */

function battleCharts(rows) {
  const fates = ["standing", "withdrew", "shattered", "destroyed"];
  const units = rows.map((row) => ({ ...row, label: `${row.side}${row.number} ${row.unit}` }));
  const y = { field: "label", title: null, sort: null, axis: { labelLimit: labelLimit() } };
  const base = { height: rowsOf(units, 18), mark: "bar" };
  return sideBySide([
    chart({
      ...base, title: "Each unit's fate",
      data: { values: units.flatMap((unit) => fates.map((fate, order) => ({ label: unit.label, fate, order, chance: unit[fate], tip: `${unit.label}\n${fate}: ${percent(unit[fate])}` }))) },
      encoding: {
        y, x: shareAxis("chance", null), order: { field: "order" }, tooltip: { field: "tip" },
        color: { field: "fate", scale: { domain: fates, range: [colours.green, colours.sky, colours.gold, colours.black] }, legend: { columns: 2 } },
      },
    }),
    chart({
      ...base, title: "Damage that it deals",
      data: { values: units.map((unit) => ({ ...unit, tip: `${unit.label}, doctrine ${unit.doctrine}\ndeals ${unit.mean_dealt.toFixed(1)}, loses ${unit.mean_lost.toFixed(1)} of ${unit.full}` })) },
      encoding: {
        y, x: { field: "mean_dealt", type: "quantitative", title: null }, tooltip: { field: "tip" },
        color: { field: "side", scale: { range: [colours.blue, colours.orange] }, legend: { columns: 1, labelExpr: "'side ' + datum.value" } },
      },
    }),
  ]);
}

function drawBattles(tables) {
  if (!(tables.battle_units?.total > 0)) return;
  sectionByChoice("Unit by unit", "Means over all the trials of one battle. battle_units.csv has every battle.",
    records(tables.battle_units), (row) => `${row.system}: ${row.matchup}`, battleCharts);
}

function aimsChart(rows) {
  const values = rows.filter((row) => row.a_aim).map((row) => ({
    ...row, text: percent(row.a_score), isBest: row.a_best === "true" && row.b_best === "true",
    tip: `${row.a} at the ${row.a_aim}, ${row.b} at the ${row.b_aim}\n${row.mean_rounds.toFixed(1)} rounds; ${percent(row.ends_by_ruin)} end by a ruin`,
  }));
  const axis = (field, name, more) => ({ field, type: "ordinal", sort: distinct(values, field), title: `${name} aims at`, axis: { labelAngle: 0, titleLimit: 220, ...more } });
  const lengths = [[values.find((row) => row.isBest), "best aims"], [rows.find((row) => !row.a_aim), "no locations"]]
    .map(([row, label]) => ({ label, rounds: row.mean_rounds, tip: `${row.mean_rounds.toFixed(1)} rounds` }));
  return sideBySide([
    chart({
      height: 220, data: { values }, encoding: { y: axis("a_aim", rows[0].a), x: axis("b_aim", rows[0].b, { orient: "top" }), tooltip: { field: "tip" } },
      layer: [
        { mark: { type: "rect", stroke: "white" }, encoding: { color: { field: "a_score", type: "quantitative", legend: null, scale: { domain: [0, 0.5, 1], range: [colours.gold, "#f3f3f3", colours.sky], interpolate: "lab" } } } },
        { transform: [{ filter: "datum.isBest" }], mark: { type: "rect", fill: null, stroke: colours.black, strokeWidth: 2 } },
        { mark: { type: "text", color: colours.black, fontSize: 13 }, encoding: { text: { field: "text" } } },
      ],
    }),
    chart({
      title: "How long it lasts", height: 70, data: { values: lengths }, mark: "bar",
      encoding: { y: { field: "label", title: null }, x: { field: "rounds", type: "quantitative" }, tooltip: { field: "tip" } },
    }),
  ]);
}

function drawAims(tables) {
  if (!tables["aims.csv"]) return;
  const rows = records(tables["aims.csv"]);
  const whole = rows.slice(0, rows.findLastIndex((row) => !row.a_aim) + 1);
  sectionByChoice("Where to aim", "Each cell is the score of the row's fighter. The frame marks each one's best aim.", whole, (row) => row.matchup, aimsChart);
}
