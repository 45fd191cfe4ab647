"use strict";
// The Connect 4 explorer. It looks winners up in the page's data, and solves nothing.
for (const root of document.querySelectorAll(".explorer")) {
  const COLUMNS = "123456789abcdefg";
  const VERDICTS = { X: "P1", D: "draw", O: "P2", U: "unknown" };
  const PHRASES = { P1: "P1 wins", P2: "P2 wins", draw: "A draw", unknown: "The winner is unknown" };
  const part = (selector) => root.querySelector(selector);
  const data = JSON.parse(part("script").textContent);
  let board, moves;

  // A position is a string of tokens for each column, from the bottom up.
  const emptyPosition = () => Array(board.width).fill("");

  function positionAfter(columns) {
    const position = emptyPosition();
    columns.forEach((column, ply) => (position[column] += (ply % 2) + 1));
    return position;
  }

  function unpack() {
    const known = new Map();
    const [position, path] = [emptyPosition(), []];
    for (const [step, verdict, plies] of board.positions.matchAll(/([A-Z])(?:\((\d+)\))?|./g)) {
      if (verdict) {
        known.set(position.join(), { verdict: VERDICTS[verdict], plies });
      } else if (step === ".") {
        const column = path.pop();
        position[column] = position[column].slice(0, -1);
      } else {
        position[COLUMNS.indexOf(step)] += (path.length % 2) + 1;
        path.push(COLUMNS.indexOf(step));
      }
    }
    return known;
  }

  // The rules name the winner of a finished game, and the tables that of any other.
  function lookUp(columns) {
    const position = positionAfter(columns);
    const verdict = ending(position);
    if (verdict) return { verdict };
    return board.known.get(position.join()) ?? board.known.get(position.reverse().join()) ?? { verdict: "unknown" };
  }

  function ending(position) {
    const four = (x, y, [dx, dy]) => [1, 2, 3].every((k) => position[x + k * dx]?.[y + k * dy] === position[x][y]);
    const starts = (x, y) => [[1, 0], [0, 1], [1, 1], [1, -1]].some((direction) => four(x, y, direction));
    const [winner] = position.flatMap((tokens, x) => [...tokens].filter((_, y) => starts(x, y)));
    if (winner) return `P${winner}`;
    return position.every((tokens) => tokens.length === board.height) ? "draw" : undefined;
  }

  function isLegal(before, column) {
    const position = positionAfter(before);
    return position[column]?.length < board.height && !ending(position);
  }

  const reply = (column) => (isLegal(moves, column) ? lookUp([...moves, column]) : undefined);

  function span(className, ...children) {
    const element = Object.assign(document.createElement("span"), { className });
    element.append(...children);
    return element;
  }

  function showColumn(button, column, tokens) {
    const after = reply(column);
    const label = span(`reply ${after?.verdict ?? ""}`, after?.verdict.replace("unknown", "?") ?? "");
    if (after?.plies) label.append(Object.assign(document.createElement("small"), { textContent: after.plies }));
    const cells = Array.from({ length: board.height }, (_, row) => {
      const last = column === moves.at(-1) && row === tokens.length - 1;
      return span(`token ${tokens[row] ? "P" + tokens[row] : ""} ${last ? "last" : ""}`);
    });
    button.replaceChildren(label, span("cells", ...cells), COLUMNS[column]);
    button.setAttribute("aria-disabled", !after);
    button.setAttribute("aria-label", `Column ${column + 1}: ${after ? PHRASES[after.verdict] : "not available"}`);
  }

  function status(position) {
    const here = lookUp(moves);
    const length = here.plies > 0 ? `, in ${here.plies} ${here.plies === "1" ? "ply" : "plies"}` : "";
    const outcome = `${PHRASES[here.verdict]}${length}.`;
    if (ending(position)) return `${outcome} The game is over.`;
    return `P${(moves.length % 2) + 1} to move. ${outcome}`;
  }

  function show(columns) {
    moves = columns;
    const position = positionAfter(moves);
    [...part(".board").children].forEach((button, column) => showColumn(button, column, position[column]));
    part(".status").textContent = status(position);
    part("input").value = moves.map((column) => COLUMNS[column]).join("");
    part("input").setAttribute("aria-invalid", false);
    part(".further").hidden = position.every((_, column) => reply(column)?.verdict !== "unknown");
    const size = `${board.width}x${board.height}`;
    part(".further code").textContent =
      `wintable connect4 analyse ${part("input").value || "-"}${size === "7x6" ? "" : ` --size ${size}`}`;
  }

  function choose(index) {
    board = data.boards[index];
    board.known ??= unpack();
    const buttons = emptyPosition().map((_, column) => {
      const onclick = () => reply(column) && show([...moves, column]);
      return Object.assign(document.createElement("button"), { type: "button", className: "column", onclick });
    });
    part(".board").replaceChildren(...buttons);
    part(".depth").textContent = data.cut
      ? `To stay small, the page holds only the shallowest positions, some of ply ${board.deepest}.`
      : `The ${board.uses_book ? "tables and wintable's opening book" : "tables"} reach ply ${board.deepest} here.`;
    show(board.start);
  }

  part("input").oninput = ({ target }) => {
    const typed = [...target.value.toLowerCase().replace(/[-\s,]/g, "")].map((move) => COLUMNS.indexOf(move));
    const legal = typed.findIndex((column, ply) => !isLegal(typed.slice(0, ply), column)) < 0;
    if (legal) return show(typed);
    target.setAttribute("aria-invalid", true);
    part(".further").hidden = true;
    part(".status").textContent = "These moves are no legal game.";
  };
  part(".board").onkeydown = (event) => {
    const action = {
      ArrowLeft: () => event.target.previousElementSibling?.focus(),
      ArrowRight: () => event.target.nextElementSibling?.focus(),
      Backspace: () => show(moves.slice(0, -1)),
    }[event.key];
    if (action && !event.altKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  };
  part(".back").onclick = () => show(moves.slice(0, -1));
  part(".restart").onclick = () => show(board.start);
  part("select").append(...data.boards.map(({ width, height }) => new Option(`${width}x${height}`)));
  part("select").onchange = ({ target }) => choose(target.selectedIndex);
  choose(0);
  root.hidden = false;
}
