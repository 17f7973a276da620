"use strict";
// Sorts and filters the list of games. A condition holds as it does for --where.
const box = document.querySelector("main");
const body = box.querySelector("tbody");
const headings = [...box.querySelectorAll("th")];
const [filter, count] = ["filter", "count"].map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFKC").toUpperCase().toLowerCase().replaceAll("ё", "е").replace(/\s+/g, " ").trim();
const plain = (text) => folded(text.replace(/["“”«»]/g, ""));
const cellOf = (cell) => ({
  text: plain(cell.textContent),
  value: plain(cell.dataset.value ?? cell.firstChild?.dataset?.value ?? cell.textContent),
  date: cell.dataset.date,
});
const rowsOf = (table) => [...table.rows].map((row) => ({ row, cells: [...row.cells].map(cellOf) }));
const rows = rowsOf(body);
const isNumber = (text) => /^[-+]?\d+(\.\d+)?$/.test(text);
const order = (a, b) => (a > b) - (a < b);
const SIGNS = { "<": [-1], "<=": [-1, 0], "=": [0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1] };
let sort = ""; // a column's name, after a - if the highest come first

// A free key comes before a heading of the same name.
function columnNamed(typed) {
  const dashed = (text) => plain(text).replace(/[-_ ]+/g, "-");
  const names = headings.map((each) => [...each.dataset.names.split(" "), each.textContent].map(dashed));
  const own = names.findIndex((each) => each[0] === dashed(typed));
  return own >= 0 ? own : names.findIndex((each) => each.includes(dashed(typed)));
}

// As a cell's data-date has it. `mayBePeriod`: whether 2026 or 2026-06 stands for its first day.
function typedDate(text, mayBePeriod) {
  const known = rows.flatMap(({ cells }) => cells).find((cell) => cell.date && cell.value === text);
  if (known) return known.date;
  const iso = (y, m = 1, d = 1, hours = 0, minutes = 0) => {
    const date = new Date(Date.UTC(y, m - 1, d, hours, minutes));
    return date.getUTCMonth() === m - 1 ? date.toISOString().slice(0, 19) : undefined;
  };
  const [, y, m, d, hours, minutes] = text.match(/^((?:19|20)\d\d)(?:[-./](\d\d?)(?:[-./](\d\d?)(?:[t ](\d\d?):(\d\d))?)?)?$/) ?? [];
  if (y) return d || mayBePeriod ? iso(y, m, d, hours, minutes) : undefined;
  const [, a, sign, b, year] = text.match(/^(\d\d?)([-./])(\d\d?)\2(\d{4})$/) ?? [];
  if (year) {
    const readings = new Set([iso(year, b, a), iso(year, a, b)].filter(Boolean));
    return readings.size > 1 && sign !== "." ? "?" : [...readings][0];
  }
  const day = /[a-z]{3}/.test(text) && /\b\d\d?\b/.test(text) && /\d{4}/.test(text) && new Date(text);
  return day > 0 ? iso(day.getFullYear(), day.getMonth() + 1, day.getDate()) : undefined;
}

function condition(key, sign, wanted) {
  const column = columnNamed(key);
  if (column < 0) count.value = count.dataset.unknown.replace("{key}", () => key);
  const [name] = headings[column]?.dataset.names.split(" ") ?? [];
  const isOrder = /[<>]/.test(sign);
  const limit = typedDate(wanted, isOrder);
  const percent = name === "review-accuracy" && (wanted.endsWith("%") || wanted > 1) ? wanted.replace(/%$/, "") : "";
  const isCount = ["hints", "undos"].includes(name) && isNumber(wanted);
  const holds = (a, b) => SIGNS[sign].includes(order(a, b));
  return ({ cells }) => {
    let { text, value, date } = cells[column] ?? { text: "", value: "" };
    if (key === "status" && value === "resigned") value = "playing";
    if (sign === "~") return text.includes(wanted) || value.includes(wanted);
    value ||= isCount ? "0" : "";
    if (!value) return !isOrder && holds(value, wanted);
    if (isNumber(value) && isNumber(percent) && value <= 1) return holds(+(100 * value).toFixed(8), +percent);
    const isNumeric = isOrder || "numeric" in headings[column].dataset;
    if (isNumeric && isNumber(value) && isNumber(wanted) && !date) return holds(+value, +wanted);
    if (limit?.length > 1 && date?.length > 1) return holds(limit.endsWith("T00:00:00") ? `${date.slice(0, 10)}T00:00:00` : date, limit);
    if (isOrder && (name === "date" || date || (limit && !isNumber(wanted)))) return false;
    return holds(!isOrder && text === wanted && key !== "status" ? text : value, wanted);
  };
}

// A heading of several words needs no quotes, nor does such a value after an = sign.
const spaced = rows.flatMap(({ cells }) => cells.flatMap(({ text, value }) => [text, value])).filter((text) => text.includes(" "));
const phrases = [...new Set(spaced)].sort((a, b) => b.length - a.length);
function withQuotes(typed) {
  for (const name of headings.map((each) => plain(each.textContent)).filter((each) => each.includes(" "))) {
    typed = typed.split(name).reduce((before, after) => before + (/^\s*[=!<>~]/.test(after) ? `"${name}"` : name) + after);
  }
  return typed.split("=").map((part, index) => {
    const phrase = index && phrases.find((each) => `${part.trimStart()} `.startsWith(`${each} `));
    return phrase ? part.replace(phrase, () => `"${phrase}"`) : part;
  }).join("=");
}

// A word holds for a row that has it anywhere.
function tests() {
  const typed = withQuotes(folded(filter.value).replace(/[“”«»]/g, '"'));
  const parts = typed.matchAll(/(?:("[^"]+"|[^\s=!<>~"]+)\s*(!=|<=|>=|==?|<|>|~)\s*)?(?:"([^"]*)"?|([^\s"]*))/g);
  return [...parts].filter(([whole]) => whole).map(([, key, sign, quoted, bare]) => {
    const wanted = plain(quoted ?? bare);
    return sign ? condition(plain(key), sign, wanted) : ({ cells }) => cells.some(({ text }) => text.includes(wanted));
  });
}

