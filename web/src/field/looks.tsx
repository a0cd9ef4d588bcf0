// How each terrain is drawn. Each has a mark as well as a colour.
import type { Terrain } from "./board";

/** Paths in a square of side 1. */
interface Look {
  lines?: string;
  solids?: string;
  /** The style sheet has a colour for its marks. Otherwise they are faint ink. */
  isInColour?: boolean;
}

const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;
const wave = (y: number) => `M0 ${y}q.125-.1 .25 0t.25 0t.25 0t.25 0`;
const fir = (x: number, y: number) => `M${x} ${y}l.13 .2h-.06l.11 .18h-.15v.09h-.06v-.09h-.15l.11-.18h-.06z`;
const reeds = (x: number, y: number) => `M${x} ${y}v-.26m-.06 .26l-.08-.18m.2 .18l.08-.18m-.32 .18h.36`;
const cobble = (x: number, y: number) =>
  `M${x} ${y}h.24q.05 0 .05 .05v.08q0 .05-.05 .05h-.24q-.05 0-.05-.05v-.08q0-.05 .05-.05`;

/** The ready terrains. The first six are the sorts too. */
const looks = new Map<string, Look>(
  Object.entries({
    open: {},
    difficult: {
      solids:
        "M.16 .42l.08-.17 .13 .03 .06 .14zM.5 .8l.07-.2 .16-.03 .11 .23z" +
        oval(0.7, 0.3, 0.05) +
        oval(0.27, 0.7, 0.045),
    },
    cover: { lines: "M.5 .24l.21 .08v.18q0 .17-.21 .28q-.21-.11-.21-.28v-.18z" },
    impassable: { lines: "M.3 .3l.4 .4m0-.4l-.4 .4" },
    wall: { lines: "M0 .5h1M.3 0v.5M.7 .5v.5" },
    gate: { lines: "M.25 0v1M.5 0v1M.75 0v1" },
    hill: {
      lines: "M.08 .74Q.26 .3 .4 .3T.72 .74M.62 .5Q.74 .36 .92 .74",
      solids: "M.4 .3Q.54 .3 .72 .74H.5Q.52 .48 .4 .3z",
      isInColour: true,
    },
    river: { lines: wave(0.17) + wave(0.5) + wave(0.83), isInColour: true },
    ford: {
      lines: "M.08 .3q.06-.07 .12 0t.12 0M.68 .72q.06-.07 .12 0t.12 0",
      solids: oval(0.56, 0.17, 0.12, 0.08) + oval(0.48, 0.5, 0.14, 0.09) + oval(0.4, 0.83, 0.12, 0.08),
      isInColour: true,
    },
    woods: { solids: fir(0.29, 0.08) + fir(0.7, 0.42), isInColour: true },
    marsh: { lines: `${reeds(0.3, 0.42)}${reeds(0.68, 0.84)}M.64 .28h.2M.14 .72h.2`, isInColour: true },
    road: {
      solids: [
        cobble(0.12, 0.08),
        cobble(0.62, 0.08),
        cobble(0.38, 0.41),
        cobble(0.12, 0.74),
        cobble(0.62, 0.74),
        cobble(-0.12, 0.41),
        cobble(0.88, 0.41),
      ].join(""),
      isInColour: true,
    },
  }),
);

/** From violet to orange, which the ready terrains leave free. A name has the same one on every page. */
function hueOf(name: string): number {
  let hash = 0;
  for (const letter of name) hash = (31 * hash + (letter.codePointAt(0) ?? 0)) % 131;
  return 255 + hash;
}

function Marks({ look, colour }: { look: Look; colour?: string }) {
  return (
    <g style={{ color: colour ?? "var(--ink)" }} opacity={colour === undefined ? 0.38 : 0.85}>
      <path class="lines" d={look.lines} />
      <path class="solids" d={look.solids} />
    </g>
  );
}

/** A study's own terrain shows its letter, beside the mark of its sort. */
function OwnTile({ terrain: { terrain, letter, sort } }: { terrain: Terrain }) {
  const hasMark = sort !== "open";
  return (
    <>
      <rect width={1} height={1} style={{ fill: `hsl(${hueOf(terrain)} var(--own-tone))` }} />
      <g transform="translate(.4 .4) scale(.6)">
        <Marks look={looks.get(sort) ?? {}} />
      </g>
      <text transform={hasMark ? "translate(.3 .32) scale(.052)" : "translate(.5 .5) scale(.06)"}>{letter}</text>
    </>
  );
}

export function TerrainTile({ terrain }: { terrain: Terrain }) {
  const name = terrain.terrain;
  const look = looks.get(name);
  return (
    <g class="terrain">
      {look ? (
        <>
          <rect width={1} height={1} fill={`var(--${name})`} />
          <Marks look={look} colour={look.isInColour ? `var(--${name}-mark)` : undefined} />
        </>
      ) : (
        <OwnTile terrain={terrain} />
      )}
    </g>
  );
}

export function Swatch({ terrain }: { terrain: Terrain }) {
  return (
    <svg class="swatch terrain-swatch" viewBox="0 0 1 1" aria-hidden="true">
      <TerrainTile terrain={terrain} />
    </svg>
  );
}
