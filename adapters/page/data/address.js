// The address says what is open. A card is a step of its own in the history, so Back closes it.
const CARD_STEP = "card";
let steppingBack = false;

const slugOf = (id) => folded(data.people[id].name).match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "";

function updateAddress() {
  if (steppingBack) return;
  const onCardStep = history.state === CARD_STEP;
  if (onCardStep && !state.card) {
    steppingBack = true;
    return history.back();
  }
  const view = state.projector ? `projector-${state.projector.view}` : currentView();
  if (!onCardStep) history.replaceState(null, "", `#${view}`);
  if (!state.card) return;
  // Otherwise the step back would scroll to the top of the view.
  history.scrollRestoration = "manual";
  const card = `#p${state.card.id}-${encodeURIComponent(slugOf(state.card.id))}`;
  history[onCardStep ? "replaceState" : "pushState"](CARD_STEP, "", card);
}

// A step back to a view's address takes the focus away.
function returnFocus() {
  if (state.card || !state.opener) return;
  history.scrollRestoration = "auto";
  if (document.activeElement === document.body) document.querySelector(state.opener)?.focus({ preventScroll: true });
  state.opener = "";
}

// Start numbers change with late entries, so a name in the address decides.
function addressedEntrant(wanted) {
  const [, id, slug] = wanted.match(/^p(\d+)(?:-(.*))?$/) ?? [];
  const named = (one) => data.people[one] && (!slug || encodeURIComponent(slugOf(one)) === slug);
  return id && [id, ...(slug ? Object.keys(data.people) : [])].find(named);
}

// An address may end in #standings, #p12 for a card, #projector-names or #print-slips.
function followAddress() {
  if (steppingBack) {
    steppingBack = false;
    return updateAddress();
  }
  const wanted = location.hash.slice(1);
  const [kind, list] = wanted.split("-");
  const entrant = addressedEntrant(wanted);
  if (entrant) return openCard(entrant);
  closeCard();
  if (kind === "projector") openProjector(list);
  else if (isView(wanted) && wanted !== currentView()) chooseView(wanted);
  else if (kind === "print" && all("[data-print]").some((one) => one.dataset.print === list)) {
    updateAddress(); // or a reload would print again
    printList(list);
  }
}
