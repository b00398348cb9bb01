// The Chart.js charts. Each says in words what it draws, for screen readers.

set(Chart.defaults, { animation: false, maintainAspectRatio: false, color: COLOURS.faint, borderColor: COLOURS.rule });
set(Chart.defaults.font, { family: getComputedStyle(document.body).fontFamily, size: 12 });
Chart.defaults.plugins.legend.display = false;

const undrawn = [];

function chart(description, height, config) {
  const canvas = set(el("canvas"), { role: "img", ariaLabel: description });
  undrawn.push([canvas, config]);
  return styled(el("div.chart", canvas), { height: `${height}px` });
}

// A chart takes its size from the page, so it is drawn once it is there.
function drawCharts() {
  for (const old of Object.values(Chart.instances)) old.destroy();
  for (const [canvas, config] of undrawn.splice(0)) new Chart(canvas, config);
}

const iterationLabel = (iteration) => (ITERATIONS.length > 6 ? `${iteration}` : `Iteration ${iteration}`);
const iterationAxis = () => ({ offset: true, grid: { display: false }, title: { display: ITERATIONS.length > 6, text: "Iteration" } });
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function assessmentsChart(unit) {
  const now = assessmentCounts(unit.people);
  const counts = (mark, at) => ITERATIONS.map((iteration) => iteration === DATA.iteration
    ? now[at]
    : sum(unit.earlier, (row) => (row.iteration === iteration && row.assessment === mark ? row.candidates : 0)));
  const datasets = DATA.marks.map(({ mark }, at) => (
    { label: markLabel(mark), data: counts(mark, at), backgroundColor: markColour(mark).background, maxBarThickness: 72 }
  ));
  const words = ITERATIONS.map((n, at) => `Iteration ${n}: ${datasets.map((one) => `${one.data[at]}${/^\d/.test(one.label) ? " got" : ""} ${one.label}`).join(", ")}.`);
  return chart(words.join(" "), 230, {
    type: "bar",
    data: { labels: ITERATIONS.map(iterationLabel), datasets: datasets.reverse() },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ...iterationAxis(), stacked: true },
        y: { stacked: true, ticks: { precision: 0, maxTicksLimit: 6 }, title: { display: true, text: WORDS.Candidates } },
      },
    },
  });
}

function squadPathsChart(unit) {
  const people = unit.people.filter((person) => person.rank).sort(byPlace);
  const recent = ITERATIONS.slice(-6);
  const rankIn = (person, iteration) => person.results.find((one) => one.iteration === iteration && !one.elsewhere)?.rank ?? null;
  const datasets = people.map((person) => {
    const gained = person.before && isClearChange(person) ? person.change.places_gained : 0;
    const colour = gained > 0 ? COLOURS.above : gained < 0 ? COLOURS.below : "#9aa6b4";
    const data = recent.map((iteration) => rankIn(person, iteration));
    const look = { borderColor: colour, backgroundColor: colour, borderWidth: gained ? 3 : 1.5, hoverBorderWidth: 4 };
    return { label: person.label, data, spanGaps: true, pointRadius: 3.5, order: gained ? 0 : 1, clip: false, ...look };
  });
  // Each name has a line of its own. Those who tie take the places that the tie leaves empty.
  const labels = [];
  for (const person of people) labels[Math.max(person.rank, labels.length)] = `${person.tied ? "= " : ""}${shortened(person.last_name, 24)}`;
  const last = Math.max(labels.length - 1, ...datasets.flatMap((line) => line.data));
  const names = (rank) => labels[rank] ?? "";
  // Chart.js would give an axis a quarter of the width at most, and cut off the rest.
  const afterFit = (scale) => {
    scale.ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
    scale.width = 24 + Math.max(...Object.values(labels).map((label) => scale.ctx.measureText(label).width));
  };
  const axis = (ticks) => ({ reverse: true, min: 1, max: last, offset: true, grid: { display: false }, ticks: { stepSize: 1, autoSkip: false, ...ticks } });
  return chart(datasets.map((line) => `${line.label}: ${line.data.filter(Boolean).join(", then ")}.`).join(" "), Math.max(230, 50 + 21 * last), {
    type: "line",
    data: { labels: recent.map(iterationLabel), datasets },
    options: {
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: { ...iterationAxis(), offset: false, grid: { display: true }, ticks: { align: "inner" } },
        y: axis({ padding: 8 }),
        names: { ...axis({ callback: names, color: COLOURS.ink, padding: 8 }), position: "right", afterFit },
      },
    },
  });
}

// Places are drawn as shares of the squad, whose size may change.
function pathChart(person) {
  const results = ITERATIONS.map((iteration) => person.results.find((one) => one.iteration === iteration && one.rank));
  const each = (value) => results.map((result) => (result ? value(result) : null));
  const words = each((result) => `Iteration ${result.iteration}: ${place(result)}${result.rank_low ? `, likely ${likely(result)}` : ""}.`);
  const levels = ["Top", "Middle", "Bottom"];
  return chart(words.filter(Boolean).join(" "), 250, {
    data: {
      labels: ITERATIONS.map(iterationLabel),
      datasets: [
        { type: "line", data: each((one) => (one.rank - 0.5) / one.squad_size), spanGaps: true, pointRadius: 5, borderColor: COLOURS.above, backgroundColor: COLOURS.above },
        { type: "bar", data: each((one) => one.rank_low && [(one.rank_low - 1) / one.squad_size, one.rank_high / one.squad_size]), maxBarThickness: 26, borderRadius: 5, borderSkipped: false, backgroundColor: tint(COLOURS.above, 0.25) },
      ],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      plugins: { tooltip: { displayColors: false, filter: (item) => !item.datasetIndex && words[item.dataIndex], callbacks: { title: () => "", label: (item) => words[item.dataIndex] } } },
      scales: { x: iterationAxis(), y: { reverse: true, min: 0, max: 1, ticks: { stepSize: 0.5, callback: (share) => levels[2 * share] } } },
    },
  });
}
