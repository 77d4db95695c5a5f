// Sphinx's search, blind to accents, with each result showing and leading to its best passage.
"use strict";
{
  const BEFORE = 12, AFTER = 24; // words of an excerpt
  const FORMULA = /(\\\(.*?\\\))/s;
  const UNSEARCHED = document.getElementById("search-results").dataset.unsearched; // from search.py
  const stemmer = new Stemmer();

  // As in search.py. Dashes and apostrophes become those of a keyboard too.
  const plain = (text) =>
    text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase()
      .replaceAll("ı", "i").replaceAll("–", "-").replaceAll("’", "'");

  // With nothing to look for, Sphinx would only clear whatever was typed while the page loaded.
  if (!new URLSearchParams(location.search).get("q")) {
    document.removeEventListener("DOMContentLoaded", Search.init);
  }

  // Sphinx's own message speaks of categories, which this site doesn't have.
  Documentation.TRANSLATIONS[
    "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've selected enough categories."
  ] = "No page has all the words of your search. Check the spelling, or try fewer words.";

  const split = splitQuery;
  splitQuery = (query) => split(plain(query).replace(/'s\b/g, ""));

  // A heading that has the whole query comes before a page that has its words somewhere.
  Scorer.score = ([, , , , score, , kind]) => score + (kind === "title" ? Scorer.title : 0);

  // Sphinx compares the query with headings letter by letter, so give it their spelling.
  const ask = Search.query;
  Search.query = (query) => {
    const wanted = plain(query.trim());
    const heading = Object.keys(Search._index.alltitles).find((h) => plain(h).includes(wanted));
    ask(heading?.substr(plain(heading).indexOf(wanted), wanted.length) ?? query);
  };

  const matches = (word, stem) => {
    const own = stemmer.stemWord(plain(word));
    return stem.length > 2 ? own.includes(stem) : own === stem;
  };
  const prose = (text) => split(text.split(FORMULA).filter((_, i) => i % 2 === 0).join(" "));
  const found = (text, stems) => {
    const words = prose(text);
    return stems.filter((stem) => words.some((word) => matches(word, stem))).length;
  };
  const span = (className, textContent) =>
    Object.assign(document.createElement("span"), { className, textContent });

  const highlighted = (text, stems) =>
    text.split(FORMULA).flatMap((part, i) =>
      i % 2
        ? span("math nohighlight", part)
        : part.split(/([\p{L}\p{N}_]+)/u).map((word) =>
            span(found(word, stems) ? "highlighted" : "nohighlight", word)));

  // A lesson is long, so the link names the very words, and their section for an older browser.
  const place = (passage, stems) => {
    const texts = passage.ownerDocument.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !found(texts.currentNode.data, stems));
    const words = texts.currentNode.textContent.trim().split(/\s+/);
    const at = Math.max(words.findIndex((word) => found(word, stems)), 0);
    const quote = (from, to) =>
      encodeURIComponent(words.slice(Math.max(from, 0), to).join(" ")).replaceAll("-", "%2D");
    const before = quote(at - 3, at), after = quote(at + 1, at + 4);
    const text = `${before && `${before}-,`}${quote(at, at + 1)}${after && `,-${after}`}`;
    return `#${passage.closest("section")?.id ?? ""}:~:text=${text}`;
  };

  Search.makeSearchSummary = (html, keywords, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html"), stems = [...keywords];
    page.querySelectorAll(UNSEARCHED).forEach((node) => node.remove());
    page.querySelectorAll("td + td").forEach((cell) => cell.prepend(" · "));
    const scope = page.getElementById(anchor.slice(1)) ?? page.querySelector("main");
    // The first with most of the words: in prose if possible.
    const kinds = ["p:not(table p)", "tr", "h1, h2, h3, h4", "pre"];
    const passages = kinds.flatMap((kind) => [...scope.querySelectorAll(kind)]);
    const counts = passages.map((passage) => found(passage.textContent, stems));
    const best = passages[counts.indexOf(Math.max(...counts))];

    const words = best.textContent.match(/(?:\\\(.*?\\\)|\S)+/gs) ?? [];
    const start = Math.max(words.findIndex((word) => found(word, stems)) - BEFORE, 0);
    const end = start + BEFORE + AFTER;
    const shown = [start ? "…" : "", ...words.slice(start, end), end < words.length ? "…" : ""];
    const excerpt = Object.assign(document.createElement("p"), { className: "context" });
    excerpt.append(...highlighted(shown.join(" ").trim(), stems));

    MathJax.startup.promise.then(() => { // by which time Sphinx has put it under its link
      const link = excerpt.parentNode.querySelector("a");
      link.replaceChildren(...highlighted(link.textContent, stems));
      if (!anchor && !found(link.textContent, stems)) link.href += place(best, stems);
      MathJax.typeset([excerpt]);
    });
    return excerpt;
  };
}
