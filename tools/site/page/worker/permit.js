// How a search, which never lets its worker read a message, learns that it is to stop.

/** In milliseconds. One look takes about one. */
const LOOK_EVERY = 80;

/** @param {string} blobAddress */
function exists(blobAddress) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", blobAddress, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** Tells a revoked permit from a browser in which no look succeeds. */
const CONTROL = URL.createObjectURL(new Blob());

/**
 * Returns a quick test of whether the page has revoked the permit.
 * @param {string | undefined} permit
 */
export function watch(permit) {
  let [isRevoked, nextLook] = [false, performance.now() + LOOK_EVERY];
  return () => {
    if (permit && !isRevoked && performance.now() >= nextLook) {
      isRevoked = !exists(permit) && exists(CONTROL);
      nextLook = performance.now() + LOOK_EVERY;
    }
    return isRevoked;
  };
}
