// This part reads the game that the engine wrote into the page. It knows no rule of the game.
//
// The game is a list of lines: the main line, and then every variation. A line has a frame for its
// start, and a frame for the table after each of its moves.

const game = JSON.parse(byId("game").textContent);
const { lines, words } = game;
const mainLine = lines[0];
const UNKNOWN_CARD = "??";
const DEAL = "deal";

// A frame holds only what its move changed, so the rest is taken from the table before it.
function tableAfter(frame, before) {
  const columns = [];
  for (let index = 0; index < game.width; index += 1) {
    const isChanged = index in frame;
    columns.push(isChanged ? frame[index].split(" ").filter(Boolean) : before.columns[index]);
  }
  return {
    columns,
    stock: frame.stock ?? before.stock,
    completed: frame.completed ?? before.completed,
    score: frame.score ?? before.score,
    faceDown: frame.faceDown ?? before.faceDown,
  };
}

function prepareLine(line, number) {
  line.number = number;
  line.end = line.frames.length - 1;
  // The variations of a line are kept under the number of the move that they stand in for.
  line.variations = {};
  line.movesBefore = 0;
  if (line !== mainLine) {
    const parent = lines[line.parent];
    line.movesBefore = parent.movesBefore + line.fork;
    parent.variations[line.fork + 1] ??= [];
    parent.variations[line.fork + 1].push(line);
  }
  let table = {};
  for (const frame of line.frames) {
    table = tableAfter(frame, table);
    frame.table = table;
  }
}

// A review's line may end with a move that has no frame, since it would turn up a hidden card.
function moveNumbered(line, at) {
  return at === line.end + 1 ? line.withheld : line.frames[at]?.move;
}

// This gives the move of the main line that is shown, or that a variation stands in for.
function placeInTheGame(line, at) {
  if (line === mainLine) return at;
  return placeInTheGame(lines[line.parent], line.fork + 1);
}

// A move is written as a card, a hyphen and the number of a column. A deal is one word, which is
// given here in the place of the card.
function partsOfMove(move) {
  const [card, column] = move.split("-");
  return { card, column: Number(column) };
}

function partsOfCard(name) {
  return { rank: name.slice(0, -1), suit: name.slice(-1) };
}

function spelled(move) {
  if (move === DEAL) return words.deal;
  const { card, column } = partsOfMove(move);
  const { rank, suit } = partsOfCard(card);
  return `${game.ranks[rank]}${game.suits[suit].sign}-${column}`;
}

lines.forEach(prepareLine);
