// The GitHub action. A runner runs it as it stands, so it is JavaScript, with its types in comments.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { comment } from "./comment.js";
import { annotate, input, reasonOf, variable } from "./inputs.js";
import { unpackProgram } from "./program.js";

/** Gives the exit status. */
async function check() {
  const folder = mkdtempSync(join(variable("RUNNER_TEMP"), "sandtable-"));
  const [program, ...words] = await unpackProgram(folder);
  const file = join(folder, "balance.md");
  words.push("check", `--markdown=${file}`, ...(input("baseline") ? [`--baseline=${input("baseline")}`] : []));

  // The runner would obey a line of the study's that looked like a command.
  const pause = randomUUID();
  console.log(`::stop-commands::${pause}`);
  const run = spawnSync(program, [...words, "--", input("study")], { encoding: "utf8", maxBuffer: Infinity });
  console.log(`${run.error ? "" : run.stderr + run.stdout}::${pause}::`);
  if (run.error) throw run.error;

  const hasRun = existsSync(file);
  if (run.status !== 0) annotate("error", hasRun ? (run.stdout.split("\n")[0] ?? "") : run.stderr);
  // This replaces the comment on an earlier commit, which may have passed.
  const summary = hasRun
    ? readFileSync(file, "utf8")
    : "sandtable could not check the study. The run's page says why.\n";
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), summary);
  await comment(summary).catch((/** @type {unknown} */ error) => {
    annotate("notice", `The summary is on this page alone. A comment needs "pull-requests: write". ${reasonOf(error)}`);
  });
  return run.status ?? 3;
}

process.exitCode = await check().catch((/** @type {unknown} */ error) => {
  annotate("error", reasonOf(error));
  return 3;
});
