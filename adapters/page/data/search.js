// Search by parts of words in any order, whatever their case, accents and punctuation.
const SPELLED_OUT = { ä: "ae", ö: "oe", ø: "oe", ü: "ue", å: "aa" };
const MOST_OFFERED = 6;

const replaced = (text, letters) => text.replace(/[^a-z]/gu, (letter) => letters[letter] ?? letter);

function folded(text) {
  return replaced(text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase(), data.letters);
}

// Müller is also typed as Muller and as Mueller.
const spellings = (text) => [text, replaced(text.normalize().toLowerCase(), SPELLED_OUT)].map(folded);

// The ids of those who match, or null while nothing is typed. A team is also found by a player.
function matches() {
  const words = byId("search").value.split(/[\s,-]+/).filter(Boolean).map(spellings);
  if (!words.length) return null;
  const fits = (person) => {
    const own = `${person.name} ${person.about ?? ""}`;
    const players = (person.team ?? []).map(([name]) => `${name} ${person.name}`);
    person.keys ??= [own, ...players].map((text) => spellings(text).join(" "));
    return person.keys.some((key) => words.every((ways) => ways.some((way) => key.includes(way))));
  };
  return new Set(Object.keys(data.people).filter((id) => fits(data.people[id])));
}

function applySearch() {
  const found = matches();
  const view = byId(currentView());
  if (!view) return;
  for (const row of all("[data-of]", view)) {
    const fits = !found || row.dataset.of.split(" ").some((id) => found.has(id));
    row.classList.toggle("unmatched", !fits);
  }
  for (const line of all("[data-entrant]", view)) {
    line.classList.toggle("matched", Boolean(found?.has(line.dataset.entrant)));
  }
  byId("found").replaceChildren(...(found ? searchSummary([...found]) : []));
}

function searchSummary(ids) {
  if (!ids.length) return ["Nobody matches."];
  if (ids.length > MOST_OFFERED) return [`${ids.length} entrants match.`];
  return ["Open the card of", ...ids.map(linkTo)];
}

function onSearch() {
  applySearch();
  scrollTo(0, Math.min(scrollY, byId("top").offsetHeight));
  fitTables();
  revealMatch();
}

// The latest tie of the first who matches goes to the top, clear of a phone's keyboard.
function revealMatch() {
  const first = document.querySelector(".current .matched");
  if (!first) return;
  const own = all(`[data-entrant="${first.dataset.entrant}"]`, first.closest(".bracket, .third"));
  own.at(-1).scrollIntoView({ block: "start", inline: "center" });
}