// Numbers come before dates, and dates before text. No value comes last, either way round.
const collator = new Intl.Collator(undefined, { numeric: true });
function sorted(some, titles, column, sign) {
  titles.forEach((each, index) => (each.ariaSort = index !== column ? null : sign > 0 ? "ascending" : "descending"));
  const kind = ({ value, date }) => (date ? 1 : isNumber(value) ? 0 : 2);
  const isBlank = ({ value, date }) => !value || date === "?";
  const compare = (a, b) => kind(a) - kind(b) || (a.date ? order(a.date, b.date) : (!kind(a) && a.value - b.value) || collator.compare(a.text, b.text));
  const byColumn = (a, b) => isBlank(a) - isBlank(b) || sign * compare(a, b);
  return column < 0 ? some : [...some].sort((a, b) => byColumn(a.cells[column], b.cells[column]));
}

function fill(table, shown) {
  const list = document.createDocumentFragment();
  for (const { row } of shown) list.append(row);
  table.replaceChildren(list);
}

function keepInAddress(more = {}) {
  const view = new URLSearchParams(Object.entries({ sort, filter: filter.value, ...more }).filter(([, text]) => text)).toString();
  history.replaceState(null, "", view ? `#${view}` : location.pathname);
  return view;
}

function show() {
  count.value = "";
  const wanted = tests();
  const shown = rows.filter((row) => wanted.every((holds) => holds(row)));
  fill(body, sorted(shown, headings, sort ? columnNamed(sort.replace(/^-/, "")) : -1, sort.startsWith("-") ? -1 : 1));
  count.value ||= count.dataset.words.replace("{shown}", shown.length).replace("{total}", rows.length);
  keepInAddress();
}

function showAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  [sort, filter.value] = [view.get("sort") ?? "", view.get("filter") ?? ""];
  show();
  box.scrollTop = view.get("list");
  if (view.has("page")) scrollTo(0, view.get("page"));
  else if (filter.value) filter.scrollIntoView();
}

// A game's page is told the view and how far it was scrolled, to lead back to the same rows.
for (const type of ["click", "auxclick", "contextmenu"]) {
  body.addEventListener(type, ({ target }) => {
    const link = target.closest("a");
    if (link) link.search = keepInAddress({ list: Math.round(box.scrollTop), page: `${Math.round(scrollY)}` });
  });
}
for (const heading of headings) {
  heading.addEventListener("click", () => {
    const [name] = heading.dataset.names.split(" ");
    sort = sort === name ? `-${name}` : sort === `-${name}` ? "" : name;
    show();
  });
}
for (const table of document.querySelectorAll("#standings table")) {
  const [titles, groups] = [[...table.querySelectorAll("th")], rowsOf(table.tBodies[0])];
  titles.forEach((title, column) => title.addEventListener("click", () => {
    // The best comes first: the highest figure, but for the place, the name and the shortest win.
    const first = [0, 1, 6].includes(column) ? 1 : -1;
    const sign = title.ariaSort ? (title.ariaSort === "ascending" ? -1 : 1) : first;
    fill(table.tBodies[0], sorted(groups, titles, column, sign));
  }));
}
history.scrollRestoration = "manual";
filter.addEventListener("input", show);
filter.form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", showAddress);
showAddress();
