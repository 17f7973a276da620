"use strict";
// Shows the frames that the engine made. No rule of the game is known here.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const { ranks, suits, colours, words, lines } = game;
const say = (name, blanks) => words[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);
const LISTED = 400; // of a very long game, only so many moves around the current one
const MIN_STRIP = 13; // pixels: of a covered card, so much must show for its rank to be read
const MIN_WIDTH = 23; // pixels for a rank and a suit side by side
const TOP = 16; // pixels for a column's number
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
    ? element("div", `card ${marks}`, element("span", "", ranks[rank]), pip(suit), pip(suit))
    : element("div", "card back");
  if (known) made.style.color = colours[suit];
  made.dataset.card = name;
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", known ? say("card", { rank: ranks[rank], suit: suits[suit][0] }) : words.faceDown);
  return made;
}

const space = () => element("div", "space");
// A move in a text is kept on one line.
const unbroken = (text) =>
  text.split(/(\S{2,3}-\d\d?\b[?!]*)/).map((part, index) => (index % 2 ? element("span", "move", part) : part));
const notes = (frame) => (frame.notes ?? []).map((note) => element("span", "note", ...unbroken(note)));
const isBad = (mark) => mark?.startsWith("?");
const movedCard = (frame) => frame?.move.split("-")[0];
const spelled = (move) =>
  move === "deal" ? words.deal : move.replace(/^(.+)(.)-/, (_, rank, suit) => `${ranks[rank]}${suits[suit][1]}-`);
const cardsOf = (text) => text.split(" ").filter(Boolean);

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

const sideButtons = (at) => (line.sides[at] ?? []).map((side) => button("side-line", () => show(0, side), ...unbroken(side.label)));

// Cards close up until their ranks would be cut. Then, from the base down, they lie abreast.
function rowsOf(names, size, room) {
  const faces = names.filter((name) => name !== "??").length;
  const back = Math.min(size * 0.14, room * 0.02);
  const spare = room - (names.length - faces) * back;
  const fitting = Math.max(2, Math.floor(spare / MIN_STRIP));
  const across = Math.ceil((faces - 1) / (fitting - 1)); // the end card keeps a row of its own
  let excess = faces - fitting;
  const rows = [];
  for (const [depth, name] of names.entries()) {
    const last = rows.at(-1);
    const isAbreast = last?.length < across && names[last[0]] !== "??" && depth < names.length - 1 && excess-- > 0;
    isAbreast ? last.push(depth) : rows.push([depth]);
  }
  const count = rows.length - (names.length - faces);
  const strip = Math.max(MIN_STRIP, Math.min(size * 0.42, spare / (count + 1)));
  return { rows, back, strip, width: Math.max(size, across * MIN_WIDTH) };
}

function column(frame, index, size, room) {
  const names = cardsOf(frame.table.columns[index]);
  const { rows, back, strip, width } = rowsOf(names, size, room);
  const moved = frame.move ? names.indexOf(movedCard(frame)) : -1;
  let top = TOP;
  const cards = rows.flatMap((row) => {
    const tall = Math.max(strip, Math.min(size * 1.3, TOP + room - top));
    const placed = row.map((depth, place) => {
      let marks = moved >= 0 && depth >= moved ? "moved" : "";
      if (frame.turnedUp?.includes(names[depth])) marks = "turned";
      if (frame.lit?.includes(names[depth])) marks = "lit";
      if (depth < frame.table.faceDown?.[index]) marks = "down";
      if (row.length > 1) marks += " abreast";
      if (depth === names.length - 1 && tall > size) marks += " whole";
      const made = card(names[depth], marks);
      const box = { top, left: (place * width) / row.length, width: width / row.length, height: tall };
      for (const [side, pixels] of Object.entries(box)) made.style[side] = `${pixels}px`;
      return made;
    });
    top += names[row[0]] === "??" ? back : strip;
    return placed;
  });
  const made = element("div", "column", element("b", "", String(index + 1)), ...(cards.length ? cards : [space()]));
  made.style.width = `${width}px`;
  made.style.setProperty("--rank", `${Math.min(strip - 2, Math.max(13, size * 0.36))}px`);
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
  arrow.replaceChildren(document.createElementNS(arrow.namespaceURI, "path"));
  arrow.firstChild.setAttribute("d", `M${x1} ${y1}L${x2} ${y2}${barb(0.5)}${barb(-0.5)}`);
  target.append(arrow);
}

