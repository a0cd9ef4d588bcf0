import campaign from "../../../configs/campaign.toml";
import homebrew from "../../../configs/homebrew.toml";
import prices from "../../../configs/prices.toml";
import showcase from "../../../configs/showcase.toml";
import siege from "../../../configs/siege.toml";
import tour from "../../../configs/tour.toml";
import type { Study } from "./study";

const studyOf = (name: string, text: string, choices: Study["choices"] = {}): Study => ({
  files: [{ name: `${name}.toml`, text }],
  choices,
});

export const firstStudy = studyOf("my-study", tour);

export const examples = [
  { label: "An empty study", screen: "duel", study: studyOf("new-study", "") },
  { label: "A bit of everything", screen: "duel", study: firstStudy },
  { label: "Homebrew ancestries", screen: "workshop", study: studyOf("homebrew", homebrew) },
  { label: "A siege", screen: "battle", study: studyOf("siege", siege) },
  { label: "A round robin", screen: "more", study: studyOf("showcase", showcase, { more: "run" }) },
  { label: "A roster to price", screen: "more", study: studyOf("prices", prices, { more: "prices" }) },
  { label: "A campaign", screen: "more", study: studyOf("campaign", campaign, { more: "campaign" }) },
];
