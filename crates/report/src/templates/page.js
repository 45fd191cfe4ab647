"use strict";
// What every figure and table can do: be saved, be enlarged, and be printed.
{
  const PNG_SCALE = 4;
  const LONGEST_WORD = 48;
  const all = (selector) => document.querySelectorAll(selector);
  const svgOf = (element) => element.closest("figure").querySelector("svg");
  const urlOf = (svg) => `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;

  // The page may be far from its folder, so a figure is saved from the page itself.
  for (const link of all("a.svg")) {
    link.href = urlOf(svgOf(link));
  }

  for (const button of all("button.png")) {
    button.onclick = async () => {
      const [svg, image, canvas] = [svgOf(button), new Image(), document.createElement("canvas")];
      image.src = urlOf(svg);
      await image.decode();
      [canvas.width, canvas.height] = [svg.viewBox.baseVal.width * PNG_SCALE, svg.viewBox.baseVal.height * PNG_SCALE];
      canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
      Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: button.value }).click();
    };
  }

  for (const button of all("button.zoom")) {
    button.onclick = () => button.setAttribute("aria-pressed", button.closest("figure").classList.toggle("zoomed"));
  }
  all("button.file").forEach((button) => (button.hidden = false));

  // Long tables are folded here and not in the markup, so that paper gets them all with or without scripts.
  let closed = [...all(".table.folded")];
  const fold = (open) => closed.forEach((table) => (table.open = open));
  fold(false);
  addEventListener("beforeprint", () => {
    closed = [...all(".table:not([open])")];
    fold(true);
  });
  addEventListener("beforeprint", () => all(".scroll table").forEach(splitIfWide), { once: true });
  addEventListener("beforeprint", keepWordsWhole, { once: true });
  addEventListener("afterprint", () => fold(false));

  // A browser shrinks every page to fit the widest table. So paper gets a wide one in parts, each with the first column.
  function splitIfWide(table) {
    // In pixels, as the style for print has them. The page's own layout is still that of the screen.
    const [PAPER, ENDLESS] = [672, 187];
    const [size, padding] = table.closest(".folded") ? [10.7, 8] : [12, 12];
    const [pen, { fontFamily }] = [document.createElement("canvas").getContext("2d"), getComputedStyle(table)];
    const widths = [];
    for (const row of table.rows) {
      pen.font = `${row.rowIndex ? 400 : 600} ${size}px ${fontFamily}`;
      for (const { cellIndex, textContent } of row.cells) {
        for (const word of textContent.split(/\s/)) {
          const width = word.length > LONGEST_WORD ? ENDLESS : pen.measureText(word).width + padding;
          widths[cellIndex] = Math.max(widths[cellIndex] ?? 0, width);
        }
      }
    }
    const parts = [];
    for (let column = 1, filled = Infinity; column < widths.length; filled += widths[column++]) {
      if (filled + widths[column] > PAPER) {
        parts.push([0]);
        filled = widths[0];
      }
      parts.at(-1).push(column);
    }
    if (parts.length < 2) return;
    for (const columns of parts) {
      const part = Object.assign(table.cloneNode(true), { className: "part" });
      [...part.rows].forEach((row) => row.replaceChildren(...columns.map((column) => row.cells[column])));
      table.parentNode.append(part);
    }
    table.className = "in-parts";
  }

  // No style stops a line from ending at the hyphen of a name or a flag, so each such word gets an element.
  // Only one that no column could hold may break, and then anywhere.
  function keepWordsWhole() {
    const texts = [...all("p, th, td, summary, figcaption, h3, .answers a, .range")].flatMap((e) => [...e.childNodes]);
    for (const text of texts.filter((node) => node.nodeType === Node.TEXT_NODE)) {
      const words = text.data.split(/(\s+)/).map((word) => {
        const className = word.length > LONGEST_WORD ? "endless" : /[^\w\s.,]/.test(word) && "word";
        return className ? Object.assign(document.createElement("span"), { className, textContent: word }) : word;
      });
      if (words.some((word) => word instanceof Node)) text.replaceWith(...words);
    }
  }
}
