// An entrant's card: where they sit, their games, and the sums behind their rank.
function openCard(id) {
  if (!data.people[id]) return;
  if (!state.card) state.opener = selectorOf(document.activeElement);
  state.card = { id, name: data.people[id].name };
  drawCard();
  if (!byId("card").open) byId("card").showModal();
  byId("card").scrollTop = 0;
  byId("card-close").focus();
  updateAddress();
}

function closeCard() {
  if (!state.card) return;
  state.card = null;
  byId("card").close();
  updateAddress();
}

// Start numbers can change between two versions of the page, so the name decides.
function redrawCard() {
  if (!state.card) return;
  const { id, name } = state.card;
  const now = [id, ...Object.keys(data.people)].find((one) => data.people[one]?.name === name);
  if (now === undefined) return closeCard();
  state.card.id = now;
  drawCard();
  updateAddress();
}

function drawCard() {
  const { id } = state.card;
  const person = data.people[id];
  const about = [`No. ${id}`, person.about].filter(Boolean).join(" · ");
  const title = make("div", {}, make("h2", { id: "card-name" }, person.name), note(about));
  const head = make("div", { class: "masthead" }, title, make("button", { id: "card-close" }, "Close"));
  const parts = [head, seatOf(id), reasonOf(id), figuresOf(id), note(roughOdds(id)), gamesOf(person), teamOf(person)];
  byId("card").replaceChildren(make("div", {}, ...parts, rankLine(person), sumsOf(person)));
}

const note = (text) => text && make("p", { class: "note" }, text);
const heading = (text) => make("h3", {}, text);

// `columns` are [label, class], and a row is a list of its cells' contents.
function smallTable(columns, rows) {
  const head = columns.map(([label, style]) => make("th", { scope: "col", class: style }, label));
  const cells = (row) => row.map((cell, at) => make("td", { class: columns[at][1] }, cell));
  const body = rows.map((row) => make("tr", {}, cells(row)));
  return make("table", {}, make("thead", {}, make("tr", {}, head)), make("tbody", {}, body));
}

function seatOf(id) {
  const row = document.querySelector(`#names [data-of="${id}"]`);
  if (!row || "complete" in byId("boards").dataset) return null;
  const [, board, side, opponent] = [...row.cells].map(textOf);
  const guessed = document.querySelector("#boards > .doubt") ? " (a guess: check it in the hall)" : "";
  const seat = board ? [`board ${board}${guessed}`, side, `against ${opponent}`] : [opponent];
  const text = `Round ${byId("boards").dataset.round}: ${seat.filter(Boolean).join(", ")}.`;
  const draft = document.querySelector("#boards > .provisional strong");
  if (!draft) return make("p", { class: "now" }, text);
  return make("p", { class: "provisional" }, draft.cloneNode(true), " ", text);
}

function reasonOf(id) {
  const reason = textOf(document.querySelector(`#boards [data-of~="${id}"] .reason`));
  return reason && make("p", { class: "note why" }, make("b", {}, "Why this pairing? "), reason);
}

const chanceOf = (id) => textOf(document.querySelector(`#odds [data-of="${id}"] .chance`));
const roughOdds = (id) => chanceOf(id) && textOf(document.querySelector("#odds .doubt"));

function figuresOf(id) {
  const row = byId(`p${id}`);
  const heads = row ? headCells(row.closest("table")).filter((head) => head.matches('[data-label="Rank"], .pts, .rank')) : [];
  const figures = heads.map((head) => [head.dataset.label, textOf(row.cells[head.cellIndex]) || "–"]);
  if (chanceOf(id)) figures.unshift(["Title chance", chanceOf(id)]);
  const figure = ([label, value]) => make("div", {}, make("dt", {}, label), make("dd", {}, value));
  return figures.length > 0 && make("dl", { class: "figures" }, figures.map(figure));
}

function gamesOf({ games }) {
  if (!games) return null;
  const rows = games.map(([round, opponent, side, score]) => {
    if (opponent === null) return [round, side, "", score];
    const shown = score.replace("f", " by forfeit") || "to play";
    return [round, linkTo(opponent), data.sides[side], shown];
  });
  const columns = [["Round", "board"], ["Opponent", "name"], ["Side", "side"], ["Score", ""]];
  return [heading("Games"), smallTable(columns, rows)];
}

function teamOf({ team }) {
  const columns = [["Name", "name"], ["", "name minor"], ["Pts", ""]];
  return team && [heading("Team"), smallTable(columns, team)];
}

function rankLine({ ranks }) {
  if (!ranks) return null;
  const [best, worst] = [Math.min(...ranks), Math.max(...ranks)].map(Math.log);
  const x = (at) => 16 + (388 * at) / (ranks.length - 1);
  const y = (rank) => (best === worst ? 40 : 18 + (48 * (Math.log(rank) - best)) / (worst - best));
  const points = ranks.map((rank, at) => `${x(at)} ${y(rank)}`);
  const labels = ranks.flatMap((rank, at) => [
    make("text", { x: x(at), y: y(rank) - 8, class: "middle" }, rank),
    make("text", { x: x(at), y: 86, class: "middle quiet" }, `R${data.rounds[at]}`),
  ]);
  const spoken = ranks.map((rank, at) => `round ${data.rounds[at]}: ${rank}`).join(", ");
  const line = make("path", { class: "series", d: `M${points.join("L")}` });
  const dots = make("path", { class: "dot", d: `M${points.join("h0M")}h0` });
  const frame = { viewBox: "0 0 420 90", role: "img", "aria-label": spoken };
  return [heading(`Rank by round, in ${data.order}`), make("svg", frame, line, dots, labels)];
}

function sumsOf({ beside, sums = [] }) {
  const sentences = beside?.map((text) => make("p", { class: "beside" }, text));
  return sentences && [heading("Why this rank"), ...sentences, ...sums.map(sumOf)];
}

function sumOf([rule, value, terms, cut, conclusion]) {
  const [code, sentences, labels] = data.rules[rule];
  const decimals = labels.map((_, at) =>
    Math.max(0, ...terms.map((term) => String(term[at + 2] ?? "").split(".")[1]?.length ?? 0)),
  );
  const rows = terms.map(([round, who, ...numbers], at) => [
    round,
    [typeof who === "number" ? linkTo(who) : who, cut.includes(at) && " (not counted)"],
    ...numbers.map((number, column) => number?.toFixed(decimals[column])),
  ]);
  const columns = [["Round", "board"], ["Opponent", "name"], ...labels.map((one) => [one, ""])];
  const table = rows.length > 0 && smallTable(columns, rows);
  cut.forEach((at) => table.tBodies[0].rows[at].classList.add("cut"));
  const summary = make("summary", { id: `sum-open-${code}` }, code, make("b", {}, value));
  return make("details", { id: `sum-${code}` }, summary, note(sentences), table, note(conclusion));
}
