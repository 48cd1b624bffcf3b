// Search by parts of words in any order, whatever their case and accents.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "’": "'" };
const MOST_OFFERED = 6;

function folded(text) {
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return letters.replace(/[øłđıßæœ’]/g, (letter) => PLAIN_LETTERS[letter]);
}

// The ids of those who match, or null while nothing is typed.
function matches() {
  const words = folded(byId("search").value).split(/[\s,]+/).filter(Boolean);
  if (!words.length) return null;
  const fits = (person) => {
    person.key ??= folded(`${person.name} ${person.about ?? ""}`);
    return words.every((word) => person.key.includes(word));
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
  const tree = document.querySelector(".current .bracket:has(.matched)");
  if (tree) all(".matched", tree).at(-1).scrollIntoView({ block: "nearest", inline: "nearest" });
}
