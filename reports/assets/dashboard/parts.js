// Small pieces of a page. Text is only ever added as text nodes.

const COLOURS = { above: "#1f5f9f", within: "#c3ccd6", below: "#c2500a", ink: "#17222e", faint: "#566372", rule: "#dfe4ea" };
const SHOWN_AT_FIRST = 8;

const count = (number) => number.toLocaleString("en");
const counted = (number, noun, plural = `${noun}s`) => `${count(number)} ${number === 1 ? noun : plural}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const place = (result) => (result.rank ? `${result.rank} of ${result.squad_size}${result.tied ? ", tied" : ""}` : "Not ranked");
const likely = ({ rank_low, rank_high }) => (rank_low === rank_high ? `${rank_low}` : `${rank_low} to ${rank_high}`);
const listed = (words) => new Intl.ListFormat("en-GB").format(words);
const agreementWord = (w) => (w >= 0.7 ? "Strong" : w >= 0.5 ? "Moderate" : w >= 0.3 ? "Weak" : "Very weak");

// el("p.note", "text", node, [more])
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const set = Object.assign;
const styled = (node, style) => (set(node.style, style), node);
const link = (target, label = target.label) => (target.link ? set(el("a", label), { href: target.link }) : label);
const empty = (text) => el("p.empty", text);
const card = (title, note, ...content) => el("div.card", el("h3", title), note && el("p.note", note), content);
const section = (title, ...cards) => cards.flat(Infinity).some(Boolean) && el("section", el("h2", title), el("div.cards", cards));
const wide = (node) => (node.classList.add("wide"), node);

// A unit's name, with as much of what it is part of as a reader of `viewed` needs.
function within(unit, viewed) {
  const parts = [];
  for (let part = unit; part && part !== viewed; part = part.parent) parts.unshift(part.label);
  return parts.join(" · ");
}

function tint(colour, strength) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((channel) => Math.round(255 - (255 - channel) * strength)).join(",")})`;
}

// Blue and orange stay apart in every common kind of colour blindness. Marks nearer the standard are paler.
function markColour(mark) {
  const { band } = MARKS.get(mark) ?? { band: "within" };
  const sameBand = DATA.marks.filter((other) => other.band === band).map((other) => other.mark);
  const fromTheEnd = Math.max(0, (band === "below" ? sameBand.reverse() : sameBand).indexOf(mark));
  const strength = 1 - (0.7 * fromTheEnd) / sameBand.length;
  return { background: tint(COLOURS[band], strength), color: band !== "within" && strength > 0.85 ? "#fff" : "#000" };
}

const placeCell = (result) => [el("span.whole", place({ ...result, tied: false })), result.rank && result.tied && ", tied"];
const swatch = (mark) => styled(el("i.swatch"), markColour(mark));
const markLabel = (mark) => capital(MARKS.get(mark)?.label ?? mark);
const assessment = (mark) => (mark ? el("span.whole", swatch(mark), markLabel(mark)) : el("span.faint", "Not assessed"));
const legend = () => el("p.legend", DATA.marks.map(({ mark }) => assessment(mark)));

function picture(node, description) {
  return set(node, { role: "img", ariaLabel: description, title: description });
}

const MARK_NAMES = DATA.marks.map(({ mark }) => mark);

// "2 above", but "2 gave 5", since two numbers side by side cannot be read.
function markTally(counts, verb, marks = MARK_NAMES) {
  if (!marks.some((mark) => /^[-+]?\d/.test(mark))) return counts.map((number, at) => `${count(number)} ${marks[at]}`);
  return counts.flatMap((number, at) => (number ? `${count(number)} ${verb} ${marks[at]}` : []));
}

function markBar(counts, marks = MARK_NAMES) {
  if (!counts.some(Boolean)) return el("span.faint", "None yet");
  const parts = counts.map((number, at) => number ? styled(el("span", count(number)), { flexGrow: number, ...markColour(marks[at]) }) : null);
  return picture(el("div.marks", parts), markTally(counts, "×", marks).join(", "));
}

