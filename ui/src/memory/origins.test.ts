// A memory's source is named as its user knows it.
import { expect, test } from "vitest";
import { nameSource } from "./origins";

const imported = (format: string, file: string | null) =>
  nameSource({ origin: "import", provenance: { origin: "import", format, file } });

test("a note goes by its title, a document by its name and a chat by its program", () => {
  expect(imported("Notes", "Trip v1.2.md")).toBe("Trip v1.2");
  expect(imported("Word", "Lease.docx")).toBe("Lease.docx");
  expect(imported("WhatsApp", null)).toBe("WhatsApp");
});

test("with no name to give, it says how the memory came", () => {
  expect(imported("Notes", null)).toBe("From an import");
  expect(nameSource({ origin: "written" })).toBe("Added by hand");
});
