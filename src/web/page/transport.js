// How a request reaches `kachel play`. The static site has its own file in place of this one.

const UNREACHABLE = "Kachel does not answer. Start “kachel play” again to continue the saved game.";

/**
 * Resolves to the answer. If none comes, it fails with words for the player.
 * @param {string} action
 * @param {string} body JSON.
 * @param {boolean} keepalive
 */
export async function send(action, body, keepalive) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${action}`, { method: "POST", headers, body, keepalive });
    return response.ok ? await response.json() : { refusal: await response.text() };
  } catch {
    throw new Error(UNREACHABLE);
  }
}
