// Draws the `view` of game.py, and reports clicks. Only the SVG and the review, which are escaped already, go in
// as markup.

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addTarget(sheet, { label, box, badge, worth }, onclick) {
  const [left, top, width, height] = box;
  const button = element(sheet, "button", { className: "target", onclick });
  button.setAttribute("aria-label", label);
  button.classList.add(height === null ? "column" : "vertex");
  Object.assign(button.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
  if (height !== null) button.style.height = `${height}px`;
  if (worth) {
    button.title = `${label} ${worth.result}`;
    const span = element(button, "span", { className: `worth ${worth.result}`, textContent: worth.text });
    Object.assign(span.style, { left: `${badge[0] - left}px`, top: `${badge[1] - top}px` });
  }
}

function addKeyEntry(key, [style, text, meaning]) {
  const entry = element(key, "span", { className: "entry" });
  element(entry, "span", { className: `sample ${style}`, textContent: text });
  entry.append(meaning);
}

function render({ model, el }) {
  const root = element(el, "div", { className: "wintable" });
  const sheet = element(element(root, "div", { className: "scroller" }), "div", { className: "sheet" });
  const key = element(root, "div", { className: "key" });
  const line = element(root, "div", { className: "line" });
  const status = element(line, "span", { className: "status", role: "status" });
  element(line, "span", { className: "spinner" });
  const controls = element(root, "div", { className: "controls" });
  const control = (textContent, action) => element(controls, "button", { textContent, onclick: send(action) });
  const [back, restart] = [control("Take back", "back"), control("Restart", "restart")];
  const label = element(controls, "label");
  const toggle = element(label, "input", { type: "checkbox" });
  label.append(" What each move is worth");
  const [again, offer] = [control("Ask again", "again"), control("Review the game", "review")];
  const note = element(root, "div", { className: "note" });
  const review = element(root, "div", { className: "review" });

  function send(action, index) {
    return (event) => {
      // The answer can arrive between the two clicks of a double click, and the second would then act again.
      if (event.detail > 1) return;
      // The kernel may be busy with another cell, and cannot say so itself.
      root.ariaBusy = true;
      model.send({ action, index, version: model.get("view").version });
    };
  }

  toggle.onchange = () => {
    model.set("show_worth", toggle.checked);
    model.save_changes();
  };

  function draw() {
    const view = model.get("view");
    root.ariaBusy = view.is_busy;
    sheet.innerHTML = view.svg;
    view.targets.forEach((target, index) => addTarget(sheet, target, send("play", index)));
    key.replaceChildren();
    view.key.forEach((entry) => addKeyEntry(key, entry));
    status.textContent = view.status;
    note.textContent = view.note;
    review.innerHTML = view.review;
    back.disabled = restart.disabled = !view.can_take_back;
    again.hidden = !view.can_ask_again;
    offer.hidden = !view.can_review || view.review !== "";
    toggle.checked = model.get("show_worth");
  }

  const events = ["change:view", "change:show_worth"];
  events.forEach((event) => model.on(event, draw));
  draw();
  return () => events.forEach((event) => model.off(event, draw));
}

export default { render };
