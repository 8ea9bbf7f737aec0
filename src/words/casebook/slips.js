// @ts-check
// A page in very wide letters is made smaller, so that it cannot run on to one with no name.
addEventListener("beforeprint", () => {
  const tallest = (252 * 96) / 25.4;
  for (const page of document.querySelectorAll("section")) {
    const words = page.querySelector("div");
    page.style.maxWidth = "none";
    for (let zoom = 95; words && page.offsetHeight > tallest && zoom > 40; zoom -= 5) {
      words.style.zoom = `${zoom}%`;
    }
  }
});
