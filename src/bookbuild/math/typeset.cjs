// Reads one formula a line, as JSON, and answers each with its HTML or with KaTeX's complaint.
const katex = require(process.argv[2]);

// A line may break at a wide space. KaTeX by itself breaks only after a relation or an operator.
const space = (width) => String.raw`\hskip${width}\relax\TextOrMath{}{\allowbreak}`;
const macros = { "\\quad": space("1em"), "\\qquad": space("2em") };
const AFTER_WIDE_SPACE = /(?<=<span class="mspace allowbreak"><\/span>(?:<span class="mspace"[^>]*><\/span>)*<\/span>)(?=<span class="base">)/;

// Boxes the clauses that wide spaces part, so that a narrow screen breaks between them first.
const boxClauses = (html) =>
  html.replace(/(?<=class="katex-html"[^>]*>).*(?=(<\/span>){3}$)/s, (line) => {
    const clauses = line.split(AFTER_WIDE_SPACE);
    return clauses.length > 1 ? clauses.map((clause) => `<span class="clause">${clause}</span>`).join("") : line;
  });

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { tex, displayMode } = JSON.parse(line);
    let answer;
    try {
      const html = katex.renderToString(tex, { displayMode, macros: { ...macros }, throwOnError: true, strict: "error" });
      answer = { html: displayMode ? boxClauses(html) : html };
    } catch (error) {
      answer = { error: error.message };
    }
    process.stdout.write(JSON.stringify(answer) + "\n");
  });
