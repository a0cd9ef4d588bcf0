/* global wholeTicks, section, percent, distinct, records, shareAxis, chart, sideBySide, sectionByChoice */
/* exported drawCampaign */

const cycleAxis = { field: "cycle", type: "quantitative", axis: wholeTicks, scale: { nice: false, zero: false } };
const planColour = (rows) => ({ field: "plan", type: "nominal", sort: distinct(rows, "plan"), legend: { columns: 3, symbolOpacity: 1 } });

function spreadChart(rows, measure, title) {
  const shown = (number) => number.toLocaleString("en-US", { maximumFractionDigits: 1 });
  const values = rows.map((row) => ({
    plan: row.plan, cycle: row.cycle, mean: row[`${measure}_mean`], low: row[`${measure}_p05`], high: row[`${measure}_p95`],
  })).map((row) => ({ ...row, tip: `${row.plan}, cycle ${row.cycle}\nmean ${shown(row.mean)}; 5% to 95%: ${shown(row.low)} to ${shown(row.high)}` }));
  const y = (field) => ({ field, type: "quantitative", title: null });
  return chart({
    title, height: 200, data: { values }, encoding: { x: cycleAxis, color: planColour(rows) },
    layer: [
      { mark: { type: "area", opacity: 0.15 }, encoding: { y: y("low"), y2: { field: "high" } } },
      { mark: { type: "line", point: true }, encoding: { y: y("mean"), tooltip: { field: "tip" } } },
    ],
  });
}

function chanceChart(rows, field, title) {
  return chart({
    title, height: 200, mark: { type: "line", point: true },
    data: { values: rows.map((row) => ({ ...row, tip: `${row.plan}, cycle ${row.cycle}: ${percent(row[field])}` })) },
    encoding: { x: cycleAxis, y: shareAxis(field, null), color: planColour(rows), tooltip: { field: "tip" } },
  });
}

function veterancyChart(rows) {
  const order = distinct(rows, "veterancy");
  return chart({
    height: 220, mark: "bar",
    data: { values: rows.map((row) => ({ ...row, order: order.indexOf(row.veterancy), tip: `cycle ${row.cycle}: ${row.mean_count.toFixed(2)} ${row.veterancy} ${row.unit}` })) },
    encoding: {
      x: { field: "cycle", type: "ordinal", axis: { labelAngle: 0, labelOverlap: true } }, y: { field: "mean_count", type: "quantitative", title: "units" },
      color: { field: "veterancy", sort: order, legend: { columns: 3 } }, order: { field: "order" }, tooltip: { field: "tip" },
    },
  });
}

function drawCampaign(tables) {
  const rows = records(tables["campaign.csv"]);
  const hasBattles = rows[0].trials !== null;
  const caption = hasBattles ? "Lines are means at the end of each cycle, and bands hold 90% of campaigns." : "At the end of each cycle.";
  section("Gold", caption, sideBySide([spreadChart(rows, "treasury", "Treasury, in gp"), spreadChart(rows, "debt", "Debt, in gp")]));
  if (hasBattles) {
    section("Fortunes", caption,
      sideBySide([spreadChart(rows, "victories", "Victories so far"), spreadChart(rows, "units", "Units in the force")]),
      sideBySide([chanceChart(rows, "broke", "Has failed to pay its upkeep"), chanceChart(rows, "survives", "Has any unit")]));
  }
  const ranked = records(tables["campaign_units.csv"]).filter((row) => row.veterancy);
  if (ranked.length > 0) sectionByChoice("Veterancy", "The mean number of units of each veterancy.", ranked, (row) => row.plan, veterancyChart);
}
