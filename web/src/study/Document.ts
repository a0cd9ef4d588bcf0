// Edits a study's text in place, so that its comments, order and spelling stay as their author left them.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Path, Respelling } from "../engine/protocol";
import { distinct } from "../ui/lists";
import { dotted, type Entries, inlineText, keyText, pairText } from "./toml";

type Holder = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

/** A heading, a key with its value, or an item of a list. Its path is as the text spells it. */
interface Place {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;
  value?: AST.TOMLContentNode;
}

/** With no `to`, it only inserts. */
interface Splice {
  from: number;
  to?: number;
  text: string;
}

const startsWith = (path: Path, start: Path) => start.length <= path.length && start.every((key, i) => key === path[i]);
const isSame = (x: Path, y: Path) => x.length === y.length && startsWith(x, y);
export const keysOf = (key: AST.TOMLKey): string[] =>
  key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));
const valueText = (value: string | Entries) => (typeof value === "string" ? value : inlineText(value));
const linesOf = (entries: Entries) => entries.map((entry) => `\n${pairText(entry)}`).join("");

function placesIn(top: AST.TOMLTopLevelTable): Place[] {
  const places: Place[] = [];
  const addValue = (path: Path, node: Place["node"], value: AST.TOMLContentNode) => {
    places.push({ path, node, value });
    if (value.type === "TOMLInlineTable") addBody(path, value);
    if (value.type === "TOMLArray") value.elements.forEach((item, i) => addValue([...path, String(i)], item, item));
  };
  const addBody = (path: Path, holder: Holder) => {
    for (const node of holder.body) {
      if (node.type === "TOMLKeyValue") {
        addValue([...path, ...keysOf(node.key)], node, node.value);
      } else {
        places.push({ path: node.resolvedKey.map(String), node });
        addBody(node.resolvedKey.map(String), node);
      }
    }
  };
  addBody([], top);
  return places;
}

/** The keys of a table that is written on one line. */
export function entriesOf(inline: string): Entries {
  const text = `row = ${inline}`;
  const [row] = parseTOML(text).body[0].body;
  if (row?.type !== "TOMLKeyValue" || row.value.type !== "TOMLInlineTable") return [];
  return row.value.body.map(({ key, value }) => [keysOf(key).join("."), text.slice(...value.range)]);
}

/** A value, or the items of a list, as a flag would have it. */
export const plainText = (toml: string): string => String(new Document(`value = ${toml}`).read(["value"]));

/** Paths are in the engine's standard spelling. Every call throws if the text is not TOML, or would not be. */
export class Document {
  #text = "";
  #top!: AST.TOMLTopLevelTable;
  #places: Place[] = [];
  #spellings: Map<string, string>;

  constructor(text: string, respellings: readonly Respelling[] = []) {
    this.#spellings = new Map(respellings.map(({ path, typed }) => [JSON.stringify(path), String(typed)]));
    // The parser gives no extent to a number that ends the text.
    this.#parse(text === "" || text.endsWith("\n") ? text : `${text}\n`);
  }

  get text(): string {
    return this.#text;
  }

  has(path: Path): boolean {
    return this.#under(this.#spelled(path)).length > 0;
  }

  /** Undefined for a table with a heading, or of dotted keys. */
  read(path: Path): unknown {
    const value = this.#at(this.#spelled(path))?.value;
    return value && getStaticTOMLValue(value);
  }

  /** The keys of a table, or the numbers of a list's items. */
  keys(path: Path): string[] {
    return this.#keys(this.#spelled(path));
  }

  /** A table as it is written, with any tables inside it put on one line. */
  entries(path: Path): Entries {
    return this.#entries(this.#spelled(path));
  }

