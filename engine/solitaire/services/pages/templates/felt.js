// Puts the cards where a frame says. It knows no rules: the engine worked out every frame.

const ABOVE_RESTING_CARDS = 100;

/** Turns a layout's list of changes into whole frames, each with every card's place and the markings. */
function unpack(layout, allPlaces) {
  let places = [];
  let markings = new Set();
  const frames = layout.frames.map(([changes, toggled]) => {
    places = [...places];
    for (let at = 0; at < changes.length; at += 2) places[changes[at]] = allPlaces[changes[at + 1]];
    markings = new Set(markings);
    for (const marking of toggled) {
      if (!markings.delete(marking)) markings.add(marking);
    }
    return { places, markings };
  });
  return { ...layout, frames };
}

/** The lowest layer in each group of places. */
function lowestLayers(places, groupOf) {
  const lowest = new Map();
  for (const place of places) {
    lowest.set(groupOf(place), Math.min(place.layer, lowest.get(groupOf(place)) ?? Infinity));
  }
  return lowest;
}

class Table {
  constructor(element, film) {
    const places = film.places.map(([x, y, pile, layer, rotation, isFaceUp, isHidden]) => (
      { x, y, pile, layer, rotation, isFaceUp, isHidden }
    ));
    this.element = element;
    this.cards = [...element.querySelectorAll(".card")];
    this.markings = [...element.querySelectorAll(".marking")];
    [this.cardWidth, this.cardHeight] = film.cardSize;
    this.closed = unpack(film.closed, places);
    this.open = unpack(film.open, places);
    this.shown = { places: [], markings: new Set() };
    this.setOpen(false);
  }

  /** Chooses whether the frames to come show the hidden cards, which need a larger table. */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    this.layout = isOpen ? this.open : this.closed;
    const { width, height } = this.layout;
    this.element.style.setProperty("--ratio", width / height);
    this.element.style.setProperty("--card-width", `${(100 * this.cardWidth) / width}%`);
    for (const layer of this.element.querySelectorAll(":scope > svg")) {
      layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    }
  }

  /** Shows a frame, and outlines the cards that have moved since the frame `before`, if there is one. */
  show(number, before, glideMilliseconds) {
    const frame = this.layout.frames[number];
    this.element.style.setProperty("--glide", `${glideMilliseconds}ms`);
    for (const marking of [...this.shown.markings, ...frame.markings]) {
      this.markings[marking].classList.toggle("shown", frame.markings.has(marking));
    }
    this.placeCards(frame.places, new Set(before === undefined ? [] : this.movedBetween(before, number)));
    this.shown = frame;
    clearTimeout(this.landing);
    this.landing = setTimeout(() => this.land(), glideMilliseconds);
  }

  placeCards(places, justMoved) {
    // Of cards that lie on one spot, only the lowest casts a shadow, or a heap's would be black.
    const spot = (place) => `${place.pile} ${Math.round(place.x / 20)} ${Math.round(place.y / 10)}`;
    const lowestOnSpot = lowestLayers(places.filter(Boolean), spot);
    // A card in flight is lifted over the other piles, together with those that it will land under.
    const flying = places.filter((place, index) => place && place.pile !== this.shown.places[index]?.pile);
    const lowestFlying = lowestLayers(flying, (place) => place.pile);
    this.cards.forEach((card, index) => {
      const place = places[index];
      card.hidden = !place;
      if (!place) return;
      const isLifted = place.layer >= (lowestFlying.get(place.pile) ?? Infinity);
      // These percentages are of the card's own size, so the places hold when the table is resized.
      const [x, y] = [(100 * place.x) / this.cardWidth, (100 * place.y) / this.cardHeight];
      card.style.transform = `translate(${x}%, ${y}%) rotate(${place.rotation}deg)`;
      card.style.zIndex = place.layer + (isLifted ? ABOVE_RESTING_CARDS : 0);
      card.classList.toggle("face-up", Boolean(place.isFaceUp));
      card.classList.toggle("shaded", Boolean(place.isHidden));
      card.classList.toggle("just-moved", justMoved.has(index));
      card.classList.toggle("casts-shadow", lowestOnSpot.get(spot(place)) === place.layer);
    });
  }

  land() {
    this.shown.places.forEach((place, index) => {
      if (place) this.cards[index].style.zIndex = place.layer;
    });
  }

  /** The cards that are on show in the later frame, and in another pile than they were. */
  movedBetween(earlier, later) {
    const [from, to] = [earlier, later].map((number) => this.closed.frames[number].places);
    return [...this.cards.keys()].filter((card) => from[card] && to[card]?.isFaceUp && from[card].pile !== to[card].pile);
  }

  /** Draws an arrow for the move between two frames, if it takes cards on show from one pile to another. */
  pointOut(earlier, later) {
    const arrow = this.element.querySelector("#arrow");
    arrow.removeAttribute("d");
    if (later === undefined) return;
    const [from, to] = [earlier, later].map((number) => this.layout.frames[number].places);
    const wasOnShow = (card) => this.closed.frames[earlier].places[card].isFaceUp;
    const moved = this.movedBetween(earlier, later).filter(wasOnShow);
    if (new Set(moved.map((card) => from[card].pile)).size !== 1) return;
    const [card] = moved.sort((one, other) => from[one].layer - from[other].layer);
    // The game may have taken the same card elsewhere, so the arrow starts where the card is now.
    const now = this.shown.places[card];
    if (!now?.isFaceUp || now.pile === to[card].pile) return;
    const point = (place) => `${place.x + this.cardWidth / 2} ${place.y + this.cardHeight / 3}`;
    arrow.setAttribute("d", `M${point(now)}L${point(to[card])}`);
  }
}
