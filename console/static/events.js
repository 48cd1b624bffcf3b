// On an event's own page, Enter does the next thing.
"use strict";
document.querySelector("[data-focus-next] .next .primary")?.focus({ preventScroll: true });
