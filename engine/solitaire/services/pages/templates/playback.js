// The buttons, keys, slider and links that choose which frame the table shows.

const MILLISECONDS_PER_MOVE = 800;
const LONGEST_GLIDE = 380;
const SPEEDS = [1, 2, 4, 0.5];
const PLAY_ICON = "M8 5.5L19 12L8 18.5Z";
const PAUSE_ICON = "M7.5 6H9.5V18H7.5ZM14.5 6H16.5V18H14.5Z";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const film = JSON.parse(byId("film").textContent);
const table = new Table(byId("table"), film);
const rows = all("#moves a");
const lastMove = rows.length - 1;

// Frame N shows the game after move N. The frames of the better moves come after those.
let move = 0;
// While a better move is on show in place of `move`: how many of its steps are made. Otherwise null.
let betterStep = null;
let speed = SPEEDS[0];
let isPlaying = false;
let timer;

const commentOn = (number) => document.querySelector(`.comment[data-move="${number}"]`);
const betterSteps = () => (commentOn(move) ? all("li", commentOn(move)) : []);
const betterFrames = () => [move - 1, ...betterSteps().map((step) => Number(step.dataset.frame))];

function draw() {
  const isBetter = betterStep !== null;
  const better = betterFrames();
  const frame = isBetter ? better[betterStep] : move;
  const before = isBetter ? better[betterStep - 1] : move - 1;
  table.show(frame, before >= 0 ? before : undefined, Math.min(LONGEST_GLIDE, 0.8 * pace()));
  table.pointOut(better[0], betterStep ? undefined : better[1]);
  byId("felt").classList.toggle("in-variation", isBetter);
  byId("felt").classList.toggle("at-end", frame === lastMove);
  byId("score").textContent = film.scores[frame];
  drawControls();
  drawCommentary();
  drawList();
}

function drawControls() {
  byId("move-count").textContent = `Move ${move}`;
  byId("slider").value = move;
  byId("cursor").style.left = `${(100 * move) / Math.max(lastMove, 1)}%`;
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", move === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", move === lastMove);
  byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  byId("play").title = `${isPlaying ? "Pause" : "Play"} (Space)`;
  byId("play").querySelector("path").setAttribute("d", isPlaying ? PAUSE_ICON : PLAY_ICON);
  byId("speed").textContent = `${speed}×`;
  byId("speed").setAttribute("aria-label", `Speed ${speed}×`);
  byId("reveal").setAttribute("aria-pressed", table.isOpen);
}

function drawCommentary() {
  const words = byId("words");
  const isBetter = betterStep !== null;
  const source = isBetter ? betterSteps()[Math.max(betterStep - 1, 0)] : rows[move].querySelector("span");
  // A screen reader would fall behind if every move were announced during play.
  words.setAttribute("aria-live", isPlaying ? "off" : "polite");
  words.replaceChildren(isBetter ? "Instead: " : "", ...source.cloneNode(true).childNodes);
  for (const part of all("#commentary [data-move]")) part.hidden = Number(part.dataset.move) !== move;
  const button = commentOn(move)?.querySelector(".better");
  if (button) button.textContent = isBetter ? "Back to the game" : "Show the better move";
}

function drawList() {
  const [list, row] = [byId("moves"), rows[move]];
  const previous = list.querySelector("[aria-current]");
  if (previous === row) return;
  previous?.removeAttribute("aria-current");
  previous?.setAttribute("tabindex", -1);
  row.setAttribute("aria-current", "step");
  row.setAttribute("tabindex", 0);
  if (previous === document.activeElement) row.focus({ preventScroll: true });
  // `scrollIntoView` would scroll the page too, and take the table off a phone's screen.
  const margin = Math.min(2 * row.offsetHeight, list.clientHeight / 4);
  const lowest = row.offsetTop + row.offsetHeight + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - margin);
}

function pace() {
  return MILLISECONDS_PER_MOVE / speed;
}

/** Shows a move, and ends whatever was playing. */
function seek(number) {
  clearTimeout(timer);
  move = Math.min(Math.max(number, 0), lastMove);
  betterStep = null;
  isPlaying = false;
  draw();
}

function goTo(number) {
  seek(number);
  try {
    history.replaceState(null, "", `#move=${move}`);
  } catch {
    // Some frames forbid this, and Safari limits how often. Only the address falls behind.
  }
}

function followAddress() {
  seek(Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

function togglePlay() {
  if (isPlaying) goTo(move);
  else playFrom(move === lastMove ? 0 : move + 1);
}

function playFrom(number) {
  if (number >= lastMove) return goTo(lastMove);
  clearTimeout(timer);
  move = number;
  betterStep = null;
  isPlaying = true;
  draw();
  // It lingers where there is a comment to read.
  timer = setTimeout(() => playFrom(move + 1), pace() * (commentOn(move) ? 4 : 1));
}

function toggleBetter() {
  if (betterStep !== null) goTo(move);
  else if (betterSteps().length) playBetterFrom(0);
}

function playBetterFrom(step) {
  clearTimeout(timer);
  betterStep = step;
  isPlaying = false;
  draw();
  if (step < betterSteps().length) timer = setTimeout(() => playBetterFrom(step + 1), pace());
}

function goToNextComment(selector) {
  const numbers = all(selector).map((comment) => Number(comment.dataset.move));
  if (numbers.length) goTo(numbers.find((number) => number > move) ?? numbers[0]);
}

const actions = {
  first: () => goTo(0),
  previous: () => goTo(move - 1),
  play: togglePlay,
  next: () => goTo(move + 1),
  last: () => goTo(lastMove),
  speed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    drawControls();
  },
  reveal() {
    table.setOpen(!table.isOpen);
    draw();
  },
};

const keys = new Map([
  ["home", actions.first],
  ["arrowleft", actions.previous],
  [" ", actions.play],
  ["arrowright", actions.next],
  ["end", actions.last],
  ["s", actions.speed],
  ["h", actions.reveal],
  ["n", () => goToNextComment(".comment")],
  ["b", toggleBetter],
]);

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
for (const button of all(".better")) button.addEventListener("click", toggleBetter);
for (const button of all("#review button")) {
  button.addEventListener("click", () => goToNextComment(`.comment.${button.dataset.kind}`));
}

document.addEventListener("keydown", (event) => {
  const action = keys.get(event.key.toLowerCase());
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  // After a click with the mouse, Space should play, and not press the same button again.
  if (event.detail > 0) event.target.closest("button")?.blur();
  const link = event.target.closest('a[href^="#move="]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(Number(link.hash.split("=")[1]));
});

byId("slider").addEventListener("input", (event) => seek(event.target.valueAsNumber));
byId("slider").addEventListener("change", () => goTo(move));

const graph = byId("graph");
function seekOnGraph(event) {
  if (!graph.hasPointerCapture(event.pointerId)) return;
  const { left, width } = graph.getBoundingClientRect();
  const number = Math.round(((event.clientX - left) / width) * lastMove);
  if (event.type === "pointerup") goTo(number);
  else seek(number);
}
graph.addEventListener("pointerdown", (event) => {
  if (event.button === 0 && !event.target.matches("a")) graph.setPointerCapture(event.pointerId);
});
graph.addEventListener("pointermove", seekOnGraph);
graph.addEventListener("pointerup", seekOnGraph);

window.addEventListener("hashchange", followAddress);

for (const row of rows) row.setAttribute("tabindex", -1);
followAddress();
// The cards glide from now on. They have been laid out first, so that they don't fly in from the corner.
byId("felt").getBoundingClientRect();
byId("felt").classList.add("ready");
