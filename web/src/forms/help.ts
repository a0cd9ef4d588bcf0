// Words for people. Which keys there are, and what each may hold, is the engine's to say.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Path } from "../engine/protocol";
import type { Side } from "../report/answer";
import { capitalised, spaced } from "../ui/format";

const labels = new Map(
  Object.entries({
    melee: "Melee weapon",
    ranged: "Ranged weapon",
    qualities: "Traits",
    like: "Starts as a copy of",
    av: "Armor value (AV)",
    ov: "Offense (OV)",
    dv: "Defense (DV)",
    con: "Con modifier",
    a_edge: "Side a's edge",
    first: "Acts first",
    budget: "Budget, in gp",
    max_changes: "Most points to change",
    worth_tolerance: "Tolerance in tiers",
    lock: "Stats to leave alone",
    "encounter.units": "Units to choose from",
    "encounter.require": "At least",
    "encounter.cap": "At most",
    "encounter.exclude": "None of",
    "loadouts.cycles": "Cycles kept",
    "loadouts.against": "Army to beat",
    "loadouts.matchup": "On the ground of",
    "prices.size": "Units in an army",
    "prices.fewest_kinds": "Fewest kinds of unit",
    "prices.most_kinds": "Most kinds of unit",
    "prices.step": "Round to, in gp",
    "prices.battles": "Battles for each unit",
    "prices.setting": "Settings to fight in",
    "prices.units": "Units to price",
    "prices.cap": "At most",
    "prices.exclude": "Units to leave out",
    "prices.pin": "Prices to keep",
    "prices.matchup": "On the ground of",
    "balance.price_battles": "Battles for a price",
    "check.price_tolerance": "Tolerance in prices",
    "search.battles": "Battles to search with",
    "search.fixes": "Fixes to try",
    "matchups.health": "Health left",
    "matchups.strength": "Unit Strength left",
    strength_left: "Unit Strength left",
    "units.targets": "Goes first for",
    "units.arrives": "Arrives in round",
    a_holds: "Tile for side a to hold",
    b_holds: "Tile for side b to hold",
    a_escapes: "Units of side a to escape",
    b_escapes: "Units of side b to escape",
    a_destroys: "Unit for side a to destroy",
    b_destroys: "Unit for side b to destroy",
    until: "Last round",
    "terrain.cost": "Movement to leave",
    "terrain.movement": "Movement gained",
    "terrain.can_enter": "Can be entered",
    d20: "d20",
    "3d6": "3d6",
  }),
);

const hints = new Map(
  Object.entries({
    health_left: "A number, or a share such as 50%",
    strength_left: "3d6; follows from health",
    "matchups.health": "A number, or a share such as 50%",
    "matchups.strength": "3d6; follows from health",
    "matchups.engaged": "Enemies' tags, such as b1, b2",
    "matchups.round": "The round in progress",
    "matchups.turn": "The side about to act",
    "ancestries.tier": "Added to its units' rating",
    "ancestries.troops": "3d6: in one unit",
    "ancestries.level": "3d6",
    "ancestries.av": "3d6",
    "qualities.tier": "Added to its units' rating",
    "qualities.grade": "Of its units' weapons",
    distance: "d20: tiles apart",
    first: "d20",
    volleys: "3d6: rounds of shooting",
    angle: "3d6: where side a strikes side b",
    room: "d20: tiles that a skirmisher may give up",
    search_budget: "With the doctrine lookahead: the work that it may take, in plain battles",
    play: "With best, each side picks its best stance or plan",
    objective: "A tile to take, or a wall to break, such as C5",
    defender: "Passes gates, and holds the objective",
    retreat_after: "A round",
    retreat_at: "A share lost, such as 40%",
    leadership: "3d6",
    deploy: "as_listed, or the units that go first",
    seed: "Picks the dice",
    trials: "For each match-up",
    settings: "Names such as night, for effects to ask about",
    "balance.peers": "Whom it is measured against",
    "balance.max_changes": "A point is 1 in one of its numbers",
    "balance.tolerance": "In tiers",
    "balance.price_battles": "0 finds no price, which is quicker",
    cost_multiple: "Multiplies all that a unit costs",
    free_if_innate: "No charge if its ancestry has it",
    "prices.size": "About as many as you play with",
    "prices.fewest_kinds": "In each random army",
    "prices.most_kinds": "In each random army",
    "prices.step": "Each price is a multiple of this",
    "prices.battles": "Used when Effort is the study's",
    "prices.setting": "Each in turn, such as night",
    "prices.units": "By default, all",
    "prices.cap": "The most of a unit that an army may have",
    "prices.exclude": "They keep their costs, and do not fight",
    "prices.pin": "Such as spears = 100. The rest follow from these",
    "prices.matchup": "Each one's map and terms in turn; by default open ground",
    "expect.unit": "Its price must be from min to max",
    "loadouts.budget": "With one, it says which army to buy",
    "loadouts.cycles": "Upkeep is paid for each after the first",
    "check.price_tolerance": "0.1 lets a price move by a tenth",
    "check.tolerance": "0.01 lets 50% move to 51%",
    "check.guard": "Verdicts and prices to keep as well",
    "check.max_trials": "For a number that is in doubt",
    "loadouts.opponents": "Whom each build fights; by default the common ancestries",
    "loadouts.qualities": "Those that may be bought",
    "fighters.damage": "Dice, such as 2d6+1",
    "campaign.units": "Whom it happens to",
    "campaign.force": "The units that it begins with",
    "campaign.income": "Each cycle",
    "campaign.recovery": "Health regained each cycle",
    "campaign.every": "Repeats after so many cycles",
    "units.targets": "Units, or sorts of unit, the most wanted first",
    "units.guards": "A unit of its side, or a tile such as C5",
    "units.arrives": "Until then it is off the field",
    "units.arrives_at": "A tile; by default its place on the map, or its own edge",
    a_holds: "Such as C5. It wins if it stands there as the last round ends",
    b_holds: "Such as C5. It wins if it stands there as the last round ends",
    a_escapes: "It wins once so many have left by the enemy's edge",
    b_escapes: "It wins once so many have left by the enemy's edge",
    a_destroys: "It wins once no such enemy is left",
    b_destroys: "It wins once no such enemy is left",
    until: "If only one side has a mission, the other wins by lasting until then",
    "terrain.letter": "Stands for it in a map's text",
    "terrain.difficult": "It slows a unit, and counts as in_difficult",
    "terrain.cost": "By default 1, or more if it is difficult",
    "terrain.movement": "By a unit that sets out from it",
    "terrain.only_for": "If any are listed, no others may enter",
    "terrain.barred_to": "These may not enter",
    "terrain.cover": "It cannot be shot into",
    "terrain.blocks_sight": "Shots do not pass over it",
    "terrain.overlooks": "Nothing blocks the sight to or from it",
    "terrain.structure": "It can be battered down",
    "terrain.effects": "For the unit that stands on it",
  }),
);

