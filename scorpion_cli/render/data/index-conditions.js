// This part decides whether a cell meets a condition such as moves<60, as --where does.

// Each sign has the results of `compare` for which it holds.
const SIGNS = {
  "<": [-1],
  "<=": [-1, 0],
  "=": [0],
  "==": [0],
  "!=": [-1, 1],
  ">=": [0, 1],
  ">": [1],
};
const MIDNIGHT = "T00:00:00";
const FIRST_MOMENT = `0000-01-01${MIDNIGHT}`;

// The message of this error tells the reader why a part of the filter cannot be used.
class FilterError extends Error {}

function isOrder(sign) {
  return /[<>]/.test(sign);
}

// In any other column an equals sign compares text, so that round 1.1 is not round 1.10.
function isNumeric(column) {
  return column.kind === "number" || column.kind === "share";
}

// This reads a date in the ISO form, such as 2026-01-05 or 2026-01-05 18:30, and gives it as the
// cells have it. After a sign of order, a year or a month stands for its first day.
function isoDate(text, sign) {
  const isDay = /^\d{4}-\d\d-\d\d([t ]\d\d:\d\d(:\d\d)?)?$/.test(text);
  const isPeriod = /^(19|20)\d\d(-\d\d)?$/.test(text);
  if (!isDay && !(isPeriod && isOrder(sign))) return undefined;
  const moment = text.replace(/[t ]/, "T") + FIRST_MOMENT.slice(text.length);
  // A day that the calendar lacks, such as the 30th of February, does not come back the same.
  const isInTheCalendar = new Date(`${moment}Z`).toJSON()?.startsWith(moment);
  return isInTheCalendar ? moment : undefined;
}

// A comma may stand for the point, as in 0,7. But 1,500 could be either of two numbers.
function typedNumber(text) {
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(text)) return undefined;
  const withPoint = text.replace(",", ".");
  return isNumber(withPoint) ? Number(withPoint) : undefined;
}

// An accuracy may be typed as 0.7, as 70 or as 70%.
function typedShare(text) {
  const number = typedNumber(text.replace(/ ?%$/, ""));
  if (number === undefined) return undefined;
  const isPercent = text.endsWith("%") || number > 1;
  return isPercent ? Number((number / 100).toFixed(10)) : number;
}

// This reads a typed value in each way in which it may be compared with the column's cells.
function readValue(column, sign, text) {
  // A date that is spelled just as in one of the cells needs no reading.
  const twin = column.cells.find((cell) => cell.value === text);
  const twinsDate = twin?.date === UNCLEAR_DATE ? undefined : twin?.date;
  return {
    text,
    isInTheColumn: Boolean(twin),
    date: isoDate(text, sign) ?? twinsDate,
    number: column.kind === "share" ? typedShare(text) : typedNumber(text),
  };
}

// A value that cannot be compared would give no rows, or wrong ones, with no word why.
function checkValue(column, sign, wanted) {
  if (wanted.isInTheColumn && !isOrder(sign)) return;
  const hasNumbers = column.cells.some(holdsNumber);
  const hasDates = column.kind === "date" || column.cells.some((cell) => cell.date);
  const hasDigits = /\d/.test(wanted.text);
  const isUsableNumber = wanted.number !== undefined && (hasNumbers || isNumeric(column));
  if (isUsableNumber || !wanted.text) return;
  if (hasDates && !wanted.date && (hasDigits || isOrder(sign))) {
    throw new FilterError(filledIn(words.notADate, { value: wanted.text }));
  }
  const isMistypedNumber = hasNumbers && isOrder(sign) && /^[\d,]+$/.test(wanted.text);
  if (isNumeric(column) || isMistypedNumber) {
    throw new FilterError(filledIn(words.notANumber, { value: wanted.text }));
  }
}

// A day that is typed with no time is compared with the cell's day alone.
function compareDates(date, wantedDate) {
  const hasTime = !wantedDate.endsWith(MIDNIGHT);
  return compare(hasTime ? date : date.slice(0, 10) + MIDNIGHT, wantedDate);
}

// This gives the result of `compare`, or nothing if the cell is neither less nor more.
function compareWithValue(cell, column, sign, wanted) {
  const value = cell.value || (wanted.number === undefined ? "" : column.usualCount);
  if (!value) return isOrder(sign) ? undefined : compare(value, wanted.text);
  const comparesNumbers = isOrder(sign) || isNumeric(column);
  if (comparesNumbers && isNumber(value) && !cell.date && wanted.number !== undefined) {
    return compare(Number(value), wanted.number);
  }
  if (wanted.date && cell.date && cell.date !== UNCLEAR_DATE) {
    return compareDates(cell.date, wanted.date);
  }
  if (isOrder(sign)) {
    const wantsDate = wanted.date && wanted.number === undefined;
    const isAboutDates = column.kind === "date" || cell.date || wantsDate;
    return isAboutDates ? undefined : compare(value, wanted.text);
  }
  const spellings = [value, cell.text].map((each) => comparable(column, each));
  return spellings.includes(comparable(column, wanted.text)) ? 0 : 1;
}

function comparable(column, text) {
  return column.kind === "name" ? asName(text) : text;
}

// The column shows a resigned game as such, but under the key "status" it is still being played.
function cellUnderKey(row, column, key) {
  const cell = row.cells[column.index];
  if (key !== "status" || cell.value !== "resigned") return cell;
  return { text: "playing", value: "playing" };
}

function holdsText(cell, column, text) {
  const part = comparable(column, text);
  return [cell.text, cell.value].some((each) => comparable(column, each).includes(part));
}

// This gives a function that says whether a row meets the condition.
function conditionTest(column, key, sign, text) {
  if (sign === "~") return (row) => holdsText(cellUnderKey(row, column, key), column, text);
  const wanted = readValue(column, sign, text);
  checkValue(column, sign, wanted);
  return (row) => {
    const cell = cellUnderKey(row, column, key);
    return SIGNS[sign].includes(compareWithValue(cell, column, sign, wanted));
  };
}
