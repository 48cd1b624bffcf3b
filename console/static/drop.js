// Sends files that are dropped on any page, and refuses those past the size limit before sending.
"use strict";
(() => {
  const { action, event: eventName, most } = document.currentScript.dataset;
  const hasFiles = (drag) => drag.dataTransfer.types.includes("Files");
  const showTarget = (on) => document.body.classList.toggle("dropping", on);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function hiddenForm() {
    const form = make("form", { action, method: "post", enctype: "multipart/form-data", hidden: true });
    form.append(make("input", { type: "file", name: "files", multiple: true }));
    if (eventName) form.append(make("input", { name: "event", value: eventName }), make("input", { name: "stay" }));
    return document.body.appendChild(form);
  }

  function refuse(textContent) {
    document.getElementById("refused")?.remove();
    const note = make("p", { id: "refused", className: "note alarm", role: "alert", textContent });
    document.querySelector(".messages").appendChild(note).scrollIntoView({ block: "center" });
  }

  addEventListener("dragover", (drag) => {
    if (!hasFiles(drag)) return;
    drag.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", (drag) => drag.relatedTarget || showTarget(false));
  addEventListener("drop", (drag) => {
    if (!hasFiles(drag)) return;
    drag.preventDefault();
    showTarget(false);
    if ([...drag.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      return refuse("A browser cannot say where a dropped folder is. Choose it under Folder, or drop its files.");
    const form = document.querySelector(".drop-zone")?.closest("form") ?? hiddenForm();
    form.elements.files.files = drag.dataTransfer.files;
    form.requestSubmit();
  });
  addEventListener("submit", (submit) => {
    const files = [...(submit.target.elements.files?.files ?? [])];
    if (files.reduce((sum, file) => sum + file.size, 0) <= most) return;
    submit.preventDefault();
    refuse(`That is more than ${most / 1e6} MB, which is the limit. Nothing was added.`);
  }, true);
})();
