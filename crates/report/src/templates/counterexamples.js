"use strict";
// Steps through the chosen counterexample.
for (const root of document.querySelectorAll(".counterexamples")) {
  const part = (selector) => root.querySelector(selector);
  const games = JSON.parse(part("script").textContent);
  const escaped = (text) => String(text).replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
  const playerAt = (ply) => `P${(ply % 2) + 1}`;
  let game, step;
  const name = (vertex) => game.names?.[vertex] || (game.names ? "an unnamed vertex" : String(vertex));

  const token = (player, half) =>
    `<rect class="${player}" x="${-half}" y="${-half}" width="${2 * half}" height="${2 * half}" rx="${player === "P2" ? half / 4 : half}"/>`;

  function vertex([x, y], index, played, better) {
    const ply = played.indexOf(index);
    const neighbours = game.edges.filter((edge) => edge.includes(index)).map(([u, v]) => u + v - index);
    const allowed = ["P1", "P2"].filter((player) => !played.some((v, at) => playerAt(at) === player && neighbours.includes(v)));
    const state = ply >= 0 ? playerAt(ply) : ["closed", `only-${allowed[0]}`, "open"][allowed.length];
    const label = game.names?.[index] ?? String(index);
    return `<g class="vertex ${state}" transform="translate(${x} ${y})">
      ${token(ply >= 0 ? state : "", 15)}
      <text y="${[...label].length > 3 ? 35 : 4.5}" class="${[...label].length > 3 ? "outside" : ""}">${escaped(label)}</text>
      ${ply >= 0 && ply === played.length - 1 ? '<circle class="last" r="21"/>' : ""}
      ${index === better ? '<circle class="better" r="21"/>' : ""}
      ${state.startsWith("only") ? `<g transform="translate(${allowed[0] === "P1" ? -12 : 12} -12)">${token(allowed[0], 6.5)}</g>` : ""}
    </g>`;
  }

  function show(wanted) {
    const { points, moves, mistake } = game;
    step = Math.max(0, Math.min(wanted, moves.length));
    // A strategy that has no move to give fails after the last move.
    const [isMistake, isSilence] = [mistake?.ply === step - 1, mistake?.ply === step && step === moves.length];
    const better = isMistake || isSilence ? mistake.better : undefined;
    const ends = (axis) => points.map((point) => point[axis]);
    const [width, height] = [0, 1].map((axis) => Math.max(...ends(axis)) + Math.min(...ends(axis)) + 12 * axis);
    part(".frame").innerHTML = `<svg viewBox="0 0 ${width} ${height}" style="--width: ${width}px" aria-hidden="true">
      <path d="${game.path}"/>${points.map((point, index) => vertex(point, index, moves.slice(0, step), better)).join("")}</svg>`;

    const sentences = [step ? `${step}. ${playerAt(step - 1)} takes ${name(moves[step - 1])}.` : "No token is placed yet. P1 starts."];
    if (isMistake) sentences.push("This is the losing move.");
    if (step === moves.length) sentences.push(game.ending);
    if (better !== undefined) sentences.push(`Taking ${name(better)} would have won.`);
    part(".story").textContent = sentences.join(" ");
    part(".previous").setAttribute("aria-disabled", step === 0);
    part(".next").setAttribute("aria-disabled", step === moves.length);
  }

  function choose(index) {
    game = games[index];
    part(".code").textContent = game.code;
    part(".mistake").hidden = !game.mistake;
    show(0);
  }

  part("select").append(...games.map((game, index) => new Option(`${index + 1} of ${games.length}: ${game.title}`)));
  part("select").onchange = ({ target }) => choose(target.selectedIndex);
  part(".previous").onclick = () => show(step - 1);
  part(".next").onclick = () => show(step + 1);
  part(".mistake").onclick = () => show(game.mistake.ply + 1);
  part(".steps").onkeydown = ({ key }) => show(step + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  choose(0);
  root.hidden = false;
}
