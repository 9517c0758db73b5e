// Choosing a move on the graph or the slider. The mouse may click or drag anywhere on them. A finger that
// lands there may mean to scroll, so it chooses only by tapping the graph or dragging the slider's thumb.

// A pointer that travels further than this has not tapped.
const PIXELS_OF_A_TAP = 10;
// A finger this near to the middle of the thumb takes hold of it.
const PIXELS_TO_THUMB = 22;

/**
 * `thumbX()` says where the thumb is. `onGrab` is called when a drag may begin, `onDrag` while it goes on, and
 * `onChoice` at its end or at a tap. If the finger turns out to scroll, `onScroll` takes the choice's place.
 */
function watchScrubbing(area, { thumbX, onGrab, onDrag, onChoice, onScroll }) {
  let press = null;
  const isPressed = (event) => event.pointerId === press?.pointerId;
  const travel = (event) => [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const isMouse = event.pointerType === "mouse";
    const isOnTrack = event.target.closest("#track") !== null;
    const fromThumb = event.clientX - thumbX();
    const holdsThumb = isOnTrack && Math.abs(fromThumb) <= PIXELS_TO_THUMB;
    press = {
      pointerId: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      isMouse,
      mayTap: isMouse || !isOnTrack,
      mayDrag: isMouse || holdsThumb,
      // The thumb follows the finger, and doesn't jump to it.
      offset: holdsThumb ? fromThumb : 0,
      isDragging: false,
    };
    if (press.mayDrag) onGrab();
    // The slider itself gets only the mouse, and follows that without help.
    if (event.target.matches("input")) press = null;
  });
  area.addEventListener("pointermove", (event) => {
    if (!isPressed(event) || !press.mayDrag || !event.buttons) return;
    const [across, down] = travel(event);
    if (!press.isDragging && across > Math.max(down, PIXELS_OF_A_TAP)) {
      press.isDragging = true;
      area.setPointerCapture(event.pointerId);
    }
    if (press.isDragging) onDrag(event.clientX - press.offset);
  });
  area.addEventListener("pointerup", (event) => {
    if (!isPressed(event)) return;
    const [across, down] = travel(event);
    if (press.isDragging || Math.hypot(across, down) > PIXELS_OF_A_TAP) press.mayTap = false;
    if (!press.isDragging) return;
    if (!press.isMouse && down > Math.max(across, PIXELS_TO_THUMB)) onScroll();
    else onChoice(event.clientX - press.offset);
  });
  area.addEventListener("pointercancel", (event) => {
    if (isPressed(event) && press.mayDrag) onScroll();
  });
  // A click on a mark is left to its link. A browser also sends a click for a flick that is very short.
  area.addEventListener("click", (event) => {
    const isFromKeyboard = event.detail === 0;
    if (!press || isFromKeyboard) return;
    if (!press.mayTap) {
      event.preventDefault();
      event.stopPropagation();
    } else if (!event.target.closest("a")) {
      onChoice(press.x);
    }
  });
}