  set(path: Path, value: string | Entries): void {
    const typed = this.#spelled(path);
    const present = this.#at(typed)?.value;
    if (!present) {
      this.#setAll(typed.slice(0, -1), [[typed.at(-1) ?? "", value]]);
      return;
    }
    // Comments inside a list go to the end of its line.
    const [from, to] = present.range;
    const comments = this.#top.parent.comments
      .filter(({ range }) => range[0] > from && range[0] < to)
      .map(({ range }) => ` ${this.#text.slice(...range)}`);
    this.#splice([
      { from, to, text: valueText(value) },
      { from: this.#lineEnd(to), text: comments.join("") },
    ]);
  }

  /** Replaces these keys of a table, and adds those that it lacks. */
  setAll(table: Path, rows: readonly (readonly [string, string | Entries])[]): void {
    this.#setAll(
      this.#spelled(table),
      rows.map(([name, entries]) => [this.#spelled([...table, name]).at(-1) ?? name, entries]),
    );
  }

  /** Adds a table to a list of them. One that the engine knows by name, as it does a match-up, can then be reached by that. */
  append(list: Path, entries: Entries, name?: string): void {
    const typed = this.#spelled(list);
    const present = this.#at(typed)?.value;
    const isList = present ? present.type === "TOMLArray" : !this.has(list) || this.#isHeadedItem([...typed, "0"]);
    if (!isList && name !== undefined) {
      this.set([...list, name], entries);
      return;
    }
    if (name !== undefined) this.#spellings.set(JSON.stringify([...list, name]), String(this.keys(list).length));
    if (present?.type === "TOMLArray") this.#splice([this.#afterLastItem(present, inlineText(entries))]);
    else if (this.#holderOf(typed).holder.type === "TOMLInlineTable") this.set(list, `[${inlineText(entries)}]`);
    else this.#splice([this.#newBlock(typed, `[[${this.#headingOf(typed)}]]${linesOf(entries)}`)]);
  }

  /** The table that it was in stays, even if that is then empty. */
  remove(path: Path): void {
    const typed = this.#spelled(path);
    if (!this.has(path)) return;
    const wasItem = this.#isHeadedItem(typed) || this.#at(typed)?.node.parent.type === "TOMLArray";
    this.#removeAll(typed.slice(0, -1), new Set(typed.slice(-1)));
    if (path.length > 2 && !wasItem && !this.has(path.slice(0, -1))) this.set(path.slice(0, -1), []);
  }

  removeAll(table: Path, keys: readonly string[]): void {
    this.#removeAll(this.#spelled(table), new Set(keys.flatMap((key) => this.#spelled([...table, key]).slice(-1))));
  }

  /** Gives keys of a table new names, all at once, so that two may change places. */
  rename(table: Path, names: ReadonlyMap<string, string>): void {
    const typed = this.#spelled(table);
    const byTyped = new Map([...names].map(([from, to]) => [this.#spelled([...table, from]).at(-1), to]));
    this.#splice(
      this.#under(typed).flatMap(({ node, path }) => {
        const name = byTyped.get(path[typed.length]);
        const part = name !== undefined && "key" in node ? node.key.keys.at(typed.length - path.length) : undefined;
        return part ? [{ from: part.range[0], to: part.range[1], text: keyText(name ?? "") }] : [];
      }),
    );
    this.#spellings = new Map(
      [...this.#spellings].flatMap(([standard, spelling]) => {
        const path = JSON.parse(standard) as string[];
        const name = startsWith(path, table) ? names.get(path[table.length] ?? "") : undefined;
        if (name === undefined) return [[standard, spelling]];
        return path.length > table.length + 1 ? [[JSON.stringify(path.with(table.length, name)), spelling]] : [];
      }),
    );
  }

  #parse(text: string) {
    [this.#top] = parseTOML(text).body;
    this.#places = placesIn(this.#top);
    this.#text = text;
  }

  #splice(splices: Splice[]) {
    const parts: string[] = [];
    let done = 0;
    for (const { from, to = from, text } of splices.sort((x, y) => x.from - y.from)) {
      parts.push(this.#text.slice(done, Math.max(done, from)), text);
      done = Math.max(done, to);
    }
    this.#parse(parts.join("") + this.#text.slice(done));
  }

  #spelled(path: Path): Path {
    return path.map((key, i) => this.#spellings.get(JSON.stringify(path.slice(0, i + 1))) ?? key);
  }
  #under(path: Path) {
    return this.#places.filter((place) => startsWith(place.path, path));
  }
  #at(path: Path) {
    return this.#places.find((place) => isSame(place.path, path));
  }
  #isHeadedItem(path: Path) {
    const node = this.#at(path)?.node;
    return node?.type === "TOMLTable" && node.kind === "array";
  }

  #lineEnd(offset: number) {
    return offset + this.#text.slice(offset).search(/\r?\n|$/);
  }

  #keys(path: Path) {
    return distinct(this.#under(path).flatMap((place) => place.path.slice(path.length, path.length + 1)));
  }

  #entries(path: Path): Entries {
    return this.#keys(path).map((key) => {
      const value = this.#at([...path, key])?.value;
      return [key, value ? this.#text.slice(...value.range) : inlineText(this.#entries([...path, key]))];
    });
  }

  /** The innermost table with a heading or braces that the path is in, or is. */
  #holderOf(path: Path): { holder: Holder; depth: number } {
    let found: { holder: Holder; depth: number } = { holder: this.#top, depth: 0 };
    for (const { path: at, node, value } of this.#places) {
      const holder = value ?? node;
      if (
        (holder.type === "TOMLTable" || holder.type === "TOMLInlineTable") &&
        at.length > found.depth &&
        startsWith(path, at)
      )
        found = { holder, depth: at.length };
    }
    return found;
  }

  /** A heading has no numbers for the lists on its way. */
  #headingOf(path: Path) {
    const { holder, depth } = this.#holderOf(path);
    return dotted([...(holder.type === "TOMLTable" ? keysOf(holder.key) : []), ...path.slice(depth)]);
  }

  #afterLastItem(braces: AST.TOMLInlineTable | AST.TOMLArray, text: string): Splice {
    const last = (braces.type === "TOMLArray" ? braces.elements : braces.body).at(-1);
    if (last) return { from: last.range[1], text: `, ${text}` };
    return { from: braces.range[0] + 1, text: braces.type === "TOMLArray" ? text : ` ${text} ` };
  }

  /** It goes after its nearest kin, which also keeps it inside the right item of a list. */
  #newBlock(path: Path, block: string): Splice {
    for (let shared = path.length; shared > 0; --shared) {
      const kin = this.#under(path.slice(0, shared)).findLast(({ node }) => node.type === "TOMLTable");
      if (kin) return { from: this.#lineEnd(kin.node.range[1]), text: `\n\n${block}` };
    }
    const end = this.#text.trimEnd().length;
    return { from: end, to: this.#text.length, text: `${end > 0 ? "\n\n" : ""}${block}\n` };
  }

  #setAll(table: Path, rows: (readonly [string, string | Entries])[]) {
    this.#removeAll(table, new Set(rows.map(([key]) => key)));
    const obstacle = this.#places.find(
      ({ path, value }) => value?.type === "TOMLValue" && startsWith(table, path),
    )?.value;
    if (obstacle) this.#splice([{ from: obstacle.range[0], to: obstacle.range[1], text: "{}" }]);

    const { holder, depth } = this.#holderOf(table);
    const rest = table.slice(depth);
    const pairs = rows.map(([key, value]) => `${dotted([...rest, key])} = ${valueText(value)}`);
    if (holder.type === "TOMLInlineTable") {
      this.#splice([this.#afterLastItem(holder, pairs.join(", "))]);
      return;
    }

    const own = holder.body.filter((node) => node.type === "TOMLKeyValue");
    const kin = own.findLast((node) => rest.length === 0 || keysOf(node.key)[0] === rest[0]);
    const areTables = rows.every(([, value]) => typeof value !== "string");
    const hasHeadedRows = this.#under(table).some(
      ({ node, path }) => node.type === "TOMLTable" && path.length > table.length,
    );
    if (areTables && (table.length === 0 || (!kin && (rest.length > 0 || hasHeadedRows)))) {
      const blocks = rows.map(([key, value]) => `[${this.#headingOf([...table, key])}]${linesOf(value as Entries)}`);
      this.#splice([this.#newBlock([...table, rows[0]?.[0] ?? ""], blocks.join("\n\n"))]);
    } else if (rest.length > 0 && !kin) {
      this.#splice([
        this.#newBlock(
          table,
          `[${this.#headingOf(table)}]${linesOf(rows.map(([key, value]) => [key, valueText(value)]))}`,
        ),
      ]);
    } else if (kin ?? holder.type === "TOMLTable") {
      this.#splice([{ from: this.#lineEnd((kin ?? holder).range[1]), text: `\n${pairs.join("\n")}` }]);
    } else {
      // The first key of the top level goes below the comment that opens the file.
      this.#splice([{ from: /^(#.*\n)*\n/.exec(this.#text)?.[0].length ?? 0, text: `${pairs.join("\n")}\n\n` }]);
    }
  }

  #removeAll(table: Path, keys: Set<string>) {
    const removed = new Set(
      this.#under(table)
        .filter(({ path }) => path.length > table.length && keys.has(path[table.length] ?? ""))
        .map(({ node }) => node as AST.TOMLNode),
    );
    const isInsideRemoved = (node: AST.TOMLNode): boolean =>
      node.parent !== null && (removed.has(node.parent) || isInsideRemoved(node.parent));
    const braces = new Set<AST.TOMLInlineTable>();
    const splices: Splice[] = [];
    for (const node of removed) {
      if (isInsideRemoved(node)) continue;
      const [start, end] = node.range;
      if (node.parent?.type === "TOMLInlineTable") {
        braces.add(node.parent);
      } else if (node.parent?.type === "TOMLArray") {
        splices.push({ from: start, to: end + (/^\s*,? */.exec(this.#text.slice(end))?.[0].length ?? 0), text: "" });
      } else {
        // Its whole lines go, and a heading takes the gap above it along.
        const from = this.#text.lastIndexOf("\n", start) + 1;
        const gap = Number(node.type === "TOMLTable" && this.#text.endsWith("\n\n", from));
        splices.push({ from: from - gap, to: this.#text.indexOf("\n", end) + 1 || this.#text.length, text: "" });
      }
    }
    for (const { body, range } of braces) {
      const kept = body
        .filter((item) => !removed.has(item))
        .map((item) => this.#text.slice(...item.range))
        .join(", ");
      splices.push({ from: range[0] + 1, to: range[1] - 1, text: kept && ` ${kept} ` });
    }
    if (splices.length > 0) this.#splice(splices);
  }
}
