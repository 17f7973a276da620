// This part says what is to be said of the move that is shown, and offers its variations.

function headingOf(line, at) {
  const { name } = line;
  if (at === 0) {
    if (line === mainLine) return words.start;
    const move = spelled(moveNumbered(line, 1));
    return filledIn(name ? words.namedStart : words.sideStart, { name, move });
  }
  const frame = line.frames[at];
  const move = spelled(frame.move) + (frame.mark ?? "");
  const blanks = { name, move, number: line.movesBefore + at, total: line.end };
  if (line === mainLine) return filledIn(words.move, blanks);
  return filledIn(name ? words.namedMove : words.sideMove, blanks);
}

function paragraph(className, text) {
  return element("p", className, ...withWholeMoves(text));
}

// A lesson is not crowded with figures. The graph beside it shows the chance.
function factsOf(frame) {
  const figures = frame.lesson ? [] : [frame.odds, filledIn(words.score, frame.table)];
  return [frame.effects, ...figures, words[frame.status]].filter(Boolean);
}

function captionOf(line, at) {
  const frame = line.frames[at];
  const paragraphs = [];
  if (frame.lesson) {
    const lesson = [frame.cost, frame.lesson].filter(Boolean).join(" ");
    paragraphs.push(paragraph("lesson", lesson));
  } else if (frame.cost) {
    paragraphs.push(paragraph("note", frame.cost));
  }
  for (const note of frame.notes ?? []) paragraphs.push(paragraph("note", note));
  if (at === line.end && line.withheld) {
    paragraphs.push(paragraph("note", filledIn(words.stop, { move: spelled(line.withheld) })));
  }
  const facts = at > 0 ? factsOf(frame) : [];
  if (facts.length) paragraphs.push(paragraph("facts", facts.join(" · ")));
  return paragraphs;
}

function choicesOf(line, at) {
  const choices = (line.variations[at] ?? []).map((variation) => {
    return button("choice", () => show(0, variation), ...withWholeMoves(variation.label));
  });
  if (line !== mainLine) {
    const leave = button("choice", returnToTheGame, `← ${words.leave}`);
    leave.id = "leave";
    choices.unshift(leave);
  }
  return choices;
}

function showWords(line, at) {
  const title = line.player ? `${line.player}: ${game.deal}` : game.deal;
  const heading = headingOf(line, at);
  document.title = title;
  document.querySelector("h1").textContent = title;
  byId("heading").replaceChildren(...withWholeMoves(heading));
  byId("slider").setAttribute("aria-valuetext", heading);
  byId("caption").replaceChildren(...captionOf(line, at));
  byId("choices").replaceChildren(...choicesOf(line, at));
  // The game's keys and the legend are said once, at the start, so that they crowd no lesson.
  byId("about").hidden = line !== mainLine || at > 0;
  byId("text").scrollTop = 0;
}
