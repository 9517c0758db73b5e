// The buttons, keys, slider and links that choose which frame the felt shows.

const MILLISECONDS_PER_MOVE = 800;
const LONGEST_GLIDE = 380;
const SPEEDS = [1, 2, 4, 0.5];
const PLAY_ICON = "M8 5.5L19 12L8 18.5Z";
const PAUSE_ICON = "M7.5 6H9.5V18H7.5ZM14.5 6H16.5V18H14.5Z";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const packed = JSON.parse(byId("frames").textContent);
const felt = new Felt(byId("board"), packed);
const captions = byId("captions").content.children;
const chances = JSON.parse(byId("chance")?.dataset.texts ?? "[]");
const rows = all("#moves a");
const lastMove = Number(byId("slider").max);

// Frame N shows the game after move N. The frames of the review's alternatives come after those.
let move = 0;
// While an alternative is on show in place of `move`: its button, and how many of its moves are made.
let alternative = null;
let speed = SPEEDS[0];
let isPlaying = false;
let timer;

const hasComment = (number) => document.querySelector(`.comment[data-move="${number}"]`) !== null;
const alternativeButtons = () => all(`.comment[data-move="${move}"] .alternative`);
/** The frame before the move on show, and then those of one of its alternatives. */
const framesOf = (button) => [move - 1, ...JSON.parse(button.dataset.frames)];

function draw() {
  const frames = alternative ? framesOf(alternative.button).slice(0, alternative.made + 1) : [move - 1, move];
  const [frame, before] = frames.reverse();
  felt.show(frame, before >= 0 ? before : undefined, Math.min(LONGEST_GLIDE, 0.8 * pace()));
  drawArrow();
  byId("felt").classList.toggle("shows-alternative", alternative !== null);
  byId("felt").classList.toggle("at-end", frame === lastMove);
  byId("score").textContent = packed.scores[frame];
  if (chances.length) byId("chance").textContent = chanceText();
  drawStuckCards();
  drawControls();
  drawCommentary();
  drawList();
}

/** The review has no figure for an alternative's later boards, so there it says what the figure was. */
function chanceText() {
  if (!alternative) return chances[move];
  const stillHolds = alternative.made <= Number(alternative.button.dataset.steadyMoves);
  return stillHolds ? chances[move - 1] : `was ${chances[move - 1]}`;
}

/** Cards that are stuck where an alternative begins are stuck whatever it plays. */
function drawStuckCards() {
  const legend = byId("stuck");
  if (!legend) return;
  legend.hidden = (alternative ? move - 1 : move) < Number(legend.dataset.from);
  byId("felt").classList.toggle("shows-stuck", !legend.hidden);
}

/** The arrow shows an alternative's first move, until that is made. */
function drawArrow() {
  const button = alternative?.button ?? alternativeButtons()[0];
  const [before, after] = button && !alternative?.made ? framesOf(button) : [];
  felt.pointOut(before, after);
  byId("felt").classList.toggle("hindsight", Boolean(button?.matches(".hindsight")));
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
  byId("reveal").setAttribute("aria-pressed", felt.isOpen);
}

/** A caption is worded like a hint, so at a mistake it must not read as advice. */
function captionLead() {
  if (alternative) return `${alternative.button.dataset.caption}: `;
  const mistake = document.querySelector(`.comment[data-move="${move}"]:is(.blunder, .mistake, .inaccuracy)`);
  return mistake ? "Played: " : "";
}

function drawCommentary() {
  const words = byId("words");
  const frame = alternative ? framesOf(alternative.button)[Math.max(alternative.made, 1)] : move;
  // A screen reader would fall behind if every move were announced during play.
  words.setAttribute("aria-live", isPlaying ? "off" : "polite");
  words.replaceChildren(captionLead(), ...captions[frame].cloneNode(true).childNodes);
  for (const part of all("#commentary [data-move]")) part.hidden = Number(part.dataset.move) !== move;
  byId("commentary").classList.toggle("at-either-end", move === 0 || move === lastMove);
  byId("commentary").classList.toggle("has-comment", hasComment(move));
  for (const button of alternativeButtons()) {
    button.textContent = button === alternative?.button ? "Back to the game" : button.dataset.label;
  }
}