function showTable(frame) {
  const { stock, completed } = frame.table;
  const box = byId("columns");
  box.parentElement.classList.toggle("side", line.number > 0);
  const room = box.clientHeight - TOP;
  const lane = (box.clientWidth / game.width) * 0.96;
  // A column that needs more than its lane takes that from the others.
  const taken = frame.table.columns.reduce((sum, each) => sum + rowsOf(cardsOf(each), lane, room).width - lane, 0);
  const size = Math.min(lane - taken / (game.width - 1), room / 4.2);
  box.style.setProperty("--card", `${size}px`);
  box.style.setProperty("--tall", `${size * 1.3}px`);
  box.replaceChildren(...frame.table.columns.map((_, index) => column(frame, index, size, room)));
  byId("abreast").hidden = !box.querySelector(".abreast");
  const waiting = stock.map((name) => card(name, !game.isReserve ? "down" : frame.lit?.includes(name) ? "lit" : ""));
  byId("stock").className = "";
  byId("stock").replaceChildren(...(waiting.length ? waiting : [space()]));
  const run = (suit) => card(`K${suit}`, frame.finishes?.includes(suit) ? "done" : "");
  byId("finished").replaceChildren(...Object.keys(suits).map((suit) => (completed.includes(suit) ? run(suit) : space())));
  if (line.number && !current && line.end) pointOut(line.frames[1].move);
}

function showWords(frame) {
  const blanks = { number: line.offset + current, total: line.end, name: line.name, move: current && spelled(frame.move) + (frame.mark ?? "") };
  let heading = current ? say(line.name ? "namedMove" : line.number ? "sideMove" : "move", blanks) : words.start;
  if (line.number && !current) heading = line.end ? say("sideStart", { move: spelled(line.frames[1].move) }) : line.label;
  const facts = [frame.effects, frame.odds, say("score", frame.table), words[frame.status]].filter(Boolean);
  const lesson = frame.lesson ? [element("div", "lesson", ...unbroken(frame.lesson))] : [];
  document.title = document.querySelector("h1").textContent = line.player ? `${line.player}: ${game.deal}` : game.deal;
  byId("heading").replaceChildren(...unbroken(heading));
  byId("caption").replaceChildren(...lesson, ...sideButtons(current), ...notes(frame), element("div", "facts", facts.join(" · ")));
  byId("slider").setAttribute("aria-valuetext", heading);
}

function entry(at) {
  const frame = line.frames[at];
  const made = button(
    "entry",
    () => show(at),
    element("small", "number", at ? `${line.offset + at}.` : ""),
    element("b", "", at ? spelled(frame.move) : line.label || words.start),
    element("b", isBad(frame.mark) ? "mark bad" : "mark", frame.mark ?? ""),
    element("small", "", frame.effects ?? ""),
    ...notes(frame).slice(0, 1),
  );
  return element("li", "", made, ...sideButtons(at));
}

function showList(takesFocus) {
  const [list, moves] = [byId("list"), byId("moves")];
  const first = current - (current % LISTED);
  if (listed !== `${line.number} ${first}`) {
    listed = `${line.number} ${first}`;
    const length = Math.min(LISTED, line.end + 1 - first);
    const more = (at, label) => (line.frames[at] ? [element("li", "", button("side-line", () => show(at), label))] : []);
    const entries = Array.from({ length }, (_, index) => entry(first + index));
    moves.replaceChildren(...more(first - 1, words.earlier), ...entries, ...more(first + LISTED, words.later));
  }
  const entries = moves.querySelectorAll(".entry");
  for (const [index, each] of entries.entries()) {
    each.ariaCurrent = first + index === current ? "step" : null;
    each.tabIndex = first + index === current ? 0 : -1;
  }
  const now = entries[current - first];
  if (takesFocus) now.focus({ preventScroll: true });
  const below = now.offsetTop + now.offsetHeight - list.clientHeight;
  // At the start the header stands above the moves, and is read from its top.
  list.scrollTop = current ? Math.min(now.offsetTop, Math.max(list.scrollTop, below)) : 0;
}

// The move of the main line that is shown, or that the variation stands in for.
function inTheGame() {
  let [at, side] = [current, line];
  for (; side.number; side = lines[side.parent]) at = side.fork + 1;
  return at;
}

