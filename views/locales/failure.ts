import { Refusal } from '#protocol/refusal.ts';
import { reword } from './language.ts';

/** Words anything that a call threw. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // What a schema refuses reads `field: reason`.
  const field = error instanceof Refusal ? `${error.details.field}: ` : undefined;
  return field && error.message.startsWith(field)
    ? field + reword(error.message.slice(field.length))
    : reword(error.message);
}
