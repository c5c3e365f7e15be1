// Turns one model's progress into that of the whole installation.
import type { ModelStatus, PullProgress } from "../bindings";

export type Size = "download_bytes" | "disk_bytes";

/** Roughly how much of a model's wait is its download. The rest is its conversion. */
const DOWNLOAD = 0.8;

/** From 0 to 1. The models are installed in the order of the list. */
export function shareDone(
  models: ModelStatus[],
  { model, stage, done, total }: PullProgress,
  size: Size,
) {
  const at = models.findIndex(({ name }) => name === model);
  const current = models[at];
  if (!current || total === 0) return 0;
  const part = done / total;
  const own = {
    downloading: DOWNLOAD * part,
    // This counts within one file, so only the weights say anything of the model as a whole.
    verifying: 2 * total > current.disk_bytes ? DOWNLOAD * part : 0,
    quantizing: DOWNLOAD + (1 - DOWNLOAD) * part,
  }[stage];
  const before = bytesOf(models.slice(0, at), size);
  return (before + own * current[size]) / bytesOf(models, size);
}

export function bytesOf(models: ModelStatus[], size: Size): number {
  return models.reduce((sum, model) => sum + model[size], 0);
}
