"use strict";
// Steps through the chosen counterexample. Its drawings and sentences come ready-made from counterexamples.rs.
for (const root of document.querySelectorAll(".counterexamples")) {
  const part = (selector) => root.querySelector(selector);
  const { pieces, games } = JSON.parse(part("script").textContent);
  let game, step;

  function show(wanted) {
    const last = game.steps.length - 1;
    step = Math.max(0, Math.min(wanted, last));
    const [story, ...vertices] = game.steps[step].map((number) => pieces[number]);
    const placed = vertices.map((vertex, index) => `<g transform="translate(${game.centres[index]})">${vertex}</g>`);
    part(".frame").innerHTML = `<svg viewBox="0 0 ${game.size.join(" ")}" style="--width: ${game.size[0]}px" aria-hidden="true">
      ${game.edges}${placed.join("")}</svg>`;
    part(".story").textContent = story;
    part(".previous").setAttribute("aria-disabled", step === 0);
    part(".next").setAttribute("aria-disabled", step === last);
  }

  function choose(index) {
    game = games[index];
    part(".code").textContent = game.code;
    part(".mistake").hidden = game.mistake === null;
    show(0);
  }

  part("select").append(...games.map((game, index) => new Option(`${index + 1} of ${games.length}: ${game.title}`)));
  part("select").onchange = ({ target }) => choose(target.selectedIndex);
  part(".previous").onclick = () => show(step - 1);
  part(".next").onclick = () => show(step + 1);
  part(".mistake").onclick = () => show(game.mistake);
  part(".steps").onkeydown = ({ key }) => show(step + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  choose(0);
  root.hidden = false;
}
