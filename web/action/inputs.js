// What GitHub's runner tells an action, and how an action answers.

export const variable = (/** @type {string} */ name) => process.env[name] ?? "";
export const input = (/** @type {string} */ name) => variable(`INPUT_${name.toUpperCase()}`).trim();

/** Shows a message on the run's page. */
export function annotate(/** @type {"error" | "notice"} */ kind, /** @type {string} */ text) {
  console.log(`::${kind}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

export const reasonOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** As fetch, but a refusal is an error too. */
export async function request(/** @type {string} */ address, /** @type {RequestInit} */ options = {}) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(`${address} cannot be reached`);
  });
  if (!response.ok) throw new Error(`${address} answers ${response.status}`);
  return response;
}
