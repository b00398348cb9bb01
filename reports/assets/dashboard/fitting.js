// Fits the page to the screen or the paper, so that nothing is cut off.

// Each table takes the first layout that fits. `compact` puts a heat map's names above its rows; `stacked` makes a list.
function fitTables() {
  let tables = [...document.querySelectorAll(".table")];
  for (const table of tables) table.classList.remove("compact", "stacked");
  for (const layout of ["compact", "stacked"]) {
    tables = tables.filter((table) => table.scrollWidth > table.clientWidth);
    for (const table of tables) {
      table.classList.remove("compact");
      table.classList.add(table.closest(".heatmap") ? layout : "stacked");
    }
  }
}

// A browser prints without letting scripts measure the paper, so the page takes the paper's width beforehand.
function layOut(onPaper) {
  document.body.classList.toggle("paper", onPaper);
  fitTables();
  for (const chart of Object.values(Chart.instances)) chart.resize();
}

let topBeforePrinting = 0;
addEventListener("resize", fitTables);
addEventListener("beforeprint", () => {
  topBeforePrinting = scrollY;
  layOut(true);
});
addEventListener("afterprint", () => {
  layOut(false);
  scrollTo(0, topBeforePrinting);
});
