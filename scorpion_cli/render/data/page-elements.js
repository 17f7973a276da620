// This part makes the small elements of which the page is built.

const SVG = document.querySelector(".symbols").namespaceURI;

// Strings become text nodes, so nothing from a record is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

function drawing(className, outline) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", outline);
  const picture = document.createElementNS(SVG, "svg");
  picture.classList.add(className);
  picture.append(path);
  return picture;
}

function pip(suit, className) {
  const symbol = document.createElementNS(SVG, "use");
  symbol.setAttribute("href", `#suit-${suit}`);
  const picture = document.createElementNS(SVG, "svg");
  picture.classList.add(className);
  picture.append(symbol);
  return picture;
}

function cardElement(name, look = "") {
  const made = element("div", "card");
  made.dataset.card = name;
  made.setAttribute("role", "img");
  if (name === UNKNOWN_CARD) {
    made.classList.add("back");
    made.setAttribute("aria-label", words.faceDown);
    return made;
  }
  const { rank, suit } = partsOfCard(name);
  const blanks = { rank: game.ranks[rank], suit: game.suits[suit].name };
  made.setAttribute("aria-label", filledIn(words.card, blanks));
  made.style.color = game.colours[suit];
  made.append(element("span", "rank", blanks.rank), pip(suit, "pip"), pip(suit, "large-pip"));
  if (look) made.classList.add(look);
  return made;
}

function emptySpace() {
  return element("div", "space");
}

// A browser would break a move at its hyphen, so each move in a text is wrapped to stay whole.
function withWholeMoves(text) {
  const parts = text.split(/(\S{2,3}-\d\d?\b[?!]*)/);
  return parts.map((part, index) => (index % 2 ? element("span", "move", part) : part));
}
