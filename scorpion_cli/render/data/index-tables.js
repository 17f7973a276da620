// This part reads the tables of the index, and puts their rows in order.

const words = JSON.parse(byId("words").textContent);
// A cell has this for its date if its text could be either of two days.
const UNCLEAR_DATE = "?";
const collator = new Intl.Collator(undefined, { numeric: true });

// As for --where, letter case, runs of spaces and the form of a letter make no difference.
function folded(text) {
  // The way through capitals makes one of letters such as the German ß and ss.
  const lower = text.normalize("NFKC").toUpperCase().toLowerCase();
  const alike = lower.replaceAll("ё", "е").replace(/[‘’ʼ]/g, "'").replace(/[“”«»]/g, '"');
  return alike.replace(/\s+/g, " ").trim();
}

// The filter uses quotation marks to hold words together, so they are no part of a value.
function plain(text) {
  return folded(folded(text).replaceAll('"', ""));
}

// In a key, or in a name such as when-stuck, a hyphen, an underscore and a space are alike.
function asName(text) {
  return text.replace(/[-_ ]+/g, "-");
}

function isNumber(text) {
  return /^[-+]?\d+(\.\d+)?$/.test(text);
}

// This gives -1, 0 or 1, as the first value is less than the second, equal to it or greater.
function compare(one, other) {
  if (one === other) return 0;
  return one < other ? -1 : 1;
}

// A cell's text is what the reader sees, and its value is what a record would hold.
function readCell(cell) {
  const value = cell.dataset.value ?? cell.firstElementChild?.dataset.value ?? cell.textContent;
  return { text: plain(cell.textContent), value: plain(value), date: cell.dataset.date };
}

function readColumn(heading, index, rows) {
  const keys = heading.dataset.names.split(" ");
  return {
    heading,
    index,
    key: keys[0],
    names: [...keys, heading.textContent].map((name) => asName(plain(name))),
    kind: heading.dataset.kind,
    usualCount: heading.dataset.usual,
    cells: rows.map((row) => row.cells[index]),
  };
}

// A table's order is the key of a column, with a minus before it if the highest come first.
function readTable(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => ({ element: row, cells: [...row.cells].map(readCell) }));
  const headings = [...table.querySelectorAll("th")];
  const columns = headings.map((heading, index) => readColumn(heading, index, rows));
  return { body, rows, columns, order: "" };
}

// A column's own key comes before another column's heading of the same name.
function columnNamed(table, typed) {
  const name = asName(plain(typed));
  const own = table.columns.find((column) => column.names[0] === name);
  return own ?? table.columns.find((column) => column.names.includes(name));
}

// A date may be spelled in digits alone, and is no number then.
function holdsNumber(cell) {
  return !cell.date && isNumber(cell.value);
}

// Numbers come before dates, and dates before text.
function compareCells(one, other) {
  const oneIsNumber = holdsNumber(one);
  const otherIsNumber = holdsNumber(other);
  if (oneIsNumber !== otherIsNumber) return oneIsNumber ? -1 : 1;
  if (one.date && other.date) return compare(one.date, other.date);
  if (one.date || other.date) return one.date ? -1 : 1;
  // The text decides between numbers that are too long to be told apart as numbers.
  const byNumber = oneIsNumber ? compare(Number(one.value), Number(other.value)) : 0;
  return byNumber || collator.compare(one.text, other.text);
}

function isBlank(cell) {
  return !cell.value || cell.date === UNCLEAR_DATE;
}

// A row with no value comes last, either way round.
function sortedBy(rows, column, isFalling) {
  const blank = rows.filter((row) => isBlank(row.cells[column.index]));
  const filled = rows.filter((row) => !isBlank(row.cells[column.index]));
  const direction = isFalling ? -1 : 1;
  filled.sort((one, other) => {
    return direction * compareCells(one.cells[column.index], other.cells[column.index]);
  });
  return [...filled, ...blank];
}

function showRows(table, rows) {
  const isFalling = table.order.startsWith("-");
  const column = table.order ? columnNamed(table, table.order.replace(/^-/, "")) : undefined;
  for (const each of table.columns) each.heading.ariaSort = null;
  if (column) column.heading.ariaSort = isFalling ? "descending" : "ascending";
  const ordered = column ? sortedBy(rows, column, isFalling) : rows;
  const list = document.createDocumentFragment();
  for (const row of ordered) list.append(row.element);
  table.body.replaceChildren(list);
}

// A click on a heading sorts by it, a second one turns the order round, and a third one undoes it.
function orderAfterClick(table, column) {
  const orders = [column.key, `-${column.key}`];
  if ("highestFirst" in column.heading.dataset) orders.reverse();
  return orders[orders.indexOf(table.order) + 1] ?? "";
}
