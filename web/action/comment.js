import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { input, request, variable } from "./inputs.js";

/** @typedef {{ id: number, body: string }} Comment */

const mostCharacters = 65_000;
const pageSize = 100;

/** @returns {Promise<unknown>} */
async function callApi(/** @type {string} */ method, /** @type {string} */ path, text = "") {
  const response = await request(`${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${path}`, {
    method,
    headers: { authorization: `Bearer ${input("token")}`, "content-type": "application/json" },
    body: text === "" ? null : JSON.stringify({ body: text }),
  });
  return response.json();
}

async function findComment(/** @type {string} */ comments, /** @type {string} */ mark) {
  for (let page = 1; ; page++) {
    const found = /** @type {Comment[]} */ (await callApi("GET", `${comments}?per_page=${pageSize}&page=${page}`));
    const own = found.find(({ body }) => body.startsWith(mark));
    if (own !== undefined || found.length < pageSize) return own;
  }
}

/** Keeps one comment on the pull request for each study. */
export async function comment(/** @type {string} */ summary) {
  if (!variable("GITHUB_EVENT_NAME").startsWith("pull_request") || input("token") === "") return;
  /** @type {unknown} */
  const event = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  const comments = `issues/${/** @type {{ pull_request: { number: number } }} */ (event).pull_request.number}/comments`;
  const subject = createHash("sha256").update(JSON.stringify([input("study"), input("baseline")]));
  const mark = `<!-- sandtable check ${subject.digest("hex").slice(0, 16)} -->\n`;
  const text =
    summary.length <= mostCharacters
      ? summary
      : `${summary.slice(0, summary.lastIndexOf("\n", mostCharacters))}\n\nThis is cut short. The run's page has all of it.`;

  const earlier = await findComment(comments, mark);
  await (earlier
    ? callApi("PATCH", `issues/comments/${earlier.id}`, mark + text)
    : callApi("POST", comments, mark + text));
}
