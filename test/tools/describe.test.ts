import { cleanDoc, docSummary } from "../../src/analysis/docs.ts";

test.each([
  ['"""One.\n\n    Two:\n        code\n    """', "One.\n\nTwo:\n    code"],
  ["r'''\n    Raw \\d.\n    '''", "Raw \\d."],
  ["/**\n * One.\n *\n *     code\n * @param a first\n */", "One.\n\n    code\n@param a first"],
  ["/*\n  No gutter\n  * a bullet\n*/", "No gutter\n* a bullet"],
  ["/*!< After. */", "After."],
  ["/**/", ""],
  ["/// One.\n  ///\n  /// # Panics\n", "One.\n\n# Panics"],
  ["// One.\n//\n//go:noinline", "One."],
  ["##\n# One.\n#   code\n#--\n# hidden\n#++\n# @return [Door]", "One.\n  code\n@return [Door]"],
  ["=begin rdoc\nOne.\n=end", "One."],
  ["// ------\n// One.\n// ------", "One."],
])("cleans %j, also with CRLF", (raw, doc) => {
  expect(cleanDoc(raw)).toBe(doc);
  expect(cleanDoc(raw.replaceAll("\n", "\r\n"))).toBe(doc);
});

test.each([
  ["One\nline. Two.", "One line."],
  ["Holds things, e.g. Doors.\n\nMore", "Holds things, e.g. Doors."],
  ["\\brief Short\n\\param a first", "Short"],
  ["@param a first", ""],
])("summarises %j", (doc, summary) => expect(docSummary(doc)).toBe(summary));
