// Prints Markdown, so that a table can go into the docs as it is.

export const milliseconds = (ms) => `${ms < 10 ? ms.toFixed(1) : Math.round(ms).toLocaleString("en")} ms`;
export const megabytes = (size) => `${Math.round(size).toLocaleString("en")} MB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;

/** Prints the head now, and gives the function that prints each row as it is measured. */
export function table(title, columns) {
  const row = (...cells) => console.log(`| ${cells.map((cell) => cell.toLocaleString("en")).join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
