// Printing. The browser's own command prints the open tab; the menu prints a chosen list.
function printList(list) {
  const open = currentView();
  const restore = () => {
    document.body.classList.remove("slips");
    byId("slips").replaceChildren();
    state.view = open;
    showView();
  };
  byId("print-menu").open = false;
  if (list === "slips") {
    byId("slips").replaceChildren(...resultSlips());
    document.body.classList.add("slips");
  } else {
    state.view = list;
    showView();
  }
  addEventListener("afterprint", restore, { once: true });
  print();
}

function resultSlips() {
  const sides = all("#boards thead .name").map(textOf);
  const draft = textOf(document.querySelector("#boards > .provisional strong")).replace(/\.$/, "");
  const event = textOf(document.querySelector("h1"));
  const columns = [["Side", ""], ["Name", "name"], ["Score", ""], ["Signature", ""]];
  const boards = all("#boards tbody").filter((board) => board.dataset.of.includes(" "));
  return boards.map((board) => {
    const place = `Round ${byId("boards").dataset.round} · Board ${textOf(board.querySelector(".board"))}`;
    const rows = all(".name", board).map((name, at) => [sides[at], textOf(name), "", ""]);
    const caution = textOf(board.querySelector(".marked")) || draft;
    const top = [make("b", {}, place), make("span", {}, event), caution && make("strong", {}, caution)];
    return make("div", { class: "slip" }, make("p", {}, top), smallTable(columns, rows));
  });
}