// A bar for the chance after each move. A slip's has on top of it what the slip gave up.
function showGraph() {
  const { frames, end } = lines[0];
  const canvas = document.querySelector("canvas");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => size * devicePixelRatio);
  const pen = Object.assign(canvas, { width, height }).getContext("2d");
  const pitch = width / (end + 1);
  const givenUp = (at) => (frames[at].givenUp ? frames[at].givenUp * (frames[at - 1].chance ?? 0) : 0);
  const most = frames.reduce((most, frame, at) => Math.max(most, (frame.chance ?? 0) + givenUp(at)), 0.1);
  const top = Math.min(1, Math.ceil(most * 10) / 10);
  const paint = (name, at, from, to, span = Math.max(1, pitch * 0.9)) => {
    pen.fillStyle = getComputedStyle(canvas).getPropertyValue(name);
    pen.fillRect(at * pitch, height * (1 - to / top), span, (height * (to - from)) / top);
  };
  document.querySelector(".chance").textContent = say("chance", { top: `${Math.round(top * 100)}%` });
  if (game.lostFrom !== null) paint("--line", game.lostFrom, 0, top, width);
  for (const [at, { chance }] of frames.entries()) {
    const bar = Math.min(chance ?? 0, top - givenUp(at));
    paint(at >= (game.lostFrom ?? Infinity) ? "--soft" : "--good", at, 0, bar);
    paint("--bad", at, bar, bar + givenUp(at));
  }
  Object.assign(pen, { strokeStyle: "#e08a00", lineWidth: 2 * devicePixelRatio });
  pen.strokeRect(inTheGame() * pitch, 1, Math.max(2, pitch * 0.9), height - 2);
}

function show(at, side = line) {
  // A button in these is about to go, and the focus would go with it.
  const takesFocus = Boolean(document.activeElement?.closest("#list, #caption, #leave"));
  line = side;
  current = Math.max(0, Math.min(line.end, at));
  Object.assign(byId("slider"), { max: line.end, value: current });
  for (const id of ["first", "back"]) byId(id).ariaDisabled = !current && !line.number;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = current === line.end;
  byId("leave").hidden = !line.number;
  showWords(line.frames[current]);
  showTable(line.frames[current]);
  if (!byId("graph").hidden) showGraph();
  showList(takesFocus);
  document.querySelector("main").scrollTop = 0;
  history.replaceState(null, "", line.number ? `#v${line.number}-${current}` : `#${current}`);
}

function showFragment() {
  const [, side = 0, at = game.at] = location.hash.match(/^#(?:v(\d+)-)?(\d+)$/) ?? [];
  lines[side] ? show(Number(at), lines[side]) : show(game.at, lines[0]);
}

const leaveVariation = () => line.number && show(line.fork + 1, lines[line.parent]);
const steps = {
  first: () => show(0, lines[0]),
  back: () => (current || !line.number ? show(current - 1) : leaveVariation()),
  next: () => show(current + 1),
  last: () => show(line.end),
  leave: () => {
    while (line.number) leaveVariation();
  },
  verdict: () => show(game.turningPoint, lines[0]),
  slip: () => game.slips.length && show(game.slips.find((at) => at > inTheGame()) ?? game.slips[0], lines[0]),
  worst: () => show(game.worstSlip, lines[0]),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.next, End: steps.last, Escape: leaveVariation, KeyS: steps.slip };
const keysInList = { ...keys, ArrowUp: steps.back, ArrowDown: steps.next };
for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
byId("verdict").replaceChildren(...unbroken(byId("verdict").textContent));
byId("slip").hidden = byId("worst").hidden = !game.slips.length;
// On an upright phone the page scrolls, and the position that was tapped must be seen.
document.querySelector("main").addEventListener("click", ({ target }) => target.closest("button, canvas") && scrollTo(0, 0));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(current));
Object.assign(byId("index"), { hidden: !game.hasIndex, hash: location.search.slice(1) });
byId("graph").hidden = !("chance" in lines[0].frames[0]);
document.querySelector(".dead").hidden = game.lostFrom === null;
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
document.querySelector("canvas").addEventListener("click", ({ clientX, currentTarget }) => {
  const { x, width } = currentTarget.getBoundingClientRect();
  show(Math.floor(((clientX - x) / width) * (lines[0].end + 1)), lines[0]);
});
document.addEventListener("keydown", (event) => {
  const known = byId("moves").contains(event.target) ? keysInList : keys;
  const step = known[event.key] ?? known[event.code]; // S is found by its place, in any layout
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
});
addEventListener("hashchange", showFragment);
addEventListener("resize", () => show(current));
showFragment();
