// This part lays the cards on the table, so that every face-up card can be read.
//
// A column always reads downwards. Its cards close up until their ranks would be cut, and then the
// column goes on in a further lane to the right, as the text of a newspaper does.

// These sizes are in pixels.
const HEAD_HEIGHT = 16; // A column's number stands above its cards.
const LEAST_STRIP = 13; // So much of a covered card must show for its rank to be read.
const LEAST_WIDTH = 23; // A rank and a suit need this much, side by side.
const BADGE_WIDTH = 16; // The number of a move stands between them, in a badge.
const DIGIT_WIDTH = 7; // The badge grows by this much for each of its characters.
const JOINT = 7; // The line that joins two lanes runs in a gap of this size.

// These sizes are shares of a card's width.
const CARD_HEIGHT = 1.3;
const WIDEST_STRIP = 0.42;
const BACK_STRIP = 0.14;

// This shares out a column's cards among as few lanes as will hold them.
function planColumn(names, cardWidth, height, leastWidth) {
  const backs = names.filter((name) => name === UNKNOWN_CARD).length;
  const faces = names.length - backs;
  const backStrip = Math.min(cardWidth * BACK_STRIP, height * 0.02);
  let room = height - backs * backStrip;
  if (faces * LEAST_STRIP > room) room -= JOINT;
  const mostInALane = Math.max(2, Math.floor(room / LEAST_STRIP));
  const lanes = Math.max(1, Math.ceil(faces / mostInALane));
  const facesInALane = Math.ceil(faces / lanes);
  // The room of one more strip is left for the last card, which lies open.
  const fittingStrip = Math.min(cardWidth * WIDEST_STRIP, room / (facesInALane + 1));
  const strip = Math.max(LEAST_STRIP, fittingStrip);
  const laneWidth = Math.max(leastWidth, lanes > 1 ? cardWidth * 0.8 : cardWidth);
  const width = lanes * laneWidth + (lanes - 1) * JOINT;
  return { backs, backStrip, lanes, facesInALane, strip, laneWidth, width, height };
}

function leastLaneWidth(names, badges) {
  const longestBadge = Math.max(0, ...names.map((name) => badges.get(name)?.length ?? 0));
  return longestBadge ? LEAST_WIDTH + BADGE_WIDTH + longestBadge * DIGIT_WIDTH : LEAST_WIDTH;
}

function widthOf(plans) {
  return plans.reduce((sum, plan) => sum + plan.width, 0);
}

// A column with further lanes takes its width from the others, so the cards shrink until all fit.
function planTable(columns, badges) {
  const box = byId("columns");
  const height = box.clientHeight - HEAD_HEIGHT;
  const width = box.clientWidth * 0.96;
  let cardWidth = Math.min(width / game.width, height / 4.2);
  for (;;) {
    const plans = columns.map((names) => {
      return planColumn(names, cardWidth, height, leastLaneWidth(names, badges));
    });
    if (widthOf(plans) <= width + 1 || cardWidth <= LEAST_WIDTH) return plans;
    cardWidth -= 1;
  }
}

// This names the colour of the card at some depth of a column. The first reason that holds wins.
function lookOf(frame, columnIndex, depth) {
  const names = frame.table.columns[columnIndex];
  if (depth < frame.table.faceDown?.[columnIndex]) return "down";
  if (frame.lit?.includes(names[depth])) return "lit";
  if (frame.turnedUp?.includes(names[depth])) return "turned";
  const movedDepth = frame.move ? names.indexOf(partsOfMove(frame.move).card) : -1;
  return movedDepth >= 0 && depth >= movedDepth ? "moved" : "";
}

// The joint is an arrow from under the last card of one lane to the first card of the next.
function jointElement(laneLeft, laneBottom, laneWidth) {
  const gap = laneLeft + laneWidth + JOINT / 2;
  const nextMiddle = gap + JOINT / 2 + laneWidth / 2;
  const under = `M${laneLeft + laneWidth / 2} ${laneBottom} v${JOINT / 2} H${gap}`;
  const over = `V4 H${nextMiddle} V${HEAD_HEIGHT - 1}`;
  const arrowhead = "m-4 -5 l4 5 l4 -5";
  return drawing("joint", `${under} ${over} ${arrowhead}`);
}

