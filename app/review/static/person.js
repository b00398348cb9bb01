// Keeps a tab with its person. A browser shares its cookies among tabs, so every request says whose it is.

const page = document.documentElement.dataset;

export function asThisPerson(address) {
  const url = new URL(address, location);
  url.searchParams.set("as", page.as);
  return url;
}

const here = new URL(location);
const named = here.searchParams.has("token") || here.searchParams.has("as");
here.searchParams.delete("token");
if (!("severalLinks" in page)) {
  history.replaceState(history.state, "", here);
} else if (named || !sessionStorage.as || sessionStorage.as === page.as) {
  sessionStorage.as = page.as;
  history.replaceState(history.state, "", asThisPerson(here));
} else {
  // A typed address is drawn for the link that was opened last, which is not this tab's.
  here.searchParams.set("as", sessionStorage.as);
  location.replace(here);
}
