// Puts an import's report into sentences.
import type { ImportReport } from "../bindings";
import { formatStated } from "../calendar/format";
import { formatCount, formatList, formatWait } from "../text/amounts";

export function describeContents({ formats, first_day, last_day }: ImportReport): string {
  const days = [...new Set([first_day, last_day])].filter((day) => day !== null);
  return [formatList(formats), days.map(formatStated).join(" to ")].filter(Boolean).join(" · ");
}

export function describeWaits({
  messages,
  embedding_seconds,
  extraction_seconds,
}: ImportReport): string {
  const sentences = [
    messages > 0 && "Messages can be found by their words at once.",
    embedding_seconds > 0 && `Search by meaning takes ${formatWait(embedding_seconds)} to prepare.`,
    extraction_seconds > 0 &&
      `Learning takes ${formatWait(extraction_seconds)}, in the background.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function describeLeftOut({ known, out_of_range }: ImportReport): string {
  const parts = [
    known > 0 ? `${formatCount(known, "text")} imported before` : "",
    out_of_range > 0 ? `${formatCount(out_of_range, "text")} outside these dates` : "",
  ].filter(Boolean);
  return parts.length > 0 ? `Not counted: ${formatList(parts)}.` : "";
}
