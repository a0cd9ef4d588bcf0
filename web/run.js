/* global aside, section, percent, distinct, records, colours, shareAxis, chart, sideBySide, matchupExplorer, drawBattles, drawAims */
/* exported drawRun */

/** Names the `count` rows that are furthest out by `distance`, each on its own side of the middle. */
function outlierLabels(rows, count, distance, isOnTheRight) {
  const outliers = [...rows].sort((x, y) => distance(y) - distance(x)).slice(0, count).filter((row) => distance(row) > 0);
  return [true, false].map((right) => ({
    data: { values: outliers.filter((row) => isOnTheRight(row) === right) },
    mark: { type: "text", align: right ? "right" : "left", dx: right ? -8 : 8, limit: 130, color: colours.black },
    encoding: { text: { field: "unit" } },
  }));
}

function ratingChart(system, units) {
  const values = units.map((row) => ({ ...row, tip: `${row.unit}\nrated ${row.rating}, plays like ${row.implied_rating.toFixed(1)}` }));
  const ends = values.flatMap((row) => [row.rating, row.implied_rating]);
  const domain = [Math.floor(Math.min(...ends) - 0.3), Math.ceil(Math.max(...ends) + 0.3)];
  const axis = (field, title) => ({ field, title, type: "quantitative", scale: { domain, nice: false }, axis: { tickMinStep: 1 } });
  return chart({
    title: system, height: 300, data: { values },
    encoding: { x: axis("rating", "the book's rating"), y: axis("implied_rating", "measured strength, as a rating") },
    layer: [
      { data: { values: domain.map((end) => ({ rating: end, implied_rating: end })) }, mark: { type: "line", color: "#8b959f", strokeDash: [4, 3], strokeWidth: 1 } },
      { mark: { type: "circle", size: 70, opacity: 0.8 }, encoding: { tooltip: { field: "tip" } } },
      ...outlierLabels(values, 4, (row) => Math.abs(row.residual), (row) => row.residual > 0),
    ],
  });
}

function systemsChart(calibration) {
  const scores = new Map(calibration.filter((row) => row.system === "3d6").map((row) => [row.unit, row.mean_score]));
  const values = calibration.filter((row) => row.system === "d20" && row.mean_score !== null && scores.has(row.unit)).map((row) => {
    const other = scores.get(row.unit);
    return { unit: row.unit, d20: row.mean_score, other, tip: `${row.unit}\nd20 ${percent(row.mean_score)}, 3d6 ${percent(other)}` };
  });
  return chart({
    height: 340, data: { values },
    encoding: { x: shareAxis("d20", "mean score in d20"), y: shareAxis("other", "mean score in 3d6") },
    layer: [
      { data: { values: [{ d20: 0, other: 0 }, { d20: 1, other: 1 }] }, mark: { type: "line", color: "#8b959f", strokeDash: [4, 3], strokeWidth: 1 } },
      { mark: { type: "circle", size: 70, opacity: 0.8 }, encoding: { tooltip: { field: "tip" } } },
      ...outlierLabels(values, 5, (row) => Math.abs(row.d20 - row.other), (row) => row.d20 > 0.7 || row.other > row.d20),
    ],
  });
}

function drawRun(tables) {
  const calibration = records(tables["calibration.csv"]);
  const matchups = records(tables.matchups);
  const names = tables.names.rows.map(([name]) => name);
  const systems = distinct(matchups, "system");

  const orderIn = (system, rows) => {
    const fits = new Map(calibration.filter((row) => row.system === system).map((row) => [row.unit, row]));
    const fit = (unit) => fits.get(names[unit]) ?? { group: 0, strength: 0 };
    return [...new Set(rows.flatMap((row) => [row.a, row.b]))].sort((x, y) => fit(x).group - fit(y).group || fit(y).strength - fit(x).strength);
  };
  const explorer = section("Who beats whom", "Strongest first. Blue is a win for the row, and orange a loss. Choose a cell to see that fight.",
    ...matchupExplorer(matchups, names, orderIn));
  const [[total]] = tables.size.rows;
  const shown = distinct(matchups, "matchup").length;
  if (shown < total) explorer.append(aside(`This page leaves out all but the first ${shown} of ${total} match-ups. win_rates.csv has them all.`));

  drawBattles(tables);
  drawAims(tables);
  const rated = calibration.filter((row) => row.implied_rating !== null);
  if (rated.length > 0) {
    section("Does the rating predict it?", "A unit above the line is stronger than its rating says. The furthest from it are named.",
      sideBySide(distinct(rated, "system").map((system) => ratingChart(system, rated.filter((row) => row.system === system)))));
  }
  if (systems.includes("d20") && systems.includes("3d6") && calibration.filter((row) => row.system === "d20" && row.matchups > 0).length > 2) {
    section("The two systems side by side", "A unit above the line does better under the 3d6 rules.", systemsChart(calibration));
  }
}
