// This part keeps the reader's place in the game, and moves it for a button, a key or the address.

let shownLine = mainLine;
let shownMove = 0;

// These two are all that depends on the window's size and colours.
function draw() {
  showTable(shownLine, shownMove);
  if (hasGraph) showGraph(placeInTheGame(shownLine, shownMove));
}

function showControls() {
  byId("slider").max = shownLine.end;
  byId("slider").value = shownMove;
  byId("first").ariaDisabled = shownMove === 0;
  byId("back").ariaDisabled = shownMove === 0 && shownLine === mainLine;
  byId("next").ariaDisabled = shownMove === shownLine.end;
  byId("last").ariaDisabled = shownMove === shownLine.end;
}

function show(at, line = shownLine) {
  // A button in these places may be about to go, and the focus would go with it.
  const listTakesFocus = Boolean(document.activeElement?.closest("#list, #choices"));
  shownLine = line;
  shownMove = Math.max(0, Math.min(line.end, at));
  showControls();
  showWords(shownLine, shownMove);
  draw();
  showList(shownLine, shownMove, listTakesFocus);
  const fragment = line === mainLine ? `#${shownMove}` : `#v${line.number}-${shownMove}`;
  history.replaceState(null, "", fragment);
}

// The address ends in #6 for the sixth move, and in #v2-1 for the first move of the second variation.
function showFragment() {
  const place = location.hash.match(/^#(?:v(?<line>\d+)-)?(?<move>\d+)$/)?.groups;
  const line = place && lines[place.line ?? 0];
  if (line) {
    show(Number(place.move), line);
  } else {
    show(game.at, mainLine);
  }
}

function leaveVariation() {
  if (shownLine !== mainLine) show(shownLine.fork + 1, lines[shownLine.parent]);
}

function returnToTheGame() {
  show(placeInTheGame(shownLine, shownMove), mainLine);
}

function stepBack() {
  if (shownMove > 0) {
    show(shownMove - 1);
  } else {
    leaveVariation();
  }
}

function showNextSlip() {
  const place = placeInTheGame(shownLine, shownMove);
  const slip = game.slips.find((at) => at > place) ?? game.slips[0];
  if (slip) show(slip, mainLine);
}

// Each step is kept under the id of its button.
const steps = {
  first: () => show(0),
  back: stepBack,
  next: () => show(shownMove + 1),
  last: () => show(shownLine.end),
  verdict: () => show(game.turningPoint, mainLine),
  slip: showNextSlip,
  worst: () => show(game.worstSlip, mainLine),
};
const keys = {
  Home: steps.first,
  ArrowLeft: steps.back,
  ArrowRight: steps.next,
  End: steps.last,
  Escape: leaveVariation,
  KeyS: steps.slip,
};
const keysInTheList = { ...keys, ArrowUp: steps.back, ArrowDown: steps.next };

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const known = byId("moves").contains(event.target) ? keysInTheList : keys;
  // A letter is found by its place on the keyboard, so that it works in any layout.
  const step = known[event.key] ?? known[event.code];
  if (!step) return;
  event.preventDefault();
  step();
}

// In a very low window the page scrolls, and the position that was tapped must be seen.
function bringTableIntoSight(event) {
  if (event.target.closest("button, canvas")) scrollTo(0, 0);
}

function hideWhatTheGameLacks() {
  byId("index").hidden = !game.hasIndex;
  byId("slip").hidden = !game.slips.length;
  byId("worst").hidden = !game.slips.length;
  byId("graph").hidden = !hasGraph;
  byId("lit-key").hidden = !mainLine.frames.some((frame) => frame.lesson);
  byId("given-up-key").hidden = !hasGraph || !game.slips.length;
  byId("dead-key").hidden = !hasGraph || game.lostFrom === null;
}

function listen() {
  for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
  byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
  canvas.addEventListener("click", (event) => show(moveUnderPointer(event), mainLine));
  document.addEventListener("click", bringTableIntoSight);
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", showFragment);
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

// The index hands over its view in the query, and takes it back in the fragment.
byId("index").hash = location.search.slice(1);
byId("verdict").replaceChildren(...withWholeMoves(byId("verdict").textContent));
hideWhatTheGameLacks();
listen();
showFragment();
