// This part lists the moves of the line that is shown.

// A very long line is listed in parts of so many moves, since a browser is slow to lay out more.
const MOVES_IN_A_PART = 400;
let listedPart = null;

// A review's line is numbered as it is on the cards. Any other line counts the game's moves.
function numberElement(line, at) {
  if (line.isFromReview) return element("b", "order", String(numberInChain(line, at)));
  return element("small", "number", `${line.movesBefore + at}.`);
}

// The preview helps to find the user's comments and variations. A review's are found by its marks.
function previewOf(line, at) {
  const variations = (line.variations[at] ?? []).filter((each) => !each.isFromReview);
  const labels = variations.map((each) => each.label);
  const notes = line.frames[at].notes ?? [];
  return element("small", "preview", [...labels, ...notes.slice(0, 1)].join(" · "));
}

function entryElement(line, at) {
  const entry = button("entry", () => show(at));
  if (at === 0) {
    entry.append(element("b", "", words.start));
    return entry;
  }
  const { move, mark = "", effects = "" } = line.frames[at];
  const markElement = element("span", mark.startsWith("?") ? "mark bad" : "mark", mark);
  entry.append(numberElement(line, at), element("b", "", spelled(move), markElement));
  entry.append(element("small", "effects", effects), previewOf(line, at));
  return entry;
}

function listPart(line, first) {
  const last = Math.min(line.end, first + MOVES_IN_A_PART - 1);
  const items = [];
  if (first > 0) items.push(button("choice", () => show(first - 1), words.earlier));
  for (let at = first; at <= last; at += 1) items.push(entryElement(line, at));
  if (last < line.end) {
    items.push(button("choice", () => show(last + 1), words.later));
  } else if (line.withheld) {
    const move = element("b", "", spelled(line.withheld));
    items.push(element("div", "withheld", numberElement(line, last + 1), move));
  }
  byId("moves").replaceChildren(...items.map((item) => element("li", "", item)));
}

// The list moves no further than it must to show an entry with its two neighbours. The browser's
// own way to do that would scroll the whole page too.
function scrollListTo(entry) {
  const list = byId("list");
  const greatest = entry.offsetTop - entry.offsetHeight;
  const least = entry.offsetTop + 2 * entry.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(greatest, Math.max(least, list.scrollTop));
}

function showList(line, at, takesFocus) {
  const first = at - (at % MOVES_IN_A_PART);
  if (listedPart?.line !== line || listedPart.first !== first) {
    listedPart = { line, first };
    listPart(line, first);
  }
  const entries = byId("moves").querySelectorAll(".entry");
  const current = entries[at - first];
  for (const entry of entries) {
    entry.ariaCurrent = entry === current ? "step" : null;
    entry.tabIndex = entry === current ? 0 : -1;
  }
  if (takesFocus) current.focus({ preventScroll: true });
  scrollListTo(current);
}
