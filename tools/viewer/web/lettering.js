// Fitting text into a box without making it too small to read. It wraps, and what is still too long gets an ellipsis.

const SMALLEST_TEXT = 11;
const LARGEST_TEXT = 20;
const LINE_HEIGHT = 1.15;
const SHORTEST_WORD_PART = 4;

const ruler = document.createElement("canvas").getContext("2d");

class Lettering {
  // `others` are the texts nearby, from which a cut text must stay distinct.
  constructor(size, width, others) {
    Object.assign(this, { width, others, font: `${size}px system-ui, sans-serif` });
  }

  fits(text) {
    ruler.font = this.font;
    return ruler.measureText(text).width <= this.width;
  }

  // Returns how many letters from the start fit on a line, together with an ending.
  lettersThatFit(letters, ending = "") {
    const places = Array.from({ length: Math.min(letters.length, 400) }, (_, at) => at + 1);
    return bisect(places, (count) => this.fits(letters.slice(0, count).join("") + ending));
  }

  // Returns at most `most` lines.
  lines(text, most = 1) {
    const lines = [];
    let rest = [...text];
    while (lines.length < most - 1 && !this.fits(rest.join(""))) {
      const count = Math.max(1, this.lettersThatFit(rest)), space = rest.lastIndexOf(" ", count);
      // A word that is longer than a line is broken so that a readable part of it is left for the next.
      const wordEnd = rest.includes(" ") ? rest.indexOf(" ") : rest.length;
      const end = space > 0 ? space : Math.max(1, Math.min(count, wordEnd - SHORTEST_WORD_PART));
      lines.push(rest.slice(0, end).join(""));
      rest = rest.slice(space > 0 ? end + 1 : end);
    }
    return [...lines, this.lastLine(text, rest)];
  }

  // A cut line keeps its start, and the part that distinguishes it from the others: by default, its last word.
  lastLine(text, rest) {
    if (this.fits(rest.join(""))) return rest.join("");
    const letters = [...text], skipped = letters.length - rest.length, room = this.lettersThatFit(rest, "…");
    const shared = Math.max(0, ...this.others.filter((other) => other !== text).map((other) => sharedStart(letters, other)));
    const mustShow = shared - skipped >= room / 3 ? Math.min(shared - skipped, rest.length - 1) : rest.length - 1;
    const wordStart = rest.lastIndexOf(" ", mustShow) + 1;
    const from = mustShow - wordStart < room / 2 ? wordStart : Math.max(0, mustShow - Math.floor(room / 3));
    let ending = rest.slice(from);
    const longest = Math.max(mustShow - from + 1, Math.floor(room * 0.6));
    if (ending.length > longest + 1) ending = [...ending.slice(0, longest), "…"];
    const tail = `…${ending.join("")}`;
    return rest.slice(0, Math.min(from, this.lettersThatFit(rest, tail))).join("").trimEnd() + tail;
  }
}

function sharedStart(letters, other) {
  const theirs = [...other], place = letters.findIndex((letter, at) => letter !== theirs[at]);
  return place === -1 ? letters.length : place;
}

// Returns the largest size, from `wanted` down to the smallest that can be read, at which each line fits.
function sizeToFit(lines, wanted, width) {
  ruler.font = "100px system-ui, sans-serif";
  const widest = Math.max(1, ...lines.map((line) => ruler.measureText(line).width / 100));
  return Math.floor(clamp(Math.min(wanted, width / widest), SMALLEST_TEXT, LARGEST_TEXT));
}