/** For the house rules whose names do not say enough. */
const ruleHints = new Map(
  Object.entries({
    retaliations: "In a round, for each front that a unit has",
    charge_gives_advantage: "To the unit that charges",
    brace_gives_advantage: "To the unit that has braced",
    natural_20_from: "The lowest face that counts as a 20; with 21, none does",
    natural_1_misses: "Whatever the attack's total",
    least_after_reduction: "The least damage of any hit",
    artillery_scatters: "Its shots may land on another tile",
    artillery_lobs: "It needs no line of sight",
    units_block_sight: "Shots do not pass over units",
    shoots_into_melee: "An engaged unit may be shot at",
    mans_walls: "A defender right behind its wall sees over it, and is seen",
    wall_defense: "Against a shot over the wall that a unit mans",
    retaliates_to_flanks: "A unit strikes back at its flanks too",
    parting_attacks: "A unit that leaves a melee is struck",
    allows_pursuit: "A broken unit may be chased",
    cut_off_shatters: "A broken unit with no way out shatters",
    flyers_always_escape: "A broken flyer gets away",
    guard_reach: "Tiles that a unit may stray from what it guards",
    structure_grade: "Weapons of this grade ignore a structure's damage reduction",
    most_beside: "Units that may join against one enemy, besides the one that it faces",
    av_per_armor_tier: "Armor value that each tier adds",
  }),
);

export const diceHint = "Or dice, such as 2d6+1";

export const effectMeanings = new Map(
  Object.entries({
    attack: "Changes its attack when it strikes.",
    damage: "Changes the damage of its blows, by a number or by dice such as 2d6.",
    advantage: "It keeps the better of two attack dice.",
    disadvantage: "It keeps the worse of two attack dice.",
    defense: "Changes its defense when it is struck.",
    morale: "Changes its morale checks.",
    reduction: "Takes that much off each blow at it.",
    "extra attack": "It strikes again on its own turn.",
    inflicts: "A hit gives the target a trait, such as poisoned.",
    drains: "A hit heals it.",
    crumbles: "A failed morale check costs it health, and it stands.",
    bleeds: "It loses health as its turn begins.",
    heals: "It regains health as its turn begins.",
    ignores: "That trait or terrain does not touch it.",
    roll: "Changes its roll in 3d6. Only this and ignores count there.",
    "takes half damage": "Blows at it are halved, before any reduction.",
    "takes double damage": "Blows at it are doubled, before any reduction.",
    "takes no damage": "Blows at it do no harm. Give it a condition or a limit.",
    "cannot retaliate": "It does not strike back at an attack.",
    "loses its turn": "It does nothing on its turn, but still strikes back.",
    "cannot move": "It keeps to its tile, and may still attack.",
    splashes: "Its attack also strikes everyone that many tiles from the target, friends too. Only in d20 battles.",
    "out of reach": "Enemies cannot begin a melee with it. Only in d20 battles.",
  }),
);

/** The names of the two sides, on a screen that has them. */
export const SideNames = createContext<Record<Side, string> | undefined>(undefined);

/** Puts names in place of "side a" and "side b", unless they would not tell the two apart. */
export function useNamedSides(): (text: string) => string {
  const names = useContext(SideNames);
  return (text) =>
    names && names.a !== names.b
      ? text.replace(/\bside [ab]\b/gi, (side) => names[side.endsWith("a") ? "a" : "b"])
      : text;
}

const lookUp = (words: Map<string, string>, table: Path, key: string) =>
  words.get(`${table[0] ?? ""}.${key}`) ?? words.get(key);

export const labelOf = (table: Path, key: string): string =>
  (table[0] === "rules" ? undefined : lookUp(labels, table, key)) ??
  (/\d/.test(key) ? spaced(key) : capitalised(spaced(key)));
export const hintOf = (table: Path, key: string): string | undefined =>
  table[0] === "rules" ? ruleHints.get(key) : lookUp(hints, table, key);
