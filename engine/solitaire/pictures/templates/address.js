// The page's address, which names the move on show: #move=32.

const MILLISECONDS_TO_RETRY = 500;
let addressRetry;

function moveIn(anchor) {
  return Number(/^#move=(\d+)$/.exec(anchor)?.[1] ?? 0);
}

function writeAddress(move) {
  const anchor = `#move=${move}`;
  clearTimeout(addressRetry);
  if (location.hash === anchor) return;
  try {
    history.replaceState(null, "", anchor);
  } catch {
    // Browsers limit how often the address may change. Some throw, and others ignore the call.
  }
  if (location.hash !== anchor) addressRetry = setTimeout(() => writeAddress(move), MILLISECONDS_TO_RETRY);
}
