// Turns whatever a command rejected with into an error that can be shown.
import type { Error as Failure } from "../bindings";

export type { Failure };

export function toFailure(thrown: unknown): Failure {
  if (isFailure(thrown)) return thrown;
  // Tauri itself rejects with a bare string, for instance when it cannot decode the arguments.
  return { code: "internal", message: thrown instanceof Error ? thrown.message : String(thrown) };
}

export function needsModels({ code }: Failure): boolean {
  return code === "model_missing" || code === "model_damaged";
}

export function needsPassphrase({ code }: Failure): boolean {
  return code === "locked" || code === "wrong_passphrase";
}

function isFailure(thrown: unknown): thrown is Failure {
  return (
    typeof thrown === "object" &&
    thrown !== null &&
    "code" in thrown &&
    typeof thrown.code === "string" &&
    "message" in thrown &&
    typeof thrown.message === "string"
  );
}
