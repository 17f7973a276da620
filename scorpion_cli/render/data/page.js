"use strict";
// Shows the frames that the engine made. No rule of the game is known here.
const byId = (id) => document.getElementById(id);
const { at, suits, colours, words, isReserve, frames } = JSON.parse(byId("game").textContent);
const end = frames.length - 1;
let current = at;
const say = (name, blanks) => words[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);

// Strings become text nodes, so nothing from a record is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function pip(suit) {
  const namespace = document.querySelector(".symbols").namespaceURI;
  const picture = document.createElementNS(namespace, "svg");
  const use = document.createElementNS(namespace, "use");
  use.setAttribute("href", `#suit-${suit}`);
  picture.append(use);
  return picture;
}

function card(name, marks = "") {
  const [rank, suit] = [name.slice(0, -1), name.slice(-1)];
  const known = suit in suits;
  const made = known
    ? element("div", `card ${marks}`, rank, pip(suit), pip(suit))
    : element("div", "card back");
  if (known) made.style.color = colours[suit];
  made.dataset.card = name;
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", known ? say("card", { rank, suit: suits[suit] }) : words.faceDown);
  return made;
}

const space = () => element("div", "space");
// A move in a note is kept on one line.
const unbroken = (note) =>
  note.split(/(\S{2,3}-\d\b)/).map((part, index) => (index % 2 ? element("span", "", part) : part));
const notes = (frame) => frame.notes.map((note) => element("span", "note", ...unbroken(note)));

function column(frame, index) {
  const names = frame.columns[index].split(" ").filter(Boolean);
  const cards = names.map((name, depth) => {
    if (depth < frame.faceDown[index]) return card(name, "down");
    if (frame.turnedUp.includes(name)) return card(name, "turned");
    return card(name, frame.moved.includes(name) ? "moved" : "");
  });
  const made = element("div", "column", element("b", "", String(index + 1)));
  made.append(...(cards.length ? cards : [space()]));
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", say("column", { number: index + 1 }));
  return made;
}

const entries = frames.map((frame, number) => {
  const entry = element(
    "button",
    "",
    element("small", "number", number ? `${number}.` : ""),
    element("b", "", frame.move ?? words.start),
    element("small", "", frame.effects),
    ...notes(frame),
  );
  entry.type = "button";
  entry.tabIndex = -1;
  entry.addEventListener("click", () => show(number));
  byId("moves").append(element("li", "", entry));
  return entry;
});

function showTable(frame) {
  byId("columns").replaceChildren(...frame.columns.map((_, index) => column(frame, index)));
  const stock = frame.stock.map((name) => card(name, isReserve ? "" : "down"));
  byId("stock").replaceChildren(...(stock.length ? stock : [space()]));
  byId("finished").replaceChildren(
    ...Object.keys(suits).map((suit) => (frame.completed.includes(suit) ? card(`K${suit}`) : space())),
  );
}

function markEntry(previous) {
  const list = byId("moves");
  const entry = entries[current];
  const hadFocus = list.contains(document.activeElement);
  entries[previous].removeAttribute("aria-current");
  entries[previous].tabIndex = -1;
  entry.setAttribute("aria-current", "step");
  entry.tabIndex = 0;
  if (hadFocus) entry.focus({ preventScroll: true });
  // Only the list scrolls: on a phone the page would otherwise jump away from the table.
  const below = entry.offsetTop + entry.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(entry.offsetTop, Math.max(list.scrollTop, below));
}

function show(number) {
  const previous = current;
  current = Math.max(0, Math.min(end, number));
  const frame = frames[current];
  const heading = current ? say("move", { number: current, total: end, move: frame.move }) : words.start;
  const outcome = words[frame.status];
  const details = [frame.effects, say("score", frame), outcome].filter(Boolean).map((part) => ` · ${part}`);
  byId("caption").replaceChildren(element("b", "", heading), ...details, ...notes(frame));
  byId("slider").value = current;
  byId("slider").setAttribute("aria-valuetext", heading);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === end);
  showTable(frame);
  markEntry(previous);
}

const steps = {
  first: () => show(0),
  back: () => show(current - 1),
  next: () => show(current + 1),
  last: () => show(end),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.next, End: steps.last };
const keysInList = { ...keys, ArrowUp: steps.back, ArrowDown: steps.next };
for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
byId("slider").max = end;
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const step = (byId("moves").contains(event.target) ? keysInList : keys)[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
});
show(at);