const meter = (share, kind = "plain") => el(`div.meter.${kind}`, styled(el("span"), { width: `${100 * share}%` }));
const progress = (done, all) => el("div.progress", `${count(done)} of ${count(all)}`, meter(all ? done / all : 0));

function tile(label, value, detail, extra) {
  return el("div.tile", el("h2", label), el("p.value", value), extra, el("p.note", detail));
}

const outOf = (done, all) => [count(done), el("small", ` of ${count(all)}`)];

function rankRange(result) {
  if (!result.rank_low) return null;
  const at = (position) => `${(100 * position) / result.squad_size}%`;
  const band = styled(el("span"), { left: at(result.rank_low - 1), width: at(result.rank_high - result.rank_low + 1) });
  return el("div.range", el("div", band, styled(el("i"), { left: at(result.rank - 0.5) })), likely(result));
}

function movement({ change }) {
  const gained = change?.places_gained ?? null;
  if (gained === null) return el("span.faint", change?.transferred ? "Moved in" : "–");
  if (!gained) return el("span.faint", "Same");
  return el(gained > 0 ? "span.up" : "span.down", `${gained > 0 ? "▲ Up" : "▼ Down"} ${Math.abs(gained)}`);
}

// Why a change of place is not the difference of the two ranks, where it is not.
function amongTheSame({ change, before, rank }) {
  if ((change?.places_gained ?? null) === null || !before || before.rank - rank === change.places_gained) return null;
  return `Among the ${change.peers} ranked both times: was ${change.previous_peer_rank}, now ${change.peer_rank}`;
}

// `columns` are each a heading, a function of an item and, if the heading will not do as one, a label. A long table builds its other rows when asked.
function table(columns, items, limit = SHOWN_AT_FIRST) {
  columns = columns.filter(Boolean);
  // The roles keep it a table for screen readers when it is laid out as a list, and each cell then shows its label.
  const labels = columns.map(([heading, , label]) => label ?? heading.textContent ?? heading);
  const cellOf = (content, at) => {
    const cell = at ? set(el("td", el("div", content)), { role: "cell" }) : set(el("th", content), { scope: "row", role: "rowheader" });
    cell.dataset.label = labels[at];
    return cell;
  };
  const row = (item) => set(el("tr", columns.map(([, content], at) => cellOf(content(item), at))), { role: "row" });
  const shown = items.length > limit + 2 ? limit : items.length;
  const body = el("tbody", items.slice(0, shown).map(row));
  const more = shown < items.length && el("button", `Show all ${count(items.length)}`);
  if (more) {
    more.dataset.printed = `and ${count(items.length - shown)} more`;
    more.onclick = () => {
      for (const item of items.slice(shown)) body.append(row(item));
      more.closest(".table").classList.add("unfolded");
      more.remove();
      fitTables();
      set(body.rows[shown], { tabIndex: -1 }).focus();
    };
  }
  const head = el("thead", set(el("tr", columns.map(([heading]) => set(el("th", heading), { scope: "col", role: "columnheader" }))), { role: "row" }));
  return el("div.table", set(el("table", head, body), { role: "table" }), more);
}

// `lines` each have a label and `shares`, a Map from column to share.
function heatMap(corner, lines, columns, colour, limit = 24) {
  const most = lines.reduce((top, line) => Math.max(top, ...line.shares.values()), 0.4);
  const cell = (column) => (line) => {
    const share = line.shares.get(column), strength = 0.06 + (0.94 * share) / most;
    if (!share) return el("span.heat.none");
    const style = { background: tint(colour, strength), color: strength > 0.8 ? "#fff" : "#000" };
    const title = `${line.label}, ${column}: ${percent(share)}`;
    return set(styled(el("span.heat", share < 0.005 ? "<1" : Math.round(100 * share)), style), { title });
  };
  const heads = columns.map((column) => [el("span", capital(column.replaceAll("_", " "))), cell(column)]);
  const map = el(columns.length > 4 ? "div.heatmap.upright" : "div.heatmap", table([[corner, (line) => link(line)], ...heads], lines, limit));
  map.style.setProperty("--columns", columns.length);
  return map;
}
