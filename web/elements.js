/* exported element, aside, section, percent, distinct, records, picker, sectionByChoice, sortableTable */
// Text only ever enters the page as a text node, so no name can become markup.

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function aside(text) {
  return element("p", { className: "aside" }, text);
}

function section(title, caption, ...content) {
  const node = element("section", {}, element("h2", {}, title), aside(caption), ...content);
  document.querySelector("main").append(node);
  return node;
}

function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${(100 * share).toFixed(1)}%`;
}

function distinct(rows, column) {
  return [...new Set(rows.map((row) => row[column]))];
}

/** A table's rows as objects, by column name. */
function records({ columns, rows }) {
  return rows.map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

/** A menu of labels, which calls `choose` with an index. */
function picker(name, labels, choose) {
  const menu = element("select", { ariaLabel: name, onchange: () => choose(menu.selectedIndex) });
  for (const label of labels) menu.append(element("option", {}, label));
  return menu;
}

/** A section that shows one group of rows at a time. */
function sectionByChoice(title, caption, rows, groupOf, draw) {
  const groups = [...new Set(rows.map(groupOf))];
  const holder = element("div");
  const show = (index) => holder.replaceChildren(draw(rows.filter((row) => groupOf(row) === groups[index])));
  section(title, caption, groups.length > 1 ? picker(title, groups, show) : "", holder);
  show(0);
}

function cellText(value) {
  if (typeof value !== "number") return value ?? "";
  return value.toLocaleString("en-US", { maximumFractionDigits: 4 });
}

function sortableTable({ columns, numeric, rows, total }) {
  const mostShown = 300;
  const body = element("tbody");
  const classOf = (column) => (numeric[column] ? "number" : "");
  const fill = (ordered) => body.replaceChildren(...ordered.slice(0, mostShown).map((row) =>
    element("tr", {}, ...row.map((value, i) => element("td", { className: classOf(i) }, cellText(value))))));

  // A formatted figure, such as "1,250" or ">99.9%", sorts by the number in it.
  const sizeOf = (value) => (typeof value === "number" ? value : parseFloat(String(value).replace(/^[^-\d]*|,/g, "")) || 0);
  const sortBy = (column) => {
    const sign = headings[column].ariaSort === "descending" || (!headings[column].ariaSort && !numeric[column]) ? 1 : -1;
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    fill([...rows].sort((x, y) => sign * (numeric[column]
      ? sizeOf(x[column]) - sizeOf(y[column])
      : cellText(x[column]).localeCompare(cellText(y[column])))));
  };
  const headings = columns.map((name, i) =>
    element("th", { className: classOf(i) }, element("button", { onclick: () => sortBy(i) }, name)));

  fill(rows);
  const table = element("table", {}, body);
  if (columns.some((name) => name)) table.prepend(element("thead", {}, element("tr", {}, ...headings)));
  const node = element("div", {}, element("div", { className: "scroll" }, table));
  if (total > mostShown) node.append(aside(`Showing ${mostShown} of ${cellText(total)} rows. The CSV file has them all.`));
  return node;
}
