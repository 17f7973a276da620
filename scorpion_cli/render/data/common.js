// A game's page and the index both use these functions.

function byId(id) {
  return document.getElementById(id);
}

// A message is translated whole, and its blanks are filled in here.
function filledIn(message, blanks) {
  return message.replace(/{(\w+)}/g, (_, name) => blanks[name]);
}
