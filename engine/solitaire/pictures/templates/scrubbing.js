// Choosing a move on the graph. A finger that lands there may mean to scroll, so touching alone chooses none.

const PIXELS_TO_START_DRAG = 10;
// A drag that ends so far up or down, and less far across, was meant as a scroll.
const PIXELS_OF_A_SCROLL = 48;

/**
 * Calls `onPress` when a pointer goes down, `onDrag` while it is dragged sideways, and `onChoice` where it is
 * let go or taps. If it turns out to scroll, even after a sideways start, `onScroll` takes the choice's place.
 */
function watchScrubbing(area, { onPress, onDrag, onChoice, onScroll }) {
  let pressed = null;
  let isDragging = false;
  const isPressed = (event) => event.pointerId === pressed?.pointerId;
  const travel = (event) => [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    // The slider gets only the mouse, and follows that by itself.
    pressed = event.target.matches("input") ? null : event;
    isDragging = false;
    onPress();
  });
  area.addEventListener("pointermove", (event) => {
    if (!isPressed(event) || !event.buttons) return;
    const [across, down] = travel(event);
    if (!isDragging && across > Math.max(down, PIXELS_TO_START_DRAG)) {
      isDragging = true;
      area.setPointerCapture(event.pointerId);
    }
    if (isDragging) onDrag(event.clientX);
  });
  area.addEventListener("pointerup", (event) => {
    if (!isPressed(event) || !isDragging) return;
    const [across, down] = travel(event);
    if (event.pointerType === "touch" && down > Math.max(across, PIXELS_OF_A_SCROLL)) onScroll();
    else onChoice(event.clientX);
  });
  area.addEventListener("pointercancel", (event) => {
    if (isPressed(event)) onScroll();
  });
  // A browser sends no click after a scroll. A click on a mark is left to its link.
  area.addEventListener("click", (event) => {
    if (pressed && !isDragging && !event.target.matches("a")) onChoice(event.clientX);
  });
}
