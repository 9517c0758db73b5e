// Choosing a move on the graph. A finger that lands there may mean to scroll, so touching alone does nothing.

const PIXELS_TO_START_DRAG = 10;

/** Calls `onDrag` while a pointer is dragged sideways, and `onChoice` where it is let go or taps. */
function watchScrubbing(area, onDrag, onChoice) {
  let pressed = null;
  let isDragging = false;

  area.addEventListener("pointerdown", (event) => {
    // The slider gets only the mouse, and follows that by itself.
    const isOurs = event.isPrimary && event.button === 0 && !event.target.matches("input");
    pressed = isOurs ? event : null;
    isDragging = false;
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pressed?.pointerId || !event.buttons) return;
    const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);
    if (!isDragging && across > Math.max(down, PIXELS_TO_START_DRAG)) {
      isDragging = true;
      area.setPointerCapture(event.pointerId);
    }
    if (isDragging) onDrag(event.clientX);
  });
  area.addEventListener("pointerup", (event) => {
    if (isDragging && event.pointerId === pressed.pointerId) onChoice(event.clientX);
  });
  // A browser sends no click after a scroll. A click on a mark is left to its link.
  area.addEventListener("click", (event) => {
    if (pressed && !isDragging && !event.target.matches("a")) onChoice(event.clientX);
  });
}
