"use strict";
// The reader's place. It outlives each refresh, which replaces everything marked data-live.
const state = {
  view: "",
  sorts: {}, // by view: {label, reversed}
  asked: new Set(), // the boards whose reason is open
  card: null, // {id, name}
  opener: "", // a selector for what had the focus before the card
  projector: null, // {view, page, zoom, paused}
};
let data = { people: {} };

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const textOf = (element) => element?.textContent.trim() ?? "";

// Children are nodes or plain text, so a name can never become markup.
function make(tag, attributes = {}, ...children) {
  const drawn = ["svg", "path", "text"].includes(tag);
  const element = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

const linkTo = (id) => make("a", { href: `#p${id}` }, data.people[id].name);
const headCells = (table) => [...table.tHead.rows[table.tHead.rows.length - 1].cells];