function drawList() {
  const list = byId("moves");
  // A row of several turns leads to the last of them.
  const row = rows.find((link) => moveIn(link.hash) >= move);
  const previous = list.querySelector("[aria-current]");
  if (previous === row) return;
  previous?.removeAttribute("aria-current");
  previous?.setAttribute("tabindex", -1);
  row.setAttribute("aria-current", "step");
  row.setAttribute("tabindex", 0);
  if (previous === document.activeElement) row.focus({ preventScroll: true });
  // `scrollIntoView` would scroll the page too, and take the buttons off a phone's screen.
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
  alternative = null;
  isPlaying = false;
  draw();
  byId("commentary").scrollTop = 0;
}

function goTo(number) {
  seek(number);
  writeAddress(move);
}

/** On a phone, this brings what is said of the move into view, or else keeps the list under the finger. */
function jumpTo(number) {
  const listTop = () => byId("moves").getBoundingClientRect().top;
  const [before, wasInView] = [listTop(), listTop() < window.innerHeight];
  goTo(number);
  if (wasInView) window.scrollBy(0, listTop() - before);
  if (hasComment(move) || move === lastMove) byId("commentary").scrollIntoView({ block: "nearest" });
}

/** Without a move in its address, the page opens at the review's lesson, or else at the deal. */
function followAddress() {
  if (location.hash) goTo(moveIn(location.hash));
  else seek(moveIn(byId("lead")?.hash));
}

function togglePlay() {
  if (isPlaying) goTo(move);
  else playFrom(move === lastMove ? 0 : move + 1);
}

function playFrom(number) {
  if (number >= lastMove) return goTo(lastMove);
  clearTimeout(timer);
  move = number;
  alternative = null;
  isPlaying = true;
  draw();
  writeAddress(move);
  // It lingers where there is a comment to read.
  timer = setTimeout(() => playFrom(move + 1), pace() * (hasComment(move) ? 4 : 1));
}

function toggleAlternative(button) {
  if (button === alternative?.button) goTo(move);
  else playAlternative(button, 0);
}

/** Goes through the different alternatives to the move on show, and then back to the game. */
function showNextAlternative() {
  const buttons = alternativeButtons();
  const later = buttons.slice(buttons.indexOf(alternative?.button) + 1);
  const next = later.find((button) => !button.matches(".repeats"));
  if (next) playAlternative(next, 0);
  else if (alternative) goTo(move);
}

function playAlternative(button, made) {
  clearTimeout(timer);
  alternative = { button, made };
  isPlaying = false;
  draw();
  if (made + 1 < framesOf(button).length) timer = setTimeout(() => playAlternative(button, made + 1), pace());
}

/** After the last of these moves comes the first again. */
function goToNextOf(numbers) {
  const later = numbers.filter((number) => number > move);
  if (numbers.length) jumpTo(Math.min(...(later.length ? later : numbers)));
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
    felt.setOpen(!felt.isOpen);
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
  ["n", () => goToNextOf(all(".comment").map((comment) => Number(comment.dataset.move)))],
  ["b", showNextAlternative],
]);

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
for (const button of all(".alternative")) button.addEventListener("click", () => toggleAlternative(button));
for (const button of all("#review button")) {
  button.addEventListener("click", () => goToNextOf(JSON.parse(button.dataset.moves)));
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
  jumpTo(moveIn(link.hash));
});

byId("slider").addEventListener("input", (event) => seek(event.target.valueAsNumber));
byId("slider").addEventListener("change", () => goTo(move));

function moveUnder(x) {
  const { left, width } = byId("graph").getBoundingClientRect();
  return Math.round(((x - left) / width) * lastMove);
}

let beforeGrab;
watchScrubbing(byId("scrubber"), {
  thumbX: () => byId("cursor").getBoundingClientRect().left,
  onGrab() {
    beforeGrab = { move, isPlaying };
    if (isPlaying) goTo(move);
  },
  onDrag: (x) => seek(moveUnder(x)),
  onChoice: (x) => goTo(moveUnder(x)),
  onScroll() {
    if (beforeGrab.isPlaying) playFrom(beforeGrab.move);
    else if (move !== beforeGrab.move) goTo(beforeGrab.move);
  },
});

window.addEventListener("hashchange", followAddress);

for (const row of rows) row.setAttribute("tabindex", -1);
followAddress();
// The cards glide from now on. They have been laid out first, so that they don't fly in from the corner.
byId("felt").getBoundingClientRect();
byId("felt").classList.add("ready");
