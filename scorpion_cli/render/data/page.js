"use strict";
// Shows the frames that the engine made. No rule of the game is known here.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const { suits, colours, words, lines } = game;
const say = (name, blanks) => words[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);
const LISTED = 400; // of a very long game, only so many moves around the current one
let line = lines[0];
let current = 0;
let listed = null;

// A frame holds only what its move changed.
for (const [number, each] of lines.entries()) {
  Object.assign(each, { number, sides: {}, end: each.frames.length - 1 });
  let table = {};
  for (const frame of each.frames) {
    const columns = Array.from({ length: game.width }, (_, index) => frame[index] ?? table.columns[index]);
    table = { ...table, columns };
    for (const key of ["stock", "completed", "score", "faceDown"]) table[key] = frame[key] ?? table[key];
    frame.table = table;
  }
  if (number) (lines[each.parent].sides[each.fork + 1] ??= []).push(each);
  each.offset = number ? lines[each.parent].offset + each.fork : 0;
}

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
const notes = (frame) => (frame.notes ?? []).map((note) => element("span", "note", ...unbroken(note)));
const isBad = (mark) => mark?.startsWith("?");
const movedCard = (frame) => frame?.move.split("-")[0];
const cardsOf = (text) => text.split(" ").filter(Boolean);

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

const sideButtons = (at) => (line.sides[at] ?? []).map((side) => button("side-line", () => show(0, side), side.label));

// In a column that is too long, the middle cards of a run give way first.
function shares(names, isTight) {
  const order = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
  const follows = (a, b) => a && b && a.at(-1) === b.at(-1) && order.indexOf(a.slice(0, -1)) === order.indexOf(b.slice(0, -1)) + 1;
  return names.map((name, depth) => {
    if (name === "??") return 0.35;
    return isTight && follows(names[depth - 1], name) && follows(name, names[depth + 1]) ? 0.2 : 1;
  });
}

function column(frame, index, size, room) {
  const names = cardsOf(frame.table.columns[index]);
  const total = (list) => list.slice(0, -1).reduce((sum, share) => sum + share, 0);
  const spread = shares(names, total(shares(names)) * size * 0.36 > room);
  const step = Math.min(size * 0.4, room / total(spread));
  const moved = frame.move ? names.indexOf(movedCard(frame)) : -1;
  let top = 20;
  const cards = names.map((name, depth) => {
    let marks = moved >= 0 && depth >= moved ? "moved" : "";
    if (frame.turnedUp?.includes(name)) marks = "turned";
    if (depth < frame.table.faceDown?.[index]) marks = "down";
    const made = card(name, `${marks} ${spread[depth] < 0.3 ? "folded" : ""}`);
    made.style.top = `${top}px`;
    top += step * spread[depth];
    return made;
  });
  const made = element("div", "column", element("b", "", String(index + 1)), ...(cards.length ? cards : [space()]));
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", say("column", { number: index + 1 }));
  return made;
}

// Where a variation starts, its first move is drawn on the cards.
function pointOut(move) {
  const [name, number] = move.split("-");
  const from = number ? document.querySelector(`.table :not(#finished) > [data-card="${name}"]`) : byId("stock");
  from.classList.add("coming");
  if (!number) return;
  const target = byId("columns").children[number - 1];
  const to = target.lastElementChild;
  to.classList.add("target");
  const [a, b, origin] = [from, to, target].map((each) => each.getBoundingClientRect());
  const [x1, y1] = [a.x + a.width / 2 - origin.x, a.y + a.width * 0.3 - origin.y];
  const [x2, y2] = [b.width / 2, b.y + b.height * 0.6 - origin.y];
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const barb = (turn) => `M${x2} ${y2}l${-12 * Math.cos(angle + turn)} ${-12 * Math.sin(angle + turn)}`;
  const arrow = pip("");
  arrow.id = "arrow";
  arrow.style.zIndex = 1;
  arrow.replaceChildren(document.createElementNS(arrow.namespaceURI, "path"));
  arrow.firstChild.setAttribute("d", `M${x1} ${y1}L${x2} ${y2}${barb(0.5)}${barb(-0.5)}`);
  target.append(arrow);
}

function showTable(frame) {
  const { stock, completed } = frame.table;
  const box = byId("columns");
  box.parentElement.classList.toggle("side", line.number > 0);
  const size = Math.min((box.clientWidth / game.width) * 0.95, (box.clientHeight - 20) / 5.5);
  box.style.setProperty("--card", `${size}px`);
  const room = box.clientHeight - 20 - size * 1.3;
  box.replaceChildren(...frame.table.columns.map((_, index) => column(frame, index, size, room)));
  const waiting = stock.map((name) => card(name, game.isReserve ? "" : "down"));
  byId("stock").className = "";
  byId("stock").replaceChildren(...(waiting.length ? waiting : [space()]));
  const run = (suit) => card(`K${suit}`, frame.finishes?.includes(suit) ? "done" : "");
  byId("finished").replaceChildren(...Object.keys(suits).map((suit) => (completed.includes(suit) ? run(suit) : space())));
  if (line.number && !current && line.end) pointOut(line.frames[1].move);
}

