// This part draws on the cards what a variation is about to do: the moves of a review's line are
// numbered, and the next move has an arrow.

// A whole win would cover the table with numbers, so no more than these stand at once.
const MOST_NUMBERS = 9;
const BARB_LENGTH = 12;

// A chain ends where the player would learn something: with a card turned up, or with a deal.
function endsChain(frame) {
  return Boolean(frame.turnedUp) || frame.move === DEAL;
}

// This gives the number of a move within its chain. A line of several chains counts each from 1.
function numberInChain(line, at) {
  let first = at;
  while (first > 1 && !endsChain(line.frames[first - 1])) first -= 1;
  return at - first + 1;
}

// This gives the moves of the present chain that are still to be made, each with its number.
function chainToCome(line, at) {
  const chain = [];
  if (!line.isFromReview) return chain;
  for (let next = at + 1; moveNumbered(line, next) && chain.length < MOST_NUMBERS; next += 1) {
    chain.push({ move: moveNumbered(line, next), number: numberInChain(line, next) });
    if (next <= line.end && endsChain(line.frames[next])) break;
  }
  return chain;
}

// This gives the text of each badge under the name of its card, or under "deal". A card that moves
// twice has both of its numbers in one badge.
function badgesOf(chain) {
  const badges = new Map();
  for (const { move, number } of chain) {
    const { card } = partsOfMove(move);
    badges.set(card, badges.has(card) ? `${badges.get(card)},${number}` : String(number));
  }
  return badges;
}

// A deal is drawn on the stock's last card.
function cardOnTheTable(name) {
  if (name === DEAL) return byId("stock").lastElementChild;
  return document.querySelector(`:is(#columns, #stock) [data-card="${name}"]`);
}

function numberTheCards(badges) {
  for (const [name, text] of badges) cardOnTheTable(name).append(element("b", "order", text));
}

function arrowOutline(from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const barbs = [angle - 0.5, angle + 0.5].map((direction) => {
    const x = to.x - BARB_LENGTH * Math.cos(direction);
    const y = to.y - BARB_LENGTH * Math.sin(direction);
    return `M${to.x} ${to.y} L${x} ${y}`;
  });
  return `M${from.x} ${from.y} L${to.x} ${to.y} ${barbs.join(" ")}`;
}

// This gives a point of a card, measured from the corner of the column that holds the arrow.
function pointOn(card, shareOfHeight, column) {
  const box = card.getBoundingClientRect();
  const corner = column.getBoundingClientRect();
  return {
    x: box.x + box.width / 2 - corner.x,
    y: box.y + box.height * shareOfHeight - corner.y,
  };
}

function pointOut(move) {
  const card = cardOnTheTable(partsOfMove(move).card);
  card.classList.add("coming");
  if (move === DEAL) return;
  const column = byId("columns").children[partsOfMove(move).column - 1];
  const target = column.lastElementChild;
  target.classList.add("target");
  const outline = arrowOutline(pointOn(card, 0.3, column), pointOn(target, 0.6, column));
  column.append(drawing("arrow", outline));
}
