// Best plans become the battle's own orders, so that nothing has to search for them again.
import { signal } from "@preact/signals";
import type { Listed, TextFile } from "../../engine/protocol";
import { countsOf, keyIn } from "../../forms/keys";
import { type Answer, records, sides } from "../../report/answer";
import { edit, keysNow, put } from "../../study/editing";
import { listText, quoted } from "../../study/toml";
import { files } from "../../study/workspace";
import { namesOf, positionOf, requireOwnPlaces, spellOut } from "./placing";

const adopted = signal<{ files: readonly TextFile[]; battle: string; system: string } | undefined>(undefined);

export function plansCaption(battle: Listed): string {
  const last = adopted.value;
  return last?.files === files.value && last.battle === battle.name
    ? `With both sides' best plans for ${last.system}.`
    : "With the orders as they stand in the study.";
}

/** A position gives each unit its orders for this battle alone. */
export async function adoptPlans(battle: Listed, answer: Answer, system: string): Promise<void> {
  const path = ["matchups", battle.name];
  const isMade = await edit(
    async (document) => {
      await requireOwnPlaces(path);
      for (const side of sides) {
        const plan = records(answer, "plans").filter((row) => row.system === system && row.side === side);
        const army = await keysNow(["armies", battle[side]]);
        for (const [place, name] of namesOf(countsOf(keyIn(army, "units"))).entries()) {
          const { stance, doctrine } = plan.find(({ unit }) => unit === name) ?? {};
          const entry = [...positionOf(path), `${side}${place + 1}`];
          const orders = Object.entries({ stance, doctrine }).filter(
            ([, word]) => word && word !== "combined" && word !== "lookahead",
          );
          if (orders.length > 0) spellOut(document, entry);
          for (const [key, word] of orders) put(document, [...entry, key], quoted(word ?? ""));
        }
        if (keyIn(army, "deploy")?.given === undefined && battle.a !== battle.b)
          document.set(["armies", battle[side], "deploy"], listText(plan.map(({ unit }) => unit)));
      }
    },
    {
      choices: { "battle.question": "odds" },
      refusal: "Those plans cannot be kept.",
      news: "The plans are now the armies' orders. The odds and Watch follow them.",
    },
  );
  if (isMade) adopted.value = { files: files.peek(), battle: battle.name, system };
}