function showWords(frame) {
  const blanks = { number: line.offset + current, total: line.end, move: `${frame.move}${frame.mark ?? ""}` };
  let heading = current ? say(line.number ? "sideMove" : "move", blanks) : words.start;
  if (line.number && !current) heading = line.end ? say("sideStart", line.frames[1]) : line.label;
  const facts = [frame.effects, frame.odds, say("score", frame.table), words[frame.status]].filter(Boolean);
  const legend = frame.notes?.some((note) => note.includes("??")) ? [element("span", "note", words.unknown)] : [];
  byId("heading").textContent = heading;
  byId("caption").replaceChildren(...sideButtons(current), element("div", "", facts.join(" · ")), ...notes(frame), ...legend);
  byId("caption").scrollTop = 0;
  byId("slider").setAttribute("aria-valuetext", heading);
}

function entry(at) {
  const frame = line.frames[at];
  const made = button(
    "entry",
    () => show(at),
    element("small", "number", at ? `${line.offset + at}.` : ""),
    element("b", "", frame.move ?? (line.label || words.start)),
    element("b", isBad(frame.mark) ? "mark bad" : "mark", frame.mark ?? ""),
    element("small", "", frame.effects ?? ""),
    ...notes(frame).slice(0, 1),
  );
  return element("li", "", made, ...sideButtons(at));
}

function showList() {
  const [list, moves] = [byId("list"), byId("moves")];
  const hadFocus = list.contains(document.activeElement);
  const first = current - (current % LISTED);
  if (listed !== `${line.number} ${first}`) {
    listed = `${line.number} ${first}`;
    const length = Math.min(LISTED, line.end + 1 - first);
    moves.replaceChildren(...Array.from({ length }, (_, index) => entry(first + index)));
  }
  for (const [index, { firstChild }] of [...moves.children].entries()) {
    firstChild.ariaCurrent = first + index === current ? "step" : null;
    firstChild.tabIndex = first + index === current ? 0 : -1;
  }
  const now = moves.children[current - first].firstChild;
  if (hadFocus) now.focus({ preventScroll: true });
  const below = now.offsetTop + now.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(now.offsetTop, Math.max(list.scrollTop, below));
}

// A bar for each move of the game: the chance after it if it was reviewed, and else the score.
function showGraph() {
  const { frames, end } = lines[0];
  const canvas = document.querySelector("canvas");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => size * devicePixelRatio);
  const pen = Object.assign(canvas, { width, height }).getContext("2d");
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  const isReviewed = frames.some((frame) => frame.odds);
  const pitch = width / (end + 1);
  canvas.nextSibling.textContent = isReviewed ? words.chanceGraph : words.scoreGraph;
  for (let at = 0; at <= end; at += Math.ceil(end / width) || 1) {
    const frame = frames[at];
    const bar = Math.max(2, height * (isReviewed ? (frame.chance ?? 0) : frame.table.score / 100));
    const isLost = game.isLostThere && at >= game.turningPoint;
    const isMarked = isBad(frame.mark) || (isLost && at === game.turningPoint);
    pen.fillStyle = colour(isMarked ? "--bad" : isLost ? "--soft" : "--good");
    pen.globalAlpha = isMarked ? 0.25 : 0;
    pen.fillRect(at * pitch, 0, Math.max(1, pitch * 0.9), height);
    pen.globalAlpha = isMarked ? 1 : 0.5;
    pen.fillRect(at * pitch, height - bar, Math.max(1, pitch * 0.9), bar);
  }
  let [at, side] = [current, line];
  for (; side.number; side = lines[side.parent]) at = side.fork + 1;
  Object.assign(pen, { globalAlpha: 1, strokeStyle: "#e08a00", lineWidth: 2 * devicePixelRatio });
  pen.strokeRect(at * pitch, 1, Math.max(2, pitch * 0.9), height - 2);
}

function show(at, side = line) {
  line = side;
  current = Math.max(0, Math.min(line.end, at));
  Object.assign(byId("slider"), { max: line.end, value: current });
  for (const id of ["first", "back"]) byId(id).ariaDisabled = !current && !line.number;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = current === line.end;
  byId("leave").hidden = !line.number;
  showWords(line.frames[current]);
  showTable(line.frames[current]);
  showList();
  showGraph();
  history.replaceState(null, "", line.number ? `#v${line.number}-${current}` : `#${current}`);
}

function showFragment() {
  const [, side = 0, at = game.at] = location.hash.match(/^#(?:v(\d+)-)?(\d+)$/) ?? [];
  show(Number(at), lines[side] ?? lines[0]);
}

const steps = {
  first: () => show(0, lines[0]),
  back: () => (current || !line.number ? show(current - 1) : steps.leave()),
  next: () => show(current + 1),
  last: () => show(line.end),
  leave: () => line.number && show(line.fork + 1, lines[line.parent]),
  verdict: () => show(game.turningPoint, lines[0]),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.next, End: steps.last, Escape: steps.leave };
const keysInList = { ...keys, ArrowUp: steps.back, ArrowDown: steps.next };
for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
byId("verdict").classList.toggle("bad", game.isLostThere);
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
byId("graph").addEventListener("click", ({ clientX, currentTarget }) => {
  const { x, width } = currentTarget.getBoundingClientRect();
  show(Math.floor(((clientX - x) / width) * (lines[0].end + 1)), lines[0]);
});
document.addEventListener("keydown", (event) => {
  const step = (byId("moves").contains(event.target) ? keysInList : keys)[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
});
addEventListener("hashchange", showFragment);
addEventListener("resize", () => show(current));
showFragment();
