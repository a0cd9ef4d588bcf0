/* global element, aside, section, records, colours */
/* exported drawReplay */

const terrains = { ".": ["open", "#f6f4ec"], "~": ["difficult", "#ddd0a8"], "^": ["cover", "#b5d3ad"], X: ["impassable", "#a9c4d6"], "#": ["wall", "#5b636b"], "=": ["gate", "#9b7443"] };
const typeLetters = { infantry: "", ranged: "R", hybrid: "H", cavalry: "C", artillery: "A" };

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const columnName = (x) => (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
const square = (x, y, fill, tip) => shape("rect", { x, y, width: 1, height: 1, fill }, shape("title", {}, tip));
const label = (x, y, text, size, fill) => shape("text", { x, y, fill, "font-size": size, "text-anchor": "middle", "dominant-baseline": "central" }, text);

function groundLayer({ x, y, width, depth, map, objective_x, objective_y }) {
  const layer = shape("g", {}, shape("rect", { x, y, width, height: depth, fill: terrains["."][1] }));
  [...(map ?? "")].forEach((symbol, i) => {
    if (symbol !== ".") layer.append(square(i % width, Math.floor(i / width), terrains[symbol][1], terrains[symbol][0]));
  });
  const line = (path) => shape("path", { d: path, stroke: "#0002", "stroke-width": 0.03 });
  for (let column = x; column < x + width; ++column) layer.append(line(`M${column} ${y}v${depth}`), label(column + 0.5, y - 0.4, columnName(column), 0.4, "#58636e"));
  for (let row = y; row < y + depth; ++row) layer.append(line(`M${x} ${row}h${width}`), label(x - 0.55, row + 0.5, row + 1, 0.4, "#58636e"));
  if (objective_x !== null) layer.append(label(objective_x + 0.5, objective_y + 0.5, "★", 0.8, colours.gold));
  return layer;
}

function thingShape({ thing, x, y, health }) {
  if (health === 0) return square(x, y, terrains["~"][1], `an opened ${thing}`);
  if (health !== null) return label(x + 0.5, y + 0.5, health, 0.45, "white");
  return shape("rect", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94, fill: "none", stroke: terrains["="][1], "stroke-width": 0.12 }, shape("title", {}, thing));
}

function unitShape({ tag, unit, type, x, y, facing, health, full, broken }) {
  const fill = tag.startsWith("a") ? colours.blue : colours.orange;
  return shape("g", { class: "unit", transform: `translate(${x + 0.5} ${y + 0.5})`, opacity: broken ? 0.45 : 1 },
    shape("title", {}, `${tag} ${unit}: health ${health} of ${full}${broken ? ", broken" : ""}`),
    shape("path", { d: "M-.38 .38V-.24L0-.48 .38-.24V.38Z", fill, transform: `rotate(${90 * facing})` }),
    label(0, -0.04, tag + typeLetters[type], 0.27, "white"),
    shape("rect", { x: -0.28, y: 0.16, width: (0.56 * health) / full, height: 0.08, fill: "white" }));
}

function drawReplay(tables) {
  const [ground] = records(tables.ground);
  const [units, things, events] = [tables.units, tables.things, tables.events].map(records);
  const first = units[0].round;
  const last = Math.max(units.at(-1).round, ...events.slice(-1).map((event) => event.round));
  const pieces = shape("g", {});
  const field = shape("svg", { id: "field", viewBox: `${ground.x - 1.1} ${ground.y - 0.8} ${ground.width + 1.2} ${ground.depth + 0.9}` }, groundLayer(ground), pieces);
  const title = element("strong");
  const story = element("div", { id: "story" });
  const slider = element("input", { type: "range", min: first, max: last, value: first, ariaLabel: "Round", oninput: () => show(Number(slider.value)) });
  function show(wanted) {
    const round = slider.value = Math.max(first, Math.min(last, wanted));
    const isNow = (row) => row.round === round;
    title.textContent = round === 0 ? "Deployment" : `After round ${round} of ${last}`;
    pieces.replaceChildren(...things.filter(isNow).map(thingShape), ...units.filter(isNow).map(unitShape));
    story.replaceChildren(...events.filter(isNow).map((event) => element("p", {}, event.text)));
  }
  const button = (id, text, by) => element("button", { id, onclick: () => show(Number(slider.value) + by) }, text);
  section("The field", "A unit points the way that it faces, and its white bar is its health. R is ranged, H hybrid, C cavalry and A artillery.",
    element("div", { className: "stepper" }, button("back", "◀ Back", -1), slider, button("next", "Next ▶", 1), title),
    element("div", { className: "side-by-side" }, field, story),
    ground.map ? aside("Sand is difficult ground, green is cover, blue is impassable, grey is wall and brown is gate. A brown frame is equipment.") : "");
  show(first);
}