function placeCards(column, cards, plan) {
  let left = 0;
  let top = HEAD_HEIGHT;
  for (const [depth, card] of cards.entries()) {
    const isLast = depth === cards.length - 1;
    const facesSoFar = depth + 1 - plan.backs;
    const endsLane = !isLast && facesSoFar > 0 && facesSoFar % plan.facesInALane === 0;
    const roomBelow = HEAD_HEIGHT + plan.height - top;
    const openHeight = Math.max(plan.strip, Math.min(plan.laneWidth * CARD_HEIGHT, roomBelow));
    // A covered card reaches a little under the next one, which hides its round corners.
    const coveredHeight = Math.min(openHeight, plan.strip * (endsLane ? 1 : 1.5));
    card.style.left = `${left}px`;
    card.style.top = `${top}px`;
    card.style.height = `${isLast ? openHeight : coveredHeight}px`;
    card.classList.toggle("open", isLast && openHeight > plan.laneWidth);
    top += card.dataset.card === UNKNOWN_CARD ? plan.backStrip : plan.strip;
    if (endsLane) {
      column.prepend(jointElement(left, top, plan.laneWidth));
      left += plan.laneWidth + JOINT;
      top = HEAD_HEIGHT;
    }
  }
}

function columnElement(frame, index, plan) {
  const names = frame.table.columns[index];
  const cards = names.map((name, depth) => cardElement(name, lookOf(frame, index, depth)));
  const column = element("div", "column", element("b", "", String(index + 1)), ...cards);
  if (!cards.length) column.append(emptySpace());
  placeCards(column, cards, plan);
  const rankSize = Math.min(plan.strip - 2, Math.max(13, plan.laneWidth * 0.33));
  column.style.width = `${plan.width}px`;
  column.style.setProperty("--card-width", `${plan.laneWidth}px`);
  column.style.setProperty("--card-height", `${plan.laneWidth * CARD_HEIGHT}px`);
  column.style.setProperty("--rank-size", `${rankSize}px`);
  column.setAttribute("role", "group");
  column.setAttribute("aria-label", filledIn(words.column, { number: index + 1 }));
  return column;
}

function showStock(frame) {
  const cards = frame.table.stock.map((name) => {
    if (!game.isReserve) return cardElement(name, "down");
    return cardElement(name, frame.lit?.includes(name) ? "lit" : "");
  });
  byId("stock").replaceChildren(...(cards.length ? cards : [emptySpace()]));
}

function showFinishedRuns(frame) {
  const piles = Object.keys(game.suits).map((suit) => {
    if (!frame.table.completed.includes(suit)) return emptySpace();
    return cardElement(`K${suit}`, frame.finishes?.includes(suit) ? "done" : "");
  });
  byId("finished").replaceChildren(...piles);
}

function showTable(line, at) {
  const frame = line.frames[at];
  const chain = chainToCome(line, at);
  let plans = planTable(frame.table.columns, badgesOf(chain));
  // On a narrow table the last numbers wait for their turn, rather than push a column out of sight.
  while (chain.length > 1 && widthOf(plans) > byId("columns").clientWidth) {
    chain.pop();
    plans = planTable(frame.table.columns, badgesOf(chain));
  }
  const columns = plans.map((plan, index) => columnElement(frame, index, plan));
  document.querySelector(".table").classList.toggle("in-variation", line !== mainLine);
  byId("columns").replaceChildren(...columns);
  showStock(frame);
  showFinishedRuns(frame);
  numberTheCards(badgesOf(chain));
  const nextMove = moveNumbered(line, at + 1);
  const startsVariation = line !== mainLine && at === 0;
  if (nextMove && (chain.length || startsVariation)) pointOut(nextMove);
}
