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
  }),
);

export const effectMeanings = new Map(
  Object.entries({
    attack: "Changes its attack when it strikes.",
    damage: "Changes the damage of its blows.",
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
    ignores: "That trait does not touch it.",
    roll: "Changes its roll in 3d6. Only this and ignores count there.",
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
  table[0] === "rules" ? undefined : lookUp(hints, table, key);
