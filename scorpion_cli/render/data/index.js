// This part keeps the reader's view of the index: the filter, the order of both tables, how far
// they are scrolled, and the game that was opened last.
//
// The whole view stands in the address. So it outlives a reload and the browser's Back and Forward,
// and a game's page can be handed it, to lead back to the index as it was left.

// Browsers limit how often the address may change, so it waits for a pause in the scrolling.
const PAUSE_MILLISECONDS = 100;

const listBox = document.querySelector("main");
const filter = byId("filter");
const games = readTable(listBox.querySelector("table"));
const standings = byId("standings") && readTable(byId("standings").querySelector("table"));
let openedPage = "";
let pauseTimer;

function pageOf(link) {
  return link.pathname.split("/").at(-1);
}

function viewAsText() {
  const view = {
    sort: games.order,
    filter: filter.value,
    standings: standings?.order,
    down: Math.round(listBox.scrollTop),
    across: Math.round(listBox.scrollLeft),
    opened: openedPage,
  };
  const parts = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  // Even a zero is kept here, since a view that lacks it is scrolled to its filter.
  parts.set("page", Math.round(scrollY));
  return parts.toString();
}

function keepView() {
  clearTimeout(pauseTimer);
  history.replaceState(null, "", `#${viewAsText()}`);
}

function keepViewAfterPause() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(keepView, PAUSE_MILLISECONDS);
}

function showGames() {
  const { rows, problem } = filterRows(games, filter.value);
  showRows(games, rows);
  byId("count").value = filledIn(words.count, { shown: rows.length, total: games.rows.length });
  byId("problem").textContent = problem;
}

// A list that stayed scrolled would pass off some row in its middle as the first.
function showGamesFromTheTop() {
  openedPage = "";
  showGames();
  listBox.scrollTop = 0;
  keepView();
}

function showAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  games.order = view.get("sort") ?? "";
  filter.value = view.get("filter") ?? "";
  openedPage = view.get("opened") ?? "";
  showGames();
  if (standings) {
    standings.order = view.get("standings") ?? "";
    showRows(standings, standings.rows);
  }
  const links = [...games.body.querySelectorAll("a")];
  const openedLink = links.find((link) => pageOf(link) === openedPage);
  openedLink?.focus({ preventScroll: true });
  listBox.scrollTo(Number(view.get("across")), Number(view.get("down")));
  if (view.has("page")) {
    scrollTo(0, Number(view.get("page")));
  } else if (filter.value) {
    filter.scrollIntoView();
  }
}

function handViewToGame(event) {
  const link = event.target.closest("a");
  if (!link) return;
  openedPage = pageOf(link);
  keepView();
  link.search = viewAsText();
}

// A name in the standings leads to a view of its own, in which the standings keep their order.
function handOrderToGroup(event) {
  const link = event.target.closest("a");
  if (!link) return;
  keepView();
  const view = new URLSearchParams(link.hash.slice(1));
  view.set("standings", standings.order);
  link.hash = view.toString();
}

// A link may be followed in another tab, by the middle button or by its menu.
function beforeLinkIsFollowed(table, listener) {
  for (const type of ["click", "auxclick", "contextmenu"]) {
    table.body.addEventListener(type, listener);
  }
}

function sortOnClick(table, showAgain) {
  for (const column of table.columns) {
    column.heading.addEventListener("click", () => {
      table.order = orderAfterClick(table, column);
      showAgain();
    });
  }
}

function showStandingsAgain() {
  showRows(standings, standings.rows);
  keepView();
}

sortOnClick(games, showGamesFromTheTop);
beforeLinkIsFollowed(games, handViewToGame);
if (standings) {
  sortOnClick(standings, showStandingsAgain);
  beforeLinkIsFollowed(standings, handOrderToGroup);
}
filter.addEventListener("input", showGamesFromTheTop);
filter.form.addEventListener("submit", (event) => event.preventDefault());
listBox.addEventListener("scroll", keepViewAfterPause);
addEventListener("scroll", keepViewAfterPause);
addEventListener("hashchange", showAddress);
// A browser may bring the page back from its memory, and then runs none of this script again.
addEventListener("pageshow", (event) => {
  if (event.persisted) showAddress();
});
history.scrollRestoration = "manual";
showAddress();
