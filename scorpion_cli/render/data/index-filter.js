// This part cuts the text of the filter into words and conditions, and picks the rows that match.
//
// Spaces, commas and semicolons stand between the parts. A heading or a value of several words
// needs no quotation marks if the table has it, as in: lost by=a mistake, player=Ann Lee

const SEPARATORS = /^[ ,;]+/;
const KEY_AND_SIGN = /^(?<key>"[^"]+"|[^=!<>~",;]+?) ?(?<sign>!=|<=|>=|==?|<|>|~) ?/;
const QUOTED = /^"[^"]*"?/;
// A comma between two digits is a part of the number.
const WORD = /^(?:\d,(?=\d)|[^ ,;"])*/;
// A value of more words than these must stand in quotation marks.
const MOST_WORDS_IN_A_VALUE = 12;

function firstWord(text) {
  return (text.match(QUOTED) ?? text.match(WORD))[0];
}

function isKnownValue(column, sign, text) {
  if (isoDate(text, sign)) return true;
  if (sign === "~") return column.cells.some((cell) => holdsText(cell, column, text));
  const wanted = comparable(column, text);
  return column.cells.some((cell) => {
    return comparable(column, cell.text) === wanted || comparable(column, cell.value) === wanted;
  });
}

// This gives the longest run of words that the column knows, or else the first word.
function firstValue(column, sign, text) {
  const word = firstWord(text);
  if (QUOTED.test(text)) return word;
  const wordEnds = [...text.matchAll(/(?<![ ,;])(?=[ ,;]|$)/g)].map((match) => match.index);
  const laterEnds = wordEnds.filter((end) => end > word.length).slice(0, MOST_WORDS_IN_A_VALUE);
  const phrases = laterEnds.map((end) => text.slice(0, end));
  return phrases.findLast((phrase) => isKnownValue(column, sign, plain(phrase))) ?? word;
}

// This gives the first part of the text as it was typed, with its test of a row.
function firstPart(table, text) {
  const start = text.match(KEY_AND_SIGN);
  const column = start && columnNamed(table, start.groups.key);
  if (column) {
    const { key, sign } = start.groups;
    const value = firstValue(column, sign, text.slice(start[0].length));
    return { typed: start[0] + value, holds: conditionTest(column, plain(key), sign, plain(value)) };
  }
  const word = firstWord(text);
  // Words that stand before a key are looked for one by one, until the key alone is left.
  if (start && word.length >= start.groups.key.length) {
    throw new FilterError(filledIn(words.noColumn, { key: plain(start.groups.key) }));
  }
  const wanted = plain(word);
  return { typed: word, holds: (row) => row.cells.some((cell) => cell.text.includes(wanted)) };
}

function readFilter(table, typed) {
  const parts = [];
  let rest = folded(typed).replace(SEPARATORS, "");
  while (rest) {
    const part = firstPart(table, rest);
    parts.push(part);
    rest = rest.slice(part.typed.length).replace(SEPARATORS, "");
  }
  return parts;
}

function whyNoRowMatches(table, parts) {
  const culprit = parts.find((part) => !table.rows.some(part.holds));
  return culprit ? filledIn(words.noMatch, { part: culprit.typed }) : words.noMatchForAll;
}

// This gives the rows that match, and a sentence on the cause if there are none.
function filterRows(table, typed) {
  try {
    const parts = readFilter(table, typed);
    const rows = table.rows.filter((row) => parts.every((part) => part.holds(row)));
    const isExplained = rows.length > 0 || parts.length === 0;
    return { rows, problem: isExplained ? "" : whyNoRowMatches(table, parts) };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return { rows: [], problem: error.message };
  }
}
