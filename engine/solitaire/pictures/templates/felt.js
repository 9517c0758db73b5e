// Puts the cards where a frame says. It knows no rules: the engine worked out every frame.

const ABOVE_RESTING_CARDS = 100;

/** Turns a list of changes into whole frames, each with every card's place and the markings. */
function unpack({ width, height, changes }, allPlaces) {
  let places = [];
  let markings = new Set();
  const frames = changes.map(([moved, toggled]) => {
    places = [...places];
    for (let at = 0; at < moved.length; at += 2) places[moved[at]] = allPlaces[moved[at + 1]];
    markings = new Set(markings);
    for (const marking of toggled) {
      if (!markings.delete(marking)) markings.add(marking);
    }
    return { places, markings };
  });
  return { width, height, frames };
}

/** The lowest layer in each group of places. */
function lowestLayers(places, groupOf) {
  const lowest = new Map();
  for (const place of places) {
    lowest.set(groupOf(place), Math.min(place.layer, lowest.get(groupOf(place)) ?? Infinity));
  }
  return lowest;
}

class Felt {
  constructor(element, packed) {
    const places = packed.places.map(([x, y, pile, layer, rotation, isFaceUp, isHidden]) => (
      { x, y, pile, layer, rotation, isFaceUp, isHidden }
    ));
    this.element = element;
    this.cards = [...element.querySelectorAll(".card")];
    this.markings = [...element.querySelectorAll(".marking")];
    [this.cardWidth, this.cardHeight] = packed.cardSize;
    this.closed = unpack(packed.closed, places);
    this.open = unpack(packed.open, places);
    this.shown = { places: [], markings: new Set() };
    for (const name of ["closed", "open"]) {
      document.documentElement.style.setProperty(`--${name}-ratio`, this[name].width / this[name].height);
    }
    this.setOpen(false);
  }

  /** Chooses whether the frames to come show the hidden cards, which need more room. */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    const { width, height, frames } = isOpen ? this.open : this.closed;
    this.frames = frames;
    this.element.style.setProperty("--ratio", width / height);
    this.element.style.setProperty("--card-width", `${(100 * this.cardWidth) / width}%`);
    for (const layer of this.element.querySelectorAll(":scope > svg")) {
      layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    }
  }

  /** Shows a frame, and outlines the cards that have moved since the frame `before`, if there is one. */
  show(number, before, glideMilliseconds) {
    const frame = this.frames[number];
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
    // Only the lowest card of a heap casts a shadow, or the heap's would be black.
    const heapOf = (place) => `${place.pile} ${Math.round(place.x / 20)} ${Math.round(place.y / 10)}`;
    const lowestInHeap = lowestLayers(places.filter(Boolean), heapOf);
    // A card in flight is lifted over the other piles, together with those that it will land under.
    const flying = places.filter((place, index) => place && place.pile !== this.shown.places[index]?.pile);
    const lowestFlying = lowestLayers(flying, (place) => place.pile);
    this.cards.forEach((card, index) => {
      const place = places[index];
      card.hidden = !place;
      if (!place) return;
      const isLifted = place.layer >= (lowestFlying.get(place.pile) ?? Infinity);
      // These percentages are of the card's own size, so the places hold when the felt is resized.
      const [x, y] = [(100 * place.x) / this.cardWidth, (100 * place.y) / this.cardHeight];
      card.style.transform = `translate(${x}%, ${y}%) rotate(${place.rotation}deg)`;
      card.style.zIndex = place.layer + (isLifted ? ABOVE_RESTING_CARDS : 0);
      card.classList.toggle("face-up", Boolean(place.isFaceUp));
      card.classList.toggle("shaded", Boolean(place.isHidden));
      card.classList.toggle("just-moved", justMoved.has(index));
      card.classList.toggle("casts-shadow", lowestInHeap.get(heapOf(place)) === place.layer);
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

  /** Draws an arrow for the move between two frames, on the frame that is shown, if that can't mislead. */
  pointOut(earlier, later) {
    const arrow = this.element.querySelector("#arrow");
    const [start, end] = later === undefined ? [] : this.endsOfArrow(earlier, later);
    if (start && end) arrow.setAttribute("d", `M${start.join(" ")}L${end.join(" ")}`);
    else arrow.removeAttribute("d");
  }

  /** The move that was played may have taken either card elsewhere, covered it, or put it out of sight. */
  endsOfArrow(earlier, later) {
    const [now, after] = [this.shown.places, this.frames[later].places];
    const card = this.cardPickedUp(earlier, later);
    if (card === undefined) return this.endsOfTurn(earlier, later);
    const target = after[card];
    const under = after.findIndex((place) => place?.pile === target.pile && place.layer === target.layer - 1);
    if (under >= 0) {
      if (now[card]?.pile === now[under]?.pile) return [];
      return [this.visiblePoint(now[card]), this.visiblePoint(now[under])];
    }
    const isStillEmpty = !now.some((place) => place?.pile === target.pile);
    return isStillEmpty ? [this.visiblePoint(now[card]), this.middleOf(target)] : [];
  }

  /** A turn takes cards from one heap to another. If some go each way, those that come into view count. */
  endsOfTurn(earlier, later) {
    const [from, to] = [earlier, later].map((number) => this.closed.frames[number].places);
    const moved = [...this.cards.keys()].filter((card) => from[card] && to[card] && from[card].pile !== to[card].pile);
    const intoView = moved.filter((card) => to[card].isFaceUp);
    const turned = intoView.length ? intoView : moved;
    if (new Set(turned.map((card) => `${from[card].pile} ${to[card].pile}`)).size !== 1) return [];
    const [card] = turned.sort((one, other) => to[one].layer - to[other].layer);
    // These are the heaps' usual places, even while their hidden cards are spread out.
    return [this.middleOf(from[card]), this.middleOf(to[card])];
  }

  /** The lowest of the cards that a move takes from one pile to another, if that is all that it does. */
  cardPickedUp(earlier, later) {
    const [from, to] = [earlier, later].map((number) => this.closed.frames[number].places);
    const moved = [...this.cards.keys()].filter((card) => from[card]?.isFaceUp && from[card].pile !== to[card]?.pile);
    const sources = new Set(moved.map((card) => from[card].pile));
    if (sources.size !== 1 || !moved.every((card) => to[card]?.isFaceUp)) return undefined;
    return moved.sort((one, other) => from[one].layer - from[other].layer)[0];
  }

  /** A point of a card that no other covers: its middle, or else the edge that shows. A hidden card has none. */
  visiblePoint(place) {
    if (!place?.isFaceUp || place.isHidden) return undefined;
    const above = this.shown.places.filter((other) => other?.pile === place.pile && other.layer > place.layer);
    const isCovered = ([x, y]) => above.some((other) => (
      x >= other.x && x <= other.x + this.cardWidth && y >= other.y && y <= other.y + this.cardHeight
    ));
    const topEdge = [place.x + 0.75 * this.cardWidth, place.y + 0.16 * this.cardWidth];
    const leftEdge = [place.x + 0.25 * this.cardWidth, place.y + this.cardHeight / 2];
    return [this.middleOf(place), topEdge, leftEdge].find((point) => !isCovered(point));
  }

  middleOf(place) {
    return [place.x + this.cardWidth / 2, place.y + this.cardHeight / 2];
  }
}
