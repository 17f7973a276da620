// This part draws a review's graph: a bar for the chance after each move of the main line. On top
// of a slip's bar stands what the slip gave up.

const hasGraph = "chance" in mainLine.frames[0];
const canvas = document.querySelector("canvas");

// A slip's cost is a share of the chance that there was before it.
function chanceGivenUp(at) {
  const share = mainLine.frames[at].givenUp;
  return share ? share * (mainLine.frames[at - 1].chance ?? 0) : 0;
}

// The scale ends at the next tenth above the highest bar, so that small chances can be told apart.
function topOfScale() {
  let highest = 0.1;
  for (const [at, frame] of mainLine.frames.entries()) {
    highest = Math.max(highest, (frame.chance ?? 0) + chanceGivenUp(at));
  }
  return Math.min(1, Math.ceil(highest * 10) / 10);
}

function showGraph(shownMove) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const top = topOfScale();
  const pitch = canvas.width / mainLine.frames.length;
  const barWidth = Math.max(1, pitch * 0.9);

  function paint(colour, at, lowChance, highChance, width = barWidth) {
    const y = canvas.height * (1 - highChance / top);
    const height = (canvas.height * (highChance - lowChance)) / top;
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(at * pitch, y, width, height);
  }

  if (game.lostFrom !== null) paint("--line", game.lostFrom, 0, top, canvas.width);
  for (const [at, frame] of mainLine.frames.entries()) {
    const isLost = game.lostFrom !== null && at >= game.lostFrom;
    const givenUp = chanceGivenUp(at);
    const chance = Math.min(frame.chance ?? 0, top - givenUp);
    paint(isLost ? "--soft" : "--good", at, 0, chance);
    paint("--bad", at, chance, chance + givenUp);
  }
  pen.strokeStyle = style.getPropertyValue("--focus");
  pen.lineWidth = 2 * devicePixelRatio;
  pen.strokeRect(shownMove * pitch, 1, Math.max(2, barWidth), canvas.height - 2);
  byId("scale").textContent = filledIn(words.chance, { top: `${Math.round(top * 100)}%` });
}

function moveUnderPointer(event) {
  const box = canvas.getBoundingClientRect();
  const share = (event.clientX - box.x) / box.width;
  return Math.floor(share * mainLine.frames.length);
}
